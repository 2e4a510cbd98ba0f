#include "solver/cli/signals.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <initializer_list>

namespace bunker {
namespace {

/// Tools such as `timeout` send a signal twice in an instant; a person who insists takes longer.
constexpr std::time_t kPatienceSeconds = 2;

std::atomic<int> first_signal = 0;
std::atomic<std::time_t> first_signal_time = 0;

void note_signal(int number) {
  const std::time_t now = std::time(nullptr);
  if (first_signal == 0) {
    first_signal_time = now;
    first_signal = number;
  } else if (number == SIGINT && now - first_signal_time >= kPatienceSeconds) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

}  // namespace

void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGUSR1}) sigaction(number, &action, nullptr);
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  const bool under_nohup = hangup.sa_handler == SIG_IGN;
  if (!under_nohup) sigaction(SIGHUP, &action, nullptr);
}

int stop_signal() { return first_signal; }

}  // namespace bunker
