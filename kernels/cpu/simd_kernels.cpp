// The inner loops in SIMD. This file is compiled once for each instruction set.
#include "kernels/cpu/records.hpp"
#include "kernels/cpu/simd_lanes.hpp"

namespace bunker::cpu::BUNKER_SIMD {
namespace {

constexpr unsigned kAllLanes = (1U << kLanes) - 1;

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
    Vec<Floats, 4> rows;
    BUNKER_UNROLL
    for (int row = 0; row < 4; ++row) {
      rows[row] = to_real(Integers{
          hn::Sub(record_row(grains.position, b, row), record_row(grains.position, a, row))});
    }
    const Vec<Floats, 4> axes = transposed(rows);
    return {axes[0], axes[1], axes[2]};
  }
}

/// Packs the pairs that touch, with their springs, into full vectors in `scratch`.
template <int D>
int find_contacts(const GrainArrays<D> grains, const PairArrays<D> pairs,
                  const ContactScratch<D> scratch) {
  std::size_t count = 0;
  std::size_t springs_read = 0;
  for (int block = 0; block < pairs.block_count; ++block) {
    const PairBlock& listed = pairs.blocks[block];
    const unsigned all_before = pairs.touching[block];
    unsigned all_now = 0;
    BUNKER_UNROLL
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      const Vec<Floats, D> apart = separations(grains, listed.a + lane, listed.b + lane);
      const Floats reach = load(listed.reach + lane);
      const unsigned now = bits_of(kFloats, touching(apart, reach));
      const unsigned before = all_before >> lane & kAllLanes;
      const Ints pack = widened(kShuffles.pack[now]);
      hn::StoreU(shuffled(hn::LoadU(kIndices, listed.a + lane), pack), kIndices, scratch.a + count);
      hn::StoreU(shuffled(hn::LoadU(kIndices, listed.b + lane), pack), kIndices, scratch.b + count);
      store(shuffled(reach.raw, pack), scratch.reach + count);
      BUNKER_UNROLL
      for (int k = 0; k < D; ++k) store(shuffled(apart[k].raw, pack), scratch.apart[k] + count);
      BUNKER_UNROLL
      for (int k = 0; k < kSpinAxes<D>; ++k) {
        const Floats spring = spread(load(pairs.spring[k] + springs_read), before);
        store(shuffled(spring.raw, pack), scratch.spring[k] + count);
      }
      count += hwy::PopCount(now);
      springs_read += hwy::PopCount(before);
      all_now |= now << lane;
    }
    pairs.touching[block] = static_cast<std::uint8_t>(all_now);
  }

  // Fills the last vector with a grain's pair with itself, out of reach: it gives no force.
  const Indices any = hn::Set(kIndices, pairs.blocks[0].a[0]);
  hn::StoreU(any, kIndices, scratch.a + count);
  hn::StoreU(any, kIndices, scratch.b + count);
  store(Floats(0.0F), scratch.reach + count);
  for (float* axis : scratch.apart) store(Floats(1.0F), axis + count);
  for (float* axis : scratch.spring) store(Floats(0.0F), axis + count);
  return static_cast<int>(count);
}

/// Lane by lane, -1 where a record holds a linear quantity and +1 elsewhere.
template <int D>
HWY_INLINE Floats linear_signs(int record) {
  alignas(16) const float signs[4] = {-1, -1, D == 3 ? -1.0F : 1.0F, 1};
  return record == 0 ? Floats(hn::LoadDup128(kFloats, signs)) : Floats(1.0F);
}

