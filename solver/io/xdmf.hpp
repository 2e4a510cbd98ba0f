// A small XDMF file beside a result. It shows ParaView the head and the ball along with the sand,
// and serves versions before 5.12, which read no time steps from VTKHDF.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "solver/io/frame_writer.hpp"

namespace bunker {

std::filesystem::path xdmf_path(const std::filesystem::path& result);

/// Whether this program wrote the XDMF file that lies beside `result`, for that result.
bool has_own_xdmf(const std::filesystem::path& result);

/// Writes the group /xdmf into `file`, which will be called `result`, and returns the XDMF text.
std::string write_xdmf_group(Hdf5Group& file, const std::filesystem::path& result,
                             const std::vector<StoredFrame>& frames, const WedgeOutline& head,
                             double ball_diameter);

}  // namespace bunker
