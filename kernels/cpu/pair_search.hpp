#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/cpu/pair_list.hpp"
#include "kernels/cpu/tiling.hpp"

namespace bunker::cpu {

/// Builds one tile's pair list at a time. It holds only working memory: each thread has its own.
template <int D>
class PairSearch {
 public:
  /// Lists the pairs of `tiles[tile]` whose gap is under `skin`, and keeps their springs.
  /// Grains with no radius are retired, and are left out.
  void rebuild(const TileKernels<D>& kernels, const GrainArrays<D>& grains,
               std::span<const TileSpan<D>> tiles, int tile, float skin, float largest_radius,
               PairList<D>& list);

 private:
  struct Remembered {
    std::uint64_t pair;
    Spin<float, D> spring;
  };

  void collect(const GrainArrays<D>& grains, std::span<const TileSpan<D>> tiles, int tile,
               float reach);
  SearchGrid<D> sort_into_cells(const GrainArrays<D>& grains, float reach);
  void remember_springs(const PairList<D>& list);
  Remembered& place_of(std::uint64_t pair);

  std::vector<std::uint32_t> nearby_;
  int nearby_count_ = 0;
  Position<D> low_{};
  Position<D> high_{};

  std::vector<std::uint32_t> unsorted_cell_;
  std::vector<std::uint32_t> cell_start_;
  std::vector<std::uint32_t> cell_;
  std::vector<std::uint32_t> index_;
  std::vector<float> place_[D];
  std::vector<float> radius_;

  std::vector<std::uint32_t> first_;
  std::vector<std::uint32_t> second_;

  std::vector<Remembered> springs_;  ///< an open-addressed hash table
  int hash_shift_ = 0;
};

}  // namespace bunker::cpu
