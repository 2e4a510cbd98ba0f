// Which of a tile's listed pairs touch, in SIMD.
#pragma once

#include "kernels/cpu/simd_lanes.hpp"

namespace bunker::cpu::BUNKER_SIMD {

inline constexpr unsigned kAllLanes = (1U << kLanes) - 1;

template <int D>
HWY_INLINE Vec<Floats, D> separations(const GrainArrays<D>& grains, const std::uint32_t* a,
                                      const std::uint32_t* b) {
  if constexpr (D == 2) {
    const auto row = [&](int first) {
      return to_real(Integers{hn::Sub(position_row(grains.position, b + first),
                                      position_row(grains.position, a + first))});
    };
    const Floats front = row(0);
    const Floats back = row(2);
    return {alternate_lanes<0>(front, back), alternate_lanes<1>(front, back)};
  } else {
    std::uint32_t offsets[2][kLanes];
    hn::StoreU(record_offsets<Vec<float, 4>>(a), kIndices, offsets[0]);
    hn::StoreU(record_offsets<Vec<float, 4>>(b), kIndices, offsets[1]);
    Vec<Floats, 4> rows;
    BUNKER_UNROLL
    for (int row = 0; row < 4; ++row) {
      rows[row] = to_real(Integers{hn::Sub(record_row(grains.position, offsets[1], row),
                                           record_row(grains.position, offsets[0], row))});
    }
    const Vec<Floats, 4> axes = transposed(rows);
    return {axes[0], axes[1], axes[2]};
  }
}

/// Each stage below is a short loop over this many pairs. In one long loop the processor could not
/// see far enough ahead to work while a square root or a load is under way.
inline constexpr int kChunk = 64;
inline constexpr int kChunkVectors = kChunk / kLanes;

/// Always inlined: g++ finds that a function which only prefetches does nothing, and drops its
/// calls.
HWY_INLINE void fetch(const void* array, std::size_t bytes) {
  constexpr int kSecondCache = 2;
  __builtin_prefetch(static_cast<const char*>(array) + bytes, 0, kSecondCache);
}

/// Asks for the part of the next tile that matches this tile's pairs from `pair` on. It takes a
/// tile to have at least D pairs for each grain; beyond the tile lie others, or nothing,
/// harmlessly.
template <int D>
HWY_INLINE void fetch_ahead(const GrainArrays<D>& grains, const PairArrays<D>& pairs,
                            std::size_t pair) {
  const std::size_t grain = pairs.next_grain + pair / D;
  BUNKER_UNROLL
  for (int quad = 0; quad < kQuads<D>; ++quad) {
    fetch(grains.motion, grain * sizeof *grains.motion + 64 * quad);
    fetch(grains.push, grain * sizeof *grains.push + 64 * quad);
  }
  fetch(grains.position, grain * sizeof *grains.position);
  fetch(grains.position_carry, grain * sizeof *grains.position_carry);
  fetch(pairs.next_blocks, pair * (sizeof(PairBlock) / kBlock));
  fetch(pairs.next_blocks, pair * (sizeof(PairBlock) / kBlock) + sizeof(PairBlock) / 2);
}

/// Packs the pairs that touch, with their memories, into full vectors in `scratch`. Their grains
/// are stored as record offsets.
template <int D, int kWords>
int find_contacts(const GrainArrays<D> grains, const PairArrays<D> pairs,
                  const ContactScratch<D> scratch) {
  std::size_t count = 0;
  std::size_t memories_read = 0;
  for (int first = 0; first < pairs.block_count; first += kChunk / kBlock) {
    const int left = pairs.block_count - first;
    const int vectors = left < kChunk / kBlock ? left * (kBlock / kLanes) : kChunkVectors;
    const PairBlock* blocks = pairs.blocks + first;
    Vec<Floats, D> apart[kChunkVectors];
    std::uint64_t now = 0;
    for (int at = 0; at < vectors; ++at) {
      const PairBlock& listed = blocks[at / (kBlock / kLanes)];
      const int lane = at % (kBlock / kLanes) * kLanes;
      fetch_ahead(grains, pairs, first * kBlock + at * kLanes);
      apart[at] = separations(grains, listed.a + lane, listed.b + lane);
      now |= std::uint64_t{bits_of(kFloats, touching(apart[at], load(listed.reach + lane)))}
             << at * kLanes;
    }

    std::uint64_t before = pairs.touching[first / (kChunk / kBlock)];
    pairs.touching[first / (kChunk / kBlock)] = now;
    for (int at = 0; at < vectors; ++at, now >>= kLanes, before >>= kLanes) {
      const PairBlock& listed = blocks[at / (kBlock / kLanes)];
      const int lane = at % (kBlock / kLanes) * kLanes;
      const Ints pack = widened(kShuffles.pack[now & kAllLanes]);
      const Indices a = shuffled(record_offsets<Record<float, D>>(listed.a + lane), pack);
      const Indices b = shuffled(record_offsets<Record<float, D>>(listed.b + lane), pack);
      const Floats reach = shuffled(load(listed.reach + lane).raw, pack);
      BUNKER_UNROLL
      for (int k = 0; k < kWords; ++k) {
        const Floats word = spread(load(pairs.memory[k] + memories_read), before & kAllLanes);
        store(shuffled(word.raw, pack), scratch.memory[k] + count);
      }
      BUNKER_UNROLL
      for (int k = 0; k < D; ++k) store(shuffled(apart[at][k].raw, pack), scratch.apart[k] + count);
      hn::StoreU(a, kIndices, scratch.a + count);
      hn::StoreU(b, kIndices, scratch.b + count);
      store(reach, scratch.reach + count);
      count += hwy::PopCount(now & kAllLanes);
      memories_read += hwy::PopCount(before & kAllLanes);
    }
  }

  // Fills the last vector with a grain's pair with itself, out of reach: it gives no force.
  const Indices any = hn::Set(kIndices, pairs.blocks[0].a[0] * sizeof *grains.motion);
  hn::StoreU(any, kIndices, scratch.a + count);
  hn::StoreU(any, kIndices, scratch.b + count);
  store(Floats(0.0F), scratch.reach + count);
  for (float* axis : scratch.apart) store(Floats(1.0F), axis + count);
  for (int k = 0; k < kWords; ++k) store(Floats(0.0F), scratch.memory[k] + count);
  return static_cast<int>(count);
}

}  // namespace bunker::cpu::BUNKER_SIMD
