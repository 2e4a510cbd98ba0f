// How a scene lies in device memory, and what passes between host and kernels each step.
//
// A grain has a permanent id, and a place in the arrays that changes when they are sorted.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/engine/world.hpp"

namespace bunker::cuda {

/// All that the test for contact needs of a neighbour, in one 16-byte load.
template <int D>
struct alignas(16) Site {
  Position<D> position;
  float radius;  ///< negated when the grain retires

  BUNKER_HOST_DEVICE bool live() const { return radius > 0; }
};

/// What else is needed of a neighbour that touches.
template <int D>
struct alignas(16) Pace {
  Motion<D> motion;
  float inverse_mass;
};

template <int D>
struct alignas(D == 2 ? 8 : 4) Carry {
  Vec<float, D> position;
};

/// What was found when the grain's neighbours were last listed.
template <int D>
struct alignas(16) Listing {
  Position<D> position;
  std::uint32_t near;  ///< the boundaries that it may touch
  std::int32_t neighbours;
};

/// An entry of a list is the neighbour's place, with this bit set if the two touched in the last
/// step. Only then does the spring beside it mean anything.
inline constexpr std::uint32_t kTouched = 1U << 31;

/// Each pair is in both its grains' lists, with the same spring, so no thread writes another's.
template <int D>
struct Lists {
  std::uint32_t* entries;
  Spin<float, D>* springs;
  std::int32_t stride;
  std::int32_t room;  ///< for each grain

  /// All grains' k-th entries lie side by side, so that a warp reads them together.
  BUNKER_HOST_DEVICE std::size_t index(int place, int k) const {
    return static_cast<std::size_t>(k) * stride + place;
  }
};

/// Cells as wide as the longest listed distance. They wrap round onto a table of buckets that is
/// sized for the grains, so that the empty part of a domain costs nothing.
template <int D>
struct Grid {
  std::uint32_t cell_size;
  Vec<std::int32_t, D> bits;  ///< of the buckets along each axis; at least 2
  float skin;
  // A bucket is a chain of links. A link is a place plus one, and zero ends the chain.
  std::uint32_t* heads;
  std::uint32_t* spare_heads;  ///< cleared during one listing, for the next
  std::uint32_t* links;

  BUNKER_HOST_DEVICE Vec<std::uint32_t, D> cell(const Position<D>& position) const {
    Vec<std::uint32_t, D> cell;
    BUNKER_UNROLL
    for (int k = 0; k < D; ++k) {
      cell[k] = (static_cast<std::uint32_t>(position[k]) + (1U << 31)) / cell_size;
    }
    return cell;
  }

  BUNKER_HOST_DEVICE std::uint32_t buckets() const {
    return 1U << dot(bits, filled<D>(std::int32_t{1}));
  }
};

/// Numbers cells row by row, keeping only the lowest `bits` of each coordinate.
template <int D>
BUNKER_HOST_DEVICE std::uint32_t wrapped_number(const Vec<std::uint32_t, D>& cell,
                                                const Vec<std::int32_t, D>& bits) {
  std::uint32_t number = 0;
  BUNKER_UNROLL
  for (int k = D - 1; k >= 0; --k) number = (number << bits[k]) | (cell[k] & ((1U << bits[k]) - 1));
  return number;
}

template <int D>
struct Totals {
  std::int64_t loss;
  std::int64_t spring;
  Census<D> retired;
  Census<D> live;
};

/// Maxima. None is negative, so the floats among them are compared by their bits.
enum Peak : int {
  kOverlap,
  kSpeed,
  kPressing,
  kCrowded,
  kSquaredDisplacement,  ///< since the lists were made
  kRoomWanted,           ///< by a list that did not fit; the step is then not taken
  kPeaks
};

/// One step's sums, all 64-bit words.
template <int D>
struct Sums {
  Totals<D> totals;
  std::int64_t peaks[kPeaks];
  Load<D> loads[kMaxBoundaries];
};

/// Where a scene's blocks meet. It is all zeros between steps.
template <int D>
struct Accumulator {
  Sums<D> sums;
  alignas(128) std::uint32_t blocks_done;
};

/// In host memory. The serial number is written last, and says that the sums have arrived.
template <int D>
struct alignas(128) Receipt {
  Sums<D> sums;
  std::uint64_t serial;
};

/// One step of one scene.
template <int D>
struct Job {
  Rules<D> rules;
  std::int32_t grains;
  std::int32_t boundary_count;
  std::int32_t first_pose;
  bool census;
  bool new_lists;
  std::uint64_t serial;

  // By place.
  const Site<D>* sites;
  const Pace<D>* paces;
  Site<D>* next_sites;
  Pace<D>* next_paces;
  Carry<D>* carries;
  Listing<D>* listings;
  const std::int32_t* ids;
  Lists<D> lists;
  Grid<D> grid;

  // By id, since few grains or few steps need them.
  Touches<D>* touches;
  Motion<D>* motion_carries;
  std::int32_t* pressings;

  const Boundary* boundaries;
  Outlines outlines;
  Vec<std::int64_t, D>* patch_impulses;
  Accumulator<D>* accumulator;
  Receipt<D>* receipt;
};

/// The parameter of a launch; row y of its blocks does job y. A lone job with few boundaries
/// travels inside the parameter, which saves a copy and its latency.
template <int D>
struct Batch {
  static constexpr int kMostInlinePoses = 8;
  const Job<D>* jobs;  ///< null if the job is inline
  const Pose<D>* poses;
  Job<D> inline_job;
  Pose<D> inline_poses[kMostInlinePoses];
};

/// The first `jobs` of a batch, of which the largest has `most_grains`.
struct Extent {
  int jobs = 0;
  int most_grains = 0;
};

}  // namespace bunker::cuda
