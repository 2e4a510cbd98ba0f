#include "kernels/cpu/team.hpp"

#include <utility>

namespace bunker::cpu {
namespace {

constexpr int kSpins = 128;
constexpr int kYields = 2048;

void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

}  // namespace

void Counter::wait_for(std::uint32_t target) const {
  for (int tries = 0;; ++tries) {
    const std::uint32_t seen = value_.load(std::memory_order_acquire);
    if (static_cast<std::int32_t>(seen - target) >= 0) return;
    if (tries < kSpins) {
      relax();
    } else if (tries < kSpins + kYields) {
      std::this_thread::yield();
    } else {
      ++sleepers_;
      value_.wait(seen);
      --sleepers_;
    }
  }
}

Team::Team(int size) : marks_(size), passed_(size), failures_(size) {
  try {
    for (int member = 1; member < size; ++member) threads_.emplace_back(&Team::serve, this, member);
  } catch (...) {
    started_.raise();
    throw;
  }
}

Team::~Team() {
  task_ = nullptr;
  started_.raise();
}

void Team::serve(int member) {
  for (std::uint32_t round = 1;; ++round) {
    started_.wait_for(round);
    if (task_ == nullptr) return;
    take_part(member);
    finished_.raise();
  }
}

void Team::take_part(int member) {
  try {
    (*task_)(member);
  } catch (...) {
    failures_[member] = std::current_exception();
  }
  // Nobody may be left waiting for a member that failed, or that had nothing to do.
  if (passed_[member].round != round_) pass_mark(member);
}

void Team::run(const std::function<void(int)>& task) {
  task_ = &task;
  ++round_;
  started_.raise();
  take_part(0);
  finished_.wait_for(round_ * static_cast<std::uint32_t>(threads_.size()));
  for (std::exception_ptr& failure : failures_) {
    if (failure) std::rethrow_exception(std::exchange(failure, nullptr));
  }
}

}  // namespace bunker::cpu
