#pragma once

namespace bunker {

/// From now on SIGINT, SIGTERM, SIGHUP and SIGUSR1 only ask the work to stop, so that it can
/// clear up.
void catch_stop_signals();

/// The first such signal received, or 0.
int stop_signal();

}  // namespace bunker