/// Sets the contact's velocity, rim speed and inverse mass from its grains' records.
template <int D>
HWY_INLINE void fetch_motion(const GrainArrays<D>& grains, const std::uint32_t* a,
                             const std::uint32_t* b, Contact<Floats, D>& contact) {
  Vec<Floats, 4> lanes[kRecords<D>];
  BUNKER_UNROLL
  for (int record = 0; record < kRecords<D>; ++record) {
    // Velocities subtract, and the rest add. Doing so first halves the transposing.
    const RawFloats negate = hn::And(linear_signs<D>(record).raw, hn::SignBit(kFloats));
    Vec<Floats, 4> rows;
    BUNKER_UNROLL
    for (int row = 0; row < 4; ++row) {
      rows[row] = hn::Add(record_row(grains.motion[record], b, row),
                          hn::Xor(record_row(grains.motion[record], a, row), negate));
    }
    lanes[record] = transposed(rows);
  }
  BUNKER_UNROLL
  for (int k = 0; k < D; ++k) contact.velocity[k] = lanes[0][k];
  BUNKER_UNROLL
  for (int k = 0; k < kSpinAxes<D>; ++k) contact.rim[k] = lanes[kSpinRecord<D>][kSpinLane<D> + k];
  contact.inverse_mass = lanes[0][kLastLane];
}

template <int D, bool kPrecise>
HWY_INLINE void add_forces(const GrainArrays<D>& grains, const std::uint32_t* a,
                           const std::uint32_t* b, const ContactForce<Floats, D>& force) {
  Vec<Floats, 4> lanes[kRecords<D>];
  lanes[kRecords<D> - 1][kLastLane] = Floats(0.0F);
  lanes[0][kLastLane] = force.pressing * Floats(kPressingScale);
  BUNKER_UNROLL
  for (int k = 0; k < D; ++k) lanes[0][k] = force.force[k];
  BUNKER_UNROLL
  for (int k = 0; k < kSpinAxes<D>; ++k) lanes[kSpinRecord<D>][kSpinLane<D> + k] = force.twist[k];

  BUNKER_UNROLL
  for (int record = 0; record < kRecords<D>; ++record) {
    const Vec<Floats, 4> rows = transposed(lanes[record]);
    BUNKER_UNROLL
    for (int row = 0; row < 4; ++row) {
      const Floats on_b = rows[row] * linear_signs<D>(record);
      add_record_row(grains.push[record], a, row, nearest(rows[row]).raw);
      add_record_row(grains.push[record], b, row, nearest(on_b).raw);
      if constexpr (kPrecise) {
        add_record_row(grains.fine_push[record], a, row, fine_part(rows[row]).raw);
        add_record_row(grains.fine_push[record], b, row, fine_part(on_b).raw);
      }
    }
  }
}

template <int D, bool kPrecise>
ContactTotals apply_contacts(const Rules<D>& rules, const GrainArrays<D> grains,
                             const PairArrays<D> pairs, const ContactScratch<D> scratch,
                             int count) {
  const Voigt<Floats> law{Floats(rules.law.stiffness), Floats(rules.law.shear_stiffness),
                          Floats(rules.law.shear_compliance), Floats(rules.law.damping),
                          Floats(rules.law.friction)};
  const Floats energy_scale(rules.scales.energy);
  // Doubles hold these whole numbers exactly, so the order of adding does not matter.
  const hn::Repartition<double, FloatTag> doubles;
  const hn::Half<FloatTag> half;
  auto loss = hn::Zero(doubles);
  Floats max_overlap(0.0F);

  for (int at = 0; at < count; at += kLanes) {
    Vec<Floats, D> apart;
    Spin<Floats, D> spring;
    BUNKER_UNROLL
    for (int k = 0; k < D; ++k) apart[k] = load(scratch.apart[k] + at);
    BUNKER_UNROLL
    for (int k = 0; k < kSpinAxes<D>; ++k) spring[k] = load(scratch.spring[k] + at);

    Contact<Floats, D> contact;
    meet_spheres(apart, load(scratch.reach + at), contact);
    fetch_motion(grains, scratch.a + at, scratch.b + at, contact);
    const ContactForce<Floats, D> force = contact_force(law, contact, spring);
    add_forces<D, kPrecise>(grains, scratch.a + at, scratch.b + at, force);

    BUNKER_UNROLL
    for (int k = 0; k < kSpinAxes<D>; ++k) store(spring[k], pairs.spring[k] + at);
    max_overlap = greater(max_overlap, contact.overlap);
    const RawFloats counted = hn::Round((force.loss * energy_scale).raw);
    loss = hn::Add(loss, hn::Add(hn::PromoteTo(doubles, hn::LowerHalf(half, counted)),
                                 hn::PromoteTo(doubles, hn::UpperHalf(half, counted))));
  }
  return {count, hn::GetLane(hn::MaxOfLanes(kFloats, max_overlap.raw)),
          static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(doubles, loss)))};
}

