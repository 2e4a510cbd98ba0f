#include "kernels/cuda/device_scene.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace bunker::cuda {
namespace {

/// The skin, in smallest radii. Much more would take in the second ring of a packed bed.
constexpr float kSkinRadii = 1.25F;

/// Rows of the lists start on a 128-byte line.
constexpr int kRowAlignment = 32;

/// Shapes the table of buckets like the grains' bounding box, with at least a bucket a grain.
template <int D>
Grid<D> grid_for(const Rules<D>& rules, const State<D>& state) {
  Grid<D> grid{};
  grid.skin = kSkinRadii * rules.smallest_radius;
  // A little wider than the longest listed distance, which is rounded as a float.
  const double cell_size = 1.001 * (2.0 * rules.largest_radius + grid.skin) + 1;
  grid.cell_size = static_cast<std::uint32_t>(std::min(cell_size, 0x1p31));

  auto low = filled<D>(std::numeric_limits<double>::max());
  auto high = -low;
  for (const GrainState<D>& each : state.grains) {
    for (int k = 0; k < D; ++k) {
      low[k] = std::min<double>(low[k], each.grain.position[k]);
      high[k] = std::max<double>(high[k], each.grain.position[k]);
    }
  }
  grid.bits = filled<D>(std::int32_t{2});
  Vec<double, D> folded = high - low;
  while (grid.buckets() < state.grains.size()) {
    const auto longest = static_cast<int>(std::ranges::max_element(folded.at) - folded.at);
    ++grid.bits[longest];
    folded[longest] /= 2;
  }
  return grid;
}

template <class T>
Rows rows_of(const DeviceArray<T>& array, int rows, int stride, int grains) {
  static_assert(sizeof(T) % 4 == 0);
  return {array.data(), sizeof(T), rows, stride, grains};
}

}  // namespace

template <int D>
void DeviceScene<D>::load(const World<D>& world, const State<D>& state, int room) {
  load_world(world);
  load_grains(state);
  load_contacts(state, room);

  grid_ = grid_for(rules_, state);
  heads_.reset(stream_, grid_.buckets());
  spare_heads_.reset(stream_, grid_.buckets());
  links_.reset(stream_, grains_);
  accumulator_.reset(stream_, 1);

  std::vector<Vec<std::int64_t, D>> impulses = state.patch_impulses;
  impulses.resize(world.outlines.patches);
  patch_impulses_.upload(stream_, impulses);
}

template <int D>
void DeviceScene<D>::load_world(const World<D>& world) {
  rules_ = world.rules;
  boundaries_.upload(stream_, world.boundaries);
  sides_.upload(stream_, world.outlines.sides);
  outline_cells_.upload(stream_, world.outlines.cells);
  listed_sides_.upload(stream_, world.outlines.listed);
}

template <int D>
void DeviceScene<D>::load_grains(const State<D>& state) {
  grains_ = static_cast<int>(state.grains.size());
  std::vector<Site<D>> sites(grains_);
  std::vector<Pace<D>> paces(grains_);
  std::vector<Carry<D>> carries(grains_);
  std::vector<std::int32_t> ids(grains_);
  std::vector<std::int32_t> pressings(grains_);
  std::vector<Motion<D>> motion_carries(rules_.precise ? grains_ : 0);
  for (int id = 0; id < grains_; ++id) {
    const auto& [grain, pressing, retired] = state.grains[id];
    sites[id] = {grain.position, retired ? -grain.radius : grain.radius};
    paces[id] = {grain.motion, grain.inverse_mass};
    carries[id] = {grain.position_carry};
    ids[id] = id;
    pressings[id] = pressing;
    if (rules_.precise) motion_carries[id] = grain.motion_carry;
  }
  current_ = 0;
  sites_[0].upload(stream_, sites);
  paces_[0].upload(stream_, paces);
  sites_[1].reset(stream_, grains_);
  paces_[1].reset(stream_, grains_);
  carries_.upload(stream_, carries);
  ids_.upload(stream_, ids);
  pressings_.upload(stream_, pressings);
  motion_carries_.upload(stream_, motion_carries);
}

template <int D>
void DeviceScene<D>::load_contacts(const State<D>& state, int room) {
  std::vector<int> contacts(grains_);
  for (const PairSpring<D>& pair : state.springs) {
    room = std::max({room, ++contacts[pair.a], ++contacts[pair.b]});
  }
  lists_ = {nullptr, nullptr, (grains_ + kRowAlignment - 1) / kRowAlignment * kRowAlignment, room};

  std::vector<Listing<D>> listings(grains_);
  std::vector<std::uint32_t> entries(lists_.index(0, room));
  std::vector<Spin<float, D>> springs(entries.size());
  for (const PairSpring<D>& pair : state.springs) {
    for (const auto& [id, other] : {std::pair(pair.a, pair.b), std::pair(pair.b, pair.a)}) {
      const std::size_t index = lists_.index(id, listings[id].neighbours++);
      entries[index] = static_cast<std::uint32_t>(other) | kTouched;
      springs[index] = pair.spring;
    }
  }
  std::vector<Touches<D>> touches(grains_);
  for (const GrainTouches<D>& each : state.touches) {
    touches[each.id] = each.touches;
    listings[each.id].near = ~0U;  // so that the first listing ends them if nothing is near
  }
  listings_.upload(stream_, listings);
  entries_.upload(stream_, entries);
  springs_.upload(stream_, springs);
  touches_.upload(stream_, touches);
}

