#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

#include "kernels/cpu/grain_store.hpp"

namespace bunker::cpu {

/// A count that one thread raises and others wait for. A step takes well under a millisecond, so a
/// waiter spins at first; then it yields, in case cores are oversubscribed; and at last it sleeps.
class alignas(kCacheLine) Counter {
 public:
  void raise() {
    value_.fetch_add(1);
    if (sleepers_.load() != 0) value_.notify_all();
  }
  void wait_for(std::uint32_t target) const;

 private:
  std::atomic<std::uint32_t> value_{0};
  mutable std::atomic<int> sleepers_{0};
};

/// Threads that run one task together, again and again. The caller is member 0.
class Team {
 public:
  explicit Team(int size);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  int size() const { return static_cast<int>(failures_.size()); }

  /// Calls task(member) on each, and returns or throws when all are done.
  void run(const std::function<void(int)>& task);

  /// Once in each run, every member passes a mark that the others may wait for.
  void pass_mark(int member) {
    marks_[member].raise();
    passed_[member].round = round_;
  }
  void wait_for_mark(int member) const { marks_[member].wait_for(round_); }

 private:
  struct alignas(kCacheLine) Passed {
    std::uint32_t round = 0;
  };

  void serve(int member);
  void take_part(int member);

  const std::function<void(int)>* task_ = nullptr;
  std::uint32_t round_ = 0;
  Counter started_;
  Counter finished_;
  std::vector<Counter> marks_;
  std::vector<Passed> passed_;
  std::vector<std::exception_ptr> failures_;
  std::vector<std::jthread> threads_;
};

}  // namespace bunker::cpu