template <int D>
ContactTotals collide(const Rules<D>& rules, const GrainArrays<D>& grains,
                      const PairArrays<D>& pairs, const ContactScratch<D>& scratch) {
  const int count = find_contacts(grains, pairs, scratch);
  return rules.precise ? apply_contacts<D, true>(rules, grains, pairs, scratch, count)
                       : apply_contacts<D, false>(rules, grains, pairs, scratch, count);
}

/// What each lane of a motion record gains from its push and from gravity.
struct KickLanes {
  Floats gain;
  Floats gravity;
};

template <int D>
HWY_INLINE KickLanes kick_lanes(const Rules<D>& rules, int record) {
  alignas(16) float gain[4] = {kSphereSpinGain, kSphereSpinGain, kSphereSpinGain, 0};
  alignas(16) float gravity[4] = {};
  for (int k = 0; record == 0 && k < D; ++k) {
    gain[k] = 1;
    gravity[k] = rules.gravity[k];
  }
  return {hn::LoadDup128(kFloats, gain), hn::LoadDup128(kFloats, gravity)};
}

HWY_INLINE Integers take(IntRecord* pushes) {
  const Ints push = hn::LoadU(kInts, pushes->at);
  hn::StoreU(hn::Zero(kInts), kInts, pushes->at);
  return {push};
}

/// Kicks a vector's worth of records where they lie, with no transposing.
template <int D, bool kPrecise>
HWY_INLINE Floats kick_records(const GrainArrays<D>& grains, const KickLanes& lanes, int record,
                               int index, Ints& max_push) {
  Floats motion = load(grains.motion[record][index].at);
  const Floats mobility = Floats(hn::Broadcast<kLastLane>(motion.raw)) * lanes.gain;
  const Integers push = take(grains.push[record] + index);
  max_push = hn::Max(max_push, push.raw);
  if constexpr (kPrecise) {
    Floats carry = load(grains.motion_carry[record][index].at);
    const Floats force = joined(push, take(grains.fine_push[record] + index));
    kick_with_carry(motion, carry, acceleration(force, mobility, lanes.gravity));
    store(carry, grains.motion_carry[record][index].at);
  } else {
    motion = motion + acceleration(to_real(push), mobility, lanes.gravity);
  }
  store(motion, grains.motion[record][index].at);
  return motion;
}