template <int D>
template <class Visit>
void DeviceScene<D>::for_each_entry(Visit visit) const {
  const auto listings = listings_.download(stream_);
  const auto entries = entries_.download(stream_);
  for (int place = 0; place < grains_; ++place) {
    for (int k = 0; k < listings[place].neighbours; ++k) {
      const std::size_t index = lists_.index(place, k);
      visit(place, entries[index], index);
    }
  }
}

template <int D>
State<D> DeviceScene<D>::state() const {
  const auto sites = sites_[current_].download(stream_);
  const auto paces = paces_[current_].download(stream_);
  const auto carries = carries_.download(stream_);
  const auto ids = ids_.download(stream_);
  const auto pressings = pressings_.download(stream_);
  const auto motion_carries = motion_carries_.download(stream_);
  State<D> state;
  state.grains.resize(grains_);
  for (int place = 0; place < grains_; ++place) {
    const std::int32_t id = ids[place];
    const Site<D>& site = sites[place];
    state.grains[id] = {{site.position, carries[place].position, paces[place].motion,
                         rules_.precise ? motion_carries[id] : Motion<D>{}, std::abs(site.radius),
                         paces[place].inverse_mass},
                        site.live() ? pressings[id] : 0,
                        !site.live()};
  }

  const auto springs = springs_.download(stream_);
  for_each_entry([&](int place, std::uint32_t entry, std::size_t index) {
    const std::uint32_t other = entry & ~kTouched;
    if ((entry & kTouched) != 0 && ids[place] < ids[other] && sites[place].live() &&
        sites[other].live() && springs[index] != Spin<float, D>{}) {
      state.springs.push_back({ids[place], ids[other], springs[index]});
    }
  });
  std::ranges::sort(state.springs, {},
                    [](const PairSpring<D>& pair) { return std::pair(pair.a, pair.b); });

  const auto touches = touches_.download(stream_);
  for (int id = 0; id < grains_; ++id) {
    if (touches[id].count == 0 || state.grains[id].retired) continue;
    Touches<D> used{touches[id].count, {}};
    std::copy_n(touches[id].at, used.count, used.at);
    state.touches.push_back({id, used});
  }
  state.patch_impulses = patch_impulses_.download(stream_);
  return state;
}

template <int D>
std::vector<std::vector<std::int32_t>> DeviceScene<D>::neighbours() const {
  const auto ids = ids_.download(stream_);
  std::vector<std::vector<std::int32_t>> lists(grains_);
  for_each_entry([&](int place, std::uint32_t entry, std::size_t /*index*/) {
    lists[ids[place]].push_back(ids[entry & ~kTouched]);
  });
  return lists;
}

template <int D>
Job<D> DeviceScene<D>::job() const {
  return {.rules = rules_,
          .grains = grains_,
          .boundary_count = boundary_count(),
          .sites = sites_[current_].data(),
          .paces = paces_[current_].data(),
          .next_sites = sites_[1 - current_].data(),
          .next_paces = paces_[1 - current_].data(),
          .carries = carries_.data(),
          .listings = listings_.data(),
          .ids = ids_.data(),
          .lists = {entries_.data(), springs_.data(), lists_.stride, lists_.room},
          .grid = {grid_.cell_size, grid_.bits, grid_.skin, heads_.data(), spare_heads_.data(),
                   links_.data()},
          .touches = touches_.data(),
          .motion_carries = motion_carries_.data(),
          .pressings = pressings_.data(),
          .boundaries = boundaries_.data(),
          .outlines = {sides_.data(), outline_cells_.data(), listed_sides_.data()},
          .patch_impulses = patch_impulses_.data(),
          .accumulator = accumulator_.data()};
}

template <int D>
void DeviceScene<D>::sort(CellSorter& sorter) {
  if (grains_ == 0) return;
  const auto row = [&](const auto& array) { return rows_of(array, 1, grains_, grains_); };
  // The largest goes first, so that the working space is allocated once.
  const std::array by_place{rows_of(springs_, lists_.room, lists_.stride, grains_),
                            rows_of(entries_, lists_.room, lists_.stride, grains_),
                            row(sites_[current_]),
                            row(paces_[current_]),
                            row(carries_),
                            row(listings_),
                            row(ids_)};
  sorter.sort(job(), by_place);
}

template <int D>
void DeviceScene<D>::widen_lists(int room) {
  entries_.extend(stream_, lists_.index(0, room));
  springs_.extend(stream_, lists_.index(0, room));
  lists_.room = room;
}

template class DeviceScene<2>;
template class DeviceScene<3>;

}  // namespace bunker::cuda
