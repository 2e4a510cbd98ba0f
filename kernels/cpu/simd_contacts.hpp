// The forces of the pairs that touch, in SIMD.
#pragma once

#include "kernels/cpu/simd_lanes.hpp"
#include "kernels/cpu/simd_touching.hpp"

namespace bunker::cpu::BUNKER_SIMD {

/// The sign bit in the lanes of a first quad that hold a linear quantity.
template <int D>
HWY_INLINE RawFloats linear_signs() {
  return repeated(-0.0F, -0.0F, D == 3 ? -0.0F : 0.0F, 0.0F).raw;
}

/// Sets the contact's velocity, rim speed and inverse mass from its grains' records.
template <int D>
HWY_INLINE void fetch_motion(const GrainArrays<D>& grains, const std::uint32_t* a,
                             const std::uint32_t* b, RawFloats signs, Contact<Floats, D>& contact) {
  Vec<Floats, 4> lanes[kQuads<D>];
  BUNKER_UNROLL
  for (int quad = 0; quad < kQuads<D>; ++quad) {
    // Velocities subtract, and the rest add. Doing so first halves the transposing.
    Vec<Floats, 4> rows;
    BUNKER_UNROLL
    for (int row = 0; row < 4; ++row) {
      const RawFloats of_a = record_row(grains.motion, a, row, quad);
      rows[row] =
          hn::Add(record_row(grains.motion, b, row, quad), quad == 0 ? hn::Xor(of_a, signs) : of_a);
    }
    lanes[quad] = transposed(rows);
  }
  BUNKER_UNROLL
  for (int k = 0; k < D; ++k) contact.velocity[k] = lanes[0][k];
  BUNKER_UNROLL
  for (int k = 0; k < kSpinAxes<D>; ++k) contact.rim[k] = lanes[kSpinQuad<D>][kSpinLane<D> + k];
  contact.inverse_mass = lanes[0][kLastLane];
}

/// The spin of each grain, times its radius.
template <int D>
HWY_INLINE Spin<Floats, D> fetch_rims(const GrainArrays<D>& grains, const std::uint32_t* offsets) {
  Vec<Floats, 4> rows;
  BUNKER_UNROLL
  for (int row = 0; row < 4; ++row)
    rows[row] = record_row(grains.motion, offsets, row, kSpinQuad<D>);
  const Vec<Floats, 4> lanes = transposed(rows);
  Spin<Floats, D> rims;
  BUNKER_UNROLL
  for (int k = 0; k < kSpinAxes<D>; ++k) rims[k] = lanes[kSpinLane<D> + k];
  return rims;
}

/// A chunk's pushes on one grain of each contact, as records.
template <int D>
struct ChunkPushes {
  alignas(32) Record<std::int32_t, D> coarse[kChunk];
  alignas(32) Record<std::int32_t, D> fine[kChunk];
};

/// Where the record of a vector's lane lies. In 2D that is as a transposed row comes.
template <int D>
constexpr int push_place(int lane) {
  return D == 2 ? lane % 4 * (kLanes / 4) + lane / 4 : lane;
}

/// Stores the quads of the lanes `row` and `row + 4`.
template <int D>
HWY_INLINE void store_row(const Vec<Integers, kQuads<D>>& quads, int row,
                          Record<std::int32_t, D>* to) {
  if constexpr (D == 2) {
    hn::Store(quads[0].raw, kInts, to[push_place<D>(row)].at);
  } else {
#if HWY_MAX_BYTES > 16
    hn::Store(hn::ConcatLowerLower(kInts, quads[1].raw, quads[0].raw), kInts, to[row].at);
    hn::Store(hn::ConcatUpperUpper(kInts, quads[1].raw, quads[0].raw), kInts, to[row + 4].at);
#else
    hn::Store(quads[0].raw, kInts, to[row].at);
    hn::Store(quads[1].raw, kInts, to[row].at + 4);
#endif
  }
}

template <int D, bool kPrecise>
HWY_INLINE void round_forces(const ContactForce<Floats, D>& force, int at, ChunkPushes<D>& pushes) {
  Vec<Floats, 4> quads[kQuads<D>];
  quads[kQuads<D> - 1][kLastLane] = Floats(0.0F);
  quads[0][kLastLane] = force.pressing * Floats(kPressingScale);
  BUNKER_UNROLL
  for (int k = 0; k < D; ++k) quads[0][k] = force.force[k];
  BUNKER_UNROLL
  for (int k = 0; k < kSpinAxes<D>; ++k) quads[kSpinQuad<D>][kSpinLane<D> + k] = force.twist[k];
  BUNKER_UNROLL
  for (Vec<Floats, 4>& quad : quads) quad = transposed(quad);

  BUNKER_UNROLL
  for (int row = 0; row < 4; ++row) {
    Vec<Integers, kQuads<D>> coarse;
    Vec<Integers, kQuads<D>> fine;
    BUNKER_UNROLL
    for (int quad = 0; quad < kQuads<D>; ++quad) {
      coarse[quad] = nearest(quads[quad][row]);
      if constexpr (kPrecise) fine[quad] = fine_part(quads[quad][row]);
    }
    store_row<D>(coarse, row, pushes.coarse + at * kLanes);
    if constexpr (kPrecise) store_row<D>(fine, row, pushes.fine + at * kLanes);
  }
}

/// Adds one push to each grain a, and another to each b with its force negated.
template <int D>
HWY_INLINE void add_to_grains(Record<std::int32_t, D>* sums, const std::uint32_t* a,
                              const std::uint32_t* b, const Record<std::int32_t, D>* on_a,
                              const Record<std::int32_t, D>* on_b, int vectors) {
  constexpr int kWidth = D == 2 ? 4 : kLanes;
  const hn::CappedTag<std::int32_t, kWidth> one;
  const auto signs = hn::Or(hn::VecFromMask(one, hn::FirstN(one, D)), hn::Set(one, 1));
  const auto add_to = [&](std::int32_t* sum, auto push) {
    hn::Store(hn::Add(push, hn::Load(one, sum)), one, sum);
  };
  for (int first = 0; first < vectors * kLanes; first += kLanes) {
    BUNKER_UNROLL
    for (int lane = 0; lane < kLanes; ++lane) {
      std::int32_t* to_a = record_at(sums, a[first + lane]);
      std::int32_t* to_b = record_at(sums, b[first + lane]);
      BUNKER_UNROLL
      for (int part = 0; part < 4 * kQuads<D>; part += kWidth) {
        const auto push_a = hn::Load(one, on_a[first + push_place<D>(lane)].at + part);
        const auto push_b = hn::Load(one, on_b[first + push_place<D>(lane)].at + part);
        add_to(to_a + part, push_a);
        add_to(to_b + part, part == 0 ? with_signs(push_b, signs) : push_b);
      }
    }
  }
}

template <int D, bool kPrecise>
HWY_INLINE void push_grains(const GrainArrays<D>& grains, const std::uint32_t* a,
                            const std::uint32_t* b, const ChunkPushes<D>& on_a,
                            const ChunkPushes<D>& on_b, int vectors) {
  add_to_grains<D>(grains.push, a, b, on_a.coarse, on_b.coarse, vectors);
  if constexpr (kPrecise) add_to_grains<D>(grains.fine_push, a, b, on_a.fine, on_b.fine, vectors);
}

HWY_INLINE Law<Floats> in_lanes(const Law<float>& law) {
  const Voigt<float>& springs = law.springs;
  return {{Floats(springs.stiffness), Floats(springs.shear_stiffness),
           Floats(springs.shear_compliance), Floats(springs.damping), Floats(springs.friction)},
          law.model,
          law.rolls,
          law.damp,
          Floats(law.rolling_friction),
          {Floats(law.capillary.pull), Floats(law.capillary.decay), Floats(law.capillary.rupture)}};
}

/// Up to kChunk contacts, from `first` in the scratch, on their way through the stages.
template <int D>
struct Chunk {
  int first;
  int vectors;
  const std::uint32_t* a;
  const std::uint32_t* b;
  Contact<Floats, D> contacts[kChunkVectors];
  Floats losses[kChunkVectors];
};

template <int D>
HWY_INLINE Vec<Floats, D> load_apart(const ContactScratch<D>& scratch, int place) {
  Vec<Floats, D> apart;
  BUNKER_UNROLL
  for (int k = 0; k < D; ++k) apart[k] = load(scratch.apart[k] + place);
  return apart;
}

template <int D, bool kPrecise>
HWY_INLINE void apply_plain_law(const Voigt<Floats>& law, const GrainArrays<D>& grains,
                                const PairArrays<D>& pairs, const ContactScratch<D>& scratch,
                                Chunk<D>& chunk) {
  Floats dashpots[kChunkVectors];
  for (int at = 0; at < chunk.vectors; ++at) {
    const int place = chunk.first + at * kLanes;
    meet_spheres(load_apart(scratch, place), load(scratch.reach + place), chunk.contacts[at]);
    dashpots[at] = dashpot_of(law, chunk.contacts[at].inverse_mass);
  }
  ChunkPushes<D> pushes;
  for (int at = 0; at < chunk.vectors; ++at) {
    const int place = chunk.first + at * kLanes;
    Spin<Floats, D> spring;
    BUNKER_UNROLL
    for (int k = 0; k < kSpinAxes<D>; ++k) spring[k] = load(scratch.memory[k] + place);
    const auto force = contact_force(law, chunk.contacts[at], dashpots[at], spring);
    BUNKER_UNROLL
    for (int k = 0; k < kSpinAxes<D>; ++k) store(spring[k], pairs.memory[k] + place);
    chunk.losses[at] = force.loss;
    round_forces<D, kPrecise>(force, at, pushes);
  }
  push_grains<D, kPrecise>(grains, chunk.a, chunk.b, pushes, pushes, chunk.vectors);
}

template <int D, bool kPrecise>
HWY_INLINE void apply_whole_law(const Law<Floats>& law, const GrainArrays<D>& grains,
                                const PairArrays<D>& pairs, const ContactScratch<D>& scratch,
                                Chunk<D>& chunk) {
  Curvature<Floats, D> curvatures[kChunkVectors];
  for (int at = 0; at < chunk.vectors; ++at) {
    const int place = chunk.first + at * kLanes;
    const std::uint32_t* a = chunk.a + at * kLanes;
    const std::uint32_t* b = chunk.b + at * kLanes;
    const Floats radius_a = of_records<Record<float, D>>(grains.radius, a);
    const Floats radius_b = of_records<Record<float, D>>(grains.radius, b);
    curvatures[at] =
        curvature_of<D>(radius_a, radius_b, fetch_rims(grains, a), fetch_rims(grains, b));
    // The pairs that fill the last vector must stay out of reach.
    meet_spheres(load_apart(scratch, place),
                 if_positive(load(scratch.reach + place), radius_a + radius_b), chunk.contacts[at]);
  }
  Springs<Floats> springs[kChunkVectors];
  for (int at = 0; at < chunk.vectors; ++at) {
    springs[at] = springs_of(law, chunk.contacts[at], curvatures[at].radius);
  }
  const int words = memory_words<D>(law);
  ChunkPushes<D> on_a;
  ChunkPushes<D> on_b;
  for (int at = 0; at < chunk.vectors; ++at) {
    const int place = chunk.first + at * kLanes;
    Memory<Floats, D> memory;
    BUNKER_UNROLL
    for (int k = 0; k < kMostWords<D>; ++k) {
      memory.word(k) = k < words ? load(scratch.memory[k] + place) : Floats(0.0F);
    }
    auto force = whole_force(law, springs[at], chunk.contacts[at], curvatures[at], memory);
    BUNKER_UNROLL
    for (int k = 0; k < kMostWords<D>; ++k) {
      if (k < words) store(memory.word(k), pairs.memory[k] + place);
    }
    chunk.losses[at] = force.on_a.loss;
    round_forces<D, kPrecise>(force.on_a, at, on_a);
    force.on_a.twist = force.twist_on_b;
    round_forces<D, kPrecise>(force.on_a, at, on_b);
  }
  push_grains<D, kPrecise>(grains, chunk.a, chunk.b, on_a, on_b, chunk.vectors);
}

template <int D, bool kPrecise, bool kPlain>
ContactTotals apply_contacts(const Rules<D>& rules, const GrainArrays<D> grains,
                             const PairArrays<D> pairs, const ContactScratch<D> scratch,
                             int count) {
  const Law<Floats> law = in_lanes(rules.law);
  const Floats energy_scale(rules.scales.energy);
  const RawFloats signs = linear_signs<D>();
  // Doubles hold these whole numbers exactly, so the order of adding does not matter.
  const hn::Repartition<double, FloatTag> doubles;
  const hn::Half<FloatTag> half;
  auto loss = hn::Zero(doubles);
  Floats max_overlap(0.0F);

  for (int first = 0; first < count; first += kChunk) {
    Chunk<D> chunk;
    chunk.first = first;
    chunk.vectors = count - first < kChunk ? (count - first + kLanes - 1) / kLanes : kChunkVectors;
    chunk.a = scratch.a + first;
    chunk.b = scratch.b + first;
    for (int at = 0; at < chunk.vectors; ++at) {
      fetch_motion(grains, chunk.a + at * kLanes, chunk.b + at * kLanes, signs, chunk.contacts[at]);
    }
    if constexpr (kPlain) {
      apply_plain_law<D, kPrecise>(law.springs, grains, pairs, scratch, chunk);
    } else {
      apply_whole_law<D, kPrecise>(law, grains, pairs, scratch, chunk);
    }
    for (int at = 0; at < chunk.vectors; ++at) {
      max_overlap = greater(max_overlap, chunk.contacts[at].overlap);
      const RawFloats counted = hn::Round((chunk.losses[at] * energy_scale).raw);
      loss = hn::Add(loss, hn::Add(hn::PromoteTo(doubles, hn::LowerHalf(half, counted)),
                                   hn::PromoteTo(doubles, hn::UpperHalf(half, counted))));
    }
  }
  return {count, hn::GetLane(hn::MaxOfLanes(kFloats, max_overlap.raw)),
          static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(doubles, loss)))};
}

template <int D>
ContactTotals collide(const Rules<D>& rules, const GrainArrays<D>& grains,
                      const PairArrays<D>& pairs, const ContactScratch<D>& scratch) {
  const Law<float>& law = rules.law;
  const auto find = law.damp    ? find_contacts<D, kMostWords<D>>
                    : law.rolls ? find_contacts<D, kSpinAxes<D> + D>
                                : find_contacts<D, kSpinAxes<D>>;
  const auto plain = rules.precise ? apply_contacts<D, true, true> : apply_contacts<D, false, true>;
  const auto whole =
      rules.precise ? apply_contacts<D, true, false> : apply_contacts<D, false, false>;
  return (is_plain(law) ? plain : whole)(rules, grains, pairs, scratch,
                                         find(grains, pairs, scratch));
}

}  // namespace bunker::cpu::BUNKER_SIMD