template <int D, bool kPrecise>
VelocityBounds<D> advance_range(const Rules<D>& rules, const GrainArrays<D> grains, int begin,
                                int end) {
  constexpr int kGroup = kLanes / kPlaces<D>;
  const KickLanes linear = kick_lanes(rules, 0);
  const KickLanes angular = kick_lanes(rules, 1);
  Floats low(empty_bounds<D>().low[0]);
  Floats high(empty_bounds<D>().high[0]);
  Ints max_push = hn::Zero(kInts);

  int index = begin;
  for (; index + kGroup <= end; index += kGroup) {
    Floats velocity = kick_records<D, kPrecise>(grains, linear, 0, index, max_push);
    if constexpr (D == 2) {
      velocity = leading_twos(
          velocity, kick_records<D, kPrecise>(grains, linear, 0, index + kGroup / 2, max_push));
    } else {
      kick_records<D, kPrecise>(grains, angular, 1, index, max_push);
      alignas(16) const float padding_off[4] = {1, 1, 1, 0};
      velocity = velocity * Floats(hn::LoadDup128(kFloats, padding_off));
    }
    Integers position{hn::LoadU(kInts, grains.position[index].at)};
    Floats carry = load(grains.position_carry[index].at);
    drift(position, carry, velocity);
    hn::StoreU(position.raw, kInts, grains.position[index].at);
    store(carry, grains.position_carry[index].at);
    low = lesser(low, velocity);
    high = greater(high, velocity);
  }

  float lows[kLanes];
  float highs[kLanes];
  std::int32_t pushes[kLanes];
  store(low, lows);
  store(high, highs);
  hn::StoreU(max_push, kInts, pushes);
  VelocityBounds<D> bounds = empty_bounds<D>();
  BUNKER_UNROLL
  for (int lane = 0; lane < kLanes; ++lane) {
    if (const int axis = lane % kPlaces<D>; axis < D) {
      bounds.low[axis] = bunker::lesser(bounds.low[axis], lows[lane]);
      bounds.high[axis] = bunker::greater(bounds.high[axis], highs[lane]);
    }
    if (lane % 4 == kLastLane && pushes[lane] > bounds.max_pressing) {
      bounds.max_pressing = pushes[lane];
    }
  }
  for (; index < end; ++index) advance_one(rules, grains, index, bounds);
  return bounds;
}

template <int D>
VelocityBounds<D> advance_all(const Rules<D>& rules, const GrainArrays<D>& grains, int begin,
                              int end) {
  return rules.precise ? advance_range<D, true>(rules, grains, begin, end)
                       : advance_range<D, false>(rules, grains, begin, end);
}

template <int D>
int search(const SearchGrid<D>& shared_grid, const FoundPairs& shared_found) {
  // Copies, so that the stores below cannot be taken to change them.
  const SearchGrid<D> grid = shared_grid;
  const FoundPairs found = shared_found;
  const Ints own_end = hn::Set(kInts, static_cast<std::int32_t>(grid.own_end));
  std::size_t count = 0;
  for (int first = 0; first < grid.count; ++first) {
    const Floats reach(grid.radius[first] + grid.skin);
    const Ints index = hn::BitCast(kInts, hn::Set(kIndices, grid.index[first]));
    BUNKER_UNROLL
    for (int row = -1; row < kRowsAhead<D>; ++row) {
      const std::uint32_t cell = grid.cell[first] + (row < 0 ? 0 : row_ahead(grid.stride, row));
      const auto end = static_cast<int>(grid.cell_start[cell + 2]);
      int second = row < 0 ? first + 1 : static_cast<int>(grid.cell_start[cell - 1]);
      do {
        Vec<Floats, D> apart;
        BUNKER_UNROLL
        for (int k = 0; k < D; ++k) {
          apart[k] = load(grid.place[k] + second) - Floats(grid.place[k][first]);
        }
        const Ints lower =
            hn::Min(index, hn::BitCast(kInts, hn::LoadU(kIndices, grid.index + second)));
        const int left = end - second < kLanes ? end - second : kLanes;
        const unsigned near =
            bits_of(kFloats, touching(apart, reach + load(grid.radius + second))) &
            bits_of(kInts, hn::Lt(lower, own_end)) & ((1U << left) - 1);
        const Ints places = hn::Add(widened(kShuffles.pack[near]), hn::Set(kInts, second));
        hn::StoreU(hn::Set(kIndices, first), kIndices, found.first + count);
        hn::StoreU(hn::BitCast(kIndices, places), kIndices, found.second + count);
        count += hwy::PopCount(near);
        if (count > static_cast<std::size_t>(found.room)) return -1;
        second += kLanes;
      } while (second < end);
    }
  }
  return static_cast<int>(count);
}

}  // namespace

template <int D>
TileKernels<D> kernels() {
  return {collide<D>, advance_all<D>, search<D>};
}

template TileKernels<2> kernels();
template TileKernels<3> kernels();

}  // namespace bunker::cpu::BUNKER_SIMD
