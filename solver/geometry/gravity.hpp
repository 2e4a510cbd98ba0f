#pragma once

namespace bunker {

/// m/s². A Stimpmeter reading and the hole's capture speed are taken to be measured under it too.
inline constexpr double kGravity = 9.81;

}  // namespace bunker
