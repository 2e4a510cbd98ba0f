#include "kernels/cpu/shares.hpp"

#include <algorithm>
#include <numeric>

namespace bunker::cpu {

template <int D>
std::vector<Share> share_out(const std::vector<TileSpan<D>>& tiles,
                             const std::vector<double>& costs, int threads) {
  const int count = static_cast<int>(tiles.size());
  const auto reach_of = [&](int tile) {
    const TileSpan<D>& span = tiles[tile];
    return 1 + (span.ahead_count == 0 ? tile : span.ahead[span.ahead_count - 1]);
  };
  double left = std::accumulate(costs.begin(), costs.end(), 0.0);
  std::vector<Share> shares;
  int tile = 0;
  int reached = 0;
  for (int thread = 0; thread < threads; ++thread) {
    Share share{tile, reached};
    const bool last = thread == threads - 1;
    for (double wanted = left / (threads - thread);
         tile < count && (last || tile < share.seam_end || wanted > costs[tile] / 2); ++tile) {
      wanted -= costs[tile];
      left -= costs[tile];
      reached = std::max(reached, reach_of(tile));
    }
    share.end = tile;
    share.crossing = share.begin;
    while (share.crossing < share.end && reach_of(share.crossing) <= share.end) ++share.crossing;
    shares.push_back(share);
  }
  return shares;
}

template std::vector<Share> share_out(const std::vector<TileSpan<2>>&, const std::vector<double>&,
                                      int);
template std::vector<Share> share_out(const std::vector<TileSpan<3>>&, const std::vector<double>&,
                                      int);

}  // namespace bunker::cpu
