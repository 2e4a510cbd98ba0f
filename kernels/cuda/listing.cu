// The broadphase. One kernel chains the grains into the grid's buckets, and a second lists for each
// grain the neighbours and boundaries within a skin of it.
#include "kernels/cuda/launchers.hpp"
#include "kernels/cuda/reduction.cuh"
#include "kernels/cuda/threads.cuh"

namespace bunker::cuda {
namespace {

/// In quanta: covers the rounding of a clearance, whose terms are floats as large as the domain.
constexpr float kClearanceRounding = 2048;

template <int D>
__global__ void __launch_bounds__(kBlockSize) bin_kernel(const __grid_constant__ Batch<D> batch) {
  const Job<D>& job = share_job(batch);
  const Grid<D>& grid = job.grid;
  const int place = own_place();
  for (unsigned k = place; k < grid.buckets(); k += gridDim.x * blockDim.x) grid.spare_heads[k] = 0;
  if (place >= job.grains) return;
  const Site<D> site = fetch(job.sites + place);
  if (!site.live()) return;
  const std::uint32_t bucket = wrapped_number(grid.cell(site.position), grid.bits);
  grid.links[place] = atomicExch(grid.heads + bucket, static_cast<std::uint32_t>(place) + 1);
}

template <int D>
__device__ __forceinline__ bool within_skin(const Site<D>& a, const Site<D>& b, float skin) {
  return touching(separation(a.position, b.position), a.radius + b.radius + skin);
}

/// Moves the contacts, with their springs, to the front of the list, and returns their number.
/// They cannot outgrow it; and in the step, a warp's lanes then meet their contacts together.
template <int D>
__device__ __forceinline__ int keep_contacts(const Job<D>& job, int place, const Site<D>& site,
                                             int neighbours) {
  const Lists<D> lists = job.lists;
  int kept = 0;
  for (int k = 0; k < neighbours; ++k) {
    const std::uint32_t entry = lists.entries[lists.index(place, k)];
    if ((entry & kTouched) == 0) continue;
    const Site<D> other = fetch(job.sites + (entry & ~kTouched));
    if (!other.live() || !within_skin(site, other, job.grid.skin)) continue;
    if (kept < k) {
      lists.entries[lists.index(place, kept)] = entry;
      lists.springs[lists.index(place, kept)] = lists.springs[lists.index(place, k)];
    }
    ++kept;
  }
  return kept;
}

/// Appends the other neighbours as far as there is room, and returns the number of all.
template <int D>
__device__ __forceinline__ int add_neighbours(const Job<D>& job, int place, const Site<D>& site,
                                              int kept) {
  const Lists<D> lists = job.lists;
  const Grid<D> grid = job.grid;
  const Vec<std::uint32_t, D> home = grid.cell(site.position);
  int count = kept;
  for (unsigned around = 0; around < (D == 2 ? 9 : 27); ++around) {
    Vec<std::uint32_t, D> cell;
    unsigned digits = around;
    BUNKER_UNROLL
    for (int k = 0; k < D; ++k, digits /= 3) cell[k] = home[k] + digits % 3 - 1;

    for (std::uint32_t link = grid.heads[wrapped_number(cell, grid.bits)]; link != 0;) {
      const std::uint32_t other = link - 1;
      link = grid.links[other];
      bool wanted = within_skin(site, fetch(job.sites + other), grid.skin) &&
                    other != static_cast<std::uint32_t>(place);
      for (int k = 0; wanted && k < kept; ++k) {
        wanted = lists.entries[lists.index(place, k)] != (other | kTouched);
      }
      if (!wanted) continue;
      if (count < lists.room) lists.entries[lists.index(place, count)] = other;
      ++count;
    }
  }
  return count;
}

template <int D>
__device__ __forceinline__ std::uint32_t near_boundaries(const Job<D>& job, const Pose<D>* poses,
                                                         const Site<D>& site) {
  const float reach = site.radius + job.grid.skin + kClearanceRounding;
  std::uint32_t near = 0;
  for (int k = 0; k < job.boundary_count; ++k) {
    const float distance = clearance(job.boundaries[k], job.outlines, poses[k], site.position);
    if (distance < reach) near |= 1U << k;
  }
  return near;
}

template <int D>
__global__ void __launch_bounds__(kBlockSize) list_kernel(const __grid_constant__ Batch<D> batch) {
  const Job<D>& job = share_job(batch);
  const int place = own_place();
  if (place >= job.grains) return;
  const Site<D> site = fetch(job.sites + place);
  const Listing<D> before = job.listings[place];
  Listing<D> listing{site.position, 0, 0};
  if (site.live()) {
    listing.near = near_boundaries(job, poses_of(batch, job), site);
    listing.neighbours =
        add_neighbours(job, place, site, keep_contacts(job, place, site, before.neighbours));
  }
  if (listing.neighbours > job.lists.room) {
    atomicMax(words_of(job.accumulator->sums.peaks[kRoomWanted]),
              static_cast<Word>(listing.neighbours));
    listing.neighbours = job.lists.room;
  }
  // The step no longer visits this grain's touches, and so would not end them.
  if (before.near != 0 && listing.near == 0) job.touches[job.ids[place]].count = 0;
  store(job.listings + place, listing);
}

}  // namespace

template <int D>
void launch_listing(const Stream& stream, const Batch<D>& batch, Extent extent) {
  launch("binning grains", bin_kernel<D>, stream, extent, batch);
  launch("listing neighbours", list_kernel<D>, stream, extent, batch);
}

template void launch_listing(const Stream&, const Batch<2>&, Extent);
template void launch_listing(const Stream&, const Batch<3>&, Extent);

}  // namespace bunker::cuda
