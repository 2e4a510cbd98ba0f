#include "kernels/cpu/pair_search.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "kernels/cpu/records.hpp"

namespace bunker::cpu {
namespace {

/// No pair has this key, since a < b.
constexpr std::uint64_t kNoPair = 0;

std::uint64_t key_of(std::uint32_t a, std::uint32_t b) { return std::uint64_t{a} << 32 | b; }

template <class T>
T* with_room(std::vector<T>& buffer, std::size_t count) {
  if (buffer.size() < count) buffer.resize(2 * count);
  return buffer.data();
}

}  // namespace

/// Takes the tile's own grains, and those of the tiles ahead that are within reach of their bounds.
template <int D>
void PairSearch<D>::collect(const GrainArrays<D>& grains, std::span<const TileSpan<D>> tiles,
                            int tile, float reach) {
  const TileSpan<D>& own = tiles[tile];
  int most = own.end - own.begin;
  for (int k = 0; k < own.ahead_count; ++k) {
    most += tiles[own.ahead[k]].end - tiles[own.ahead[k]].begin;
  }
  std::uint32_t* nearby = with_room(nearby_, most + 1);
  int count = 0;

  auto low = filled<D>(std::numeric_limits<std::int32_t>::max());
  auto high = filled<D>(std::numeric_limits<std::int32_t>::min());
  for (int index = own.begin; index < own.end; ++index) {
    if (grains.radius[index] == 0) continue;
    nearby[count++] = index;
    BUNKER_UNROLL
    for (int k = 0; k < D; ++k) {
      low[k] = std::min(low[k], grains.position[index][k]);
      high[k] = std::max(high[k], grains.position[index][k]);
    }
  }
  nearby_count_ = count;
  if (count == 0) return;

  constexpr std::int64_t kLimit = (1 << 30) - 1;
  Vec<std::uint32_t, D> size;
  for (int k = 0; k < D; ++k) {
    const auto beyond = static_cast<std::int64_t>(reach) + 1;
    low[k] = static_cast<std::int32_t>(std::max(low[k] - beyond, -kLimit));
    high[k] = static_cast<std::int32_t>(std::min(high[k] + beyond, kLimit));
    size[k] = high[k] - low[k];
  }
  for (int ahead = 0; ahead < own.ahead_count; ++ahead) {
    const TileSpan<D> other = tiles[own.ahead[ahead]];
    for (int index = other.begin; index < other.end; ++index) {
      bool inside = true;
      BUNKER_UNROLL
      for (int k = 0; k < D; ++k) {
        inside &= static_cast<std::uint32_t>(grains.position[index][k] - low[k]) <= size[k];
      }
      nearby[count] = index;
      count += static_cast<int>(inside);
    }
  }
  nearby_count_ = static_cast<int>(
      std::remove_if(nearby + nearby_count_, nearby + count,
                     [&](std::uint32_t index) { return grains.radius[index] == 0; }) -
      nearby);
  low_ = low;
  high_ = high;
}

template <int D>
SearchGrid<D> PairSearch<D>::sort_into_cells(const GrainArrays<D>& grains, float reach) {
  const int count = nearby_count_;
  const Position<D> low = low_;
  const Vec<float, D> size = separation(low, high_);
  SearchGrid<D> grid{};

  // A few scattered grains get large cells, so that clearing the cells is not most of the work.
  float per_length = 1 / reach;
  const auto cells_along = [&](int axis) { return std::floor(size[axis] * per_length) + 3; };
  const auto all_cells = [&] {
    float product = 1;
    for (int k = 0; k < D; ++k) product *= cells_along(k);
    return product;
  };
  while (all_cells() > static_cast<float>(4 * count + 64)) per_length *= 0.7F;
  int cells = 1;
  for (int k = 0; k < D; ++k) {
    grid.stride[k] = cells;
    cells *= static_cast<int>(cells_along(k));
  }

  std::uint32_t* unsorted_cell = with_room(unsorted_cell_, count);
  std::uint32_t* start = with_room(cell_start_, cells + 3);
  std::fill_n(start, cells + 3, 0);
  const std::uint32_t* nearby = nearby_.data();
  const Vec<int, D> stride = grid.stride;
  for (int at = 0; at < count; ++at) {
    const Vec<float, D> place = separation(low, position_of(grains, nearby[at]));
    int cell = 0;
    BUNKER_UNROLL
    for (int k = 0; k < D; ++k) cell += (static_cast<int>(place[k] * per_length) + 1) * stride[k];
    unsorted_cell[at] = cell;
    ++start[cell + 2];
  }
  std::partial_sum(start, start + cells + 3, start);

  std::uint32_t* cell = with_room(cell_, count);
  std::uint32_t* index = with_room(index_, count + kBlock);
  float* radius = with_room(radius_, count + kBlock);
  float* place[D];
  for (int k = 0; k < D; ++k) grid.place[k] = place[k] = with_room(place_[k], count + kBlock);
  for (int at = 0; at < count; ++at) {
    const std::uint32_t grain = nearby[at];
    const std::uint32_t its_cell = unsorted_cell[at];
    const Vec<float, D> its_place = separation(low, position_of(grains, grain));
    // Counting up start[cell + 1] leaves it at the start of the next cell.
    const std::uint32_t to = start[its_cell + 1]++;
    cell[to] = its_cell;
    index[to] = grain;
    radius[to] = grains.radius[grain];
    BUNKER_UNROLL
    for (int k = 0; k < D; ++k) place[k][to] = its_place[k];
  }
  grid.radius = radius;
  grid.index = index;
  grid.cell = cell;
  grid.cell_start = start;
  grid.count = count;
  return grid;
}

template <int D>
inline auto PairSearch<D>::place_of(std::uint64_t pair) -> Remembered& {
  // Fibonacci hashing. The table is mostly empty, so the loop seldom repeats.
  std::size_t at = pair * 0x9e3779b97f4a7c15 >> hash_shift_;
  while (std::min(springs_[at].pair, springs_[at].pair ^ pair) != 0) {
    at = (at + 1) & (~std::uint64_t{0} >> hash_shift_);
  }
  return springs_[at];
}

template <int D>
void PairSearch<D>::remember_springs(const PairList<D>& list) {
  const std::size_t size = std::bit_ceil<std::size_t>(2 * kBlock * list.block_count() + 2);
  hash_shift_ = 64 - std::countr_zero(size);
  std::fill_n(with_room(springs_, size), size, Remembered{kNoPair, {}});
  list.for_each_contact([&](std::uint32_t a, std::uint32_t b, const Spin<float, D>& spring) {
    place_of(key_of(a, b)) = {key_of(a, b), spring};
  });
}

template <int D>
void PairSearch<D>::rebuild(const TileKernels<D>& kernels, const GrainArrays<D>& grains,
                            std::span<const TileSpan<D>> tiles, int tile, float skin,
                            float largest_radius, PairList<D>& list) {
  // Places in the grid are floats of up to 2^31, so a gap may be out by a few hundred quanta.
  constexpr float kRounding = 1024;
  const float reach = 2 * largest_radius + skin + 2 * kRounding;
  collect(grains, tiles, tile, reach);
  if (nearby_count_ < 2) {
    list.reset(0);
    return;
  }
  SearchGrid<D> grid = sort_into_cells(grains, reach);
  grid.own_end = tiles[tile].end;
  grid.skin = skin + kRounding;

  int count = -1;
  for (int room = 2 * D * grid.count; count < 0; room *= 2) {
    count = kernels.search(
        grid, {with_room(first_, room + kBlock), with_room(second_, room + kBlock), room});
  }

  remember_springs(list);
  list.reset(count);
  for (int at = 0; at < count; ++at) {
    const std::uint32_t first = first_[at];
    const std::uint32_t second = second_[at];
    const std::uint32_t a = std::min(grid.index[first], grid.index[second]);
    const std::uint32_t b = std::max(grid.index[first], grid.index[second]);
    const Remembered& old = place_of(key_of(a, b));
    list.set(at, a, b, grid.radius[first] + grid.radius[second], old.pair != kNoPair, old.spring);
  }
  list.close(count);
}

template class PairSearch<2>;
template class PairSearch<3>;

}  // namespace bunker::cpu
