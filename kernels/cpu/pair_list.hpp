#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "kernels/cpu/tile_kernels.hpp"

namespace bunker::cpu {

/// The pairs of one tile that may touch before the list is next built, and their springs.
template <int D>
class PairList {
 public:
  /// Empties the list and makes room for `count` pairs, to be `set` in order.
  void reset(int count) {
    block_count_ = (count + kBlock - 1) / kBlock;
    spring_count_ = 0;
    if (block_count_ > room_ || 2 * block_count_ + 2 < room_) {
      room_ = block_count_ + block_count_ / 8 + 1;
      blocks_ = std::vector<PairBlock>(room_);
      touching_ = std::vector<std::uint64_t>(words(room_));
      springs_ = std::vector<float>(kSpinAxes<D> * spring_stride());
    }
    std::fill_n(touching_.begin(), words(block_count_), 0);
  }

  /// `spring` is stored only if the pair `touched`, but without a branch.
  void set(int at, std::uint32_t a, std::uint32_t b, float reach, bool touched,
           const Spin<float, D>& spring) {
    const unsigned lane = static_cast<unsigned>(at) % kBlock;
    PairBlock& block = blocks_[static_cast<unsigned>(at) / kBlock];
    block.a[lane] = a;
    block.b[lane] = b;
    block.reach[lane] = reach;
    touching_[static_cast<unsigned>(at) / 64] |= static_cast<std::uint64_t>(touched) << (at & 63);
    for (int k = 0; k < kSpinAxes<D>; ++k)
      springs_[k * spring_stride() + spring_count_] = spring[k];
    spring_count_ += static_cast<int>(touched);
  }

  /// Fills the last block, after `count` pairs were set.
  void close(int count) {
    for (int at = count; at < block_count_ * kBlock; ++at) {
      set(at, blocks_[0].a[0], blocks_[0].a[0], 0, false, {});
    }
  }

  int block_count() const { return block_count_; }

  PairArrays<D> arrays() {
    PairArrays<D> arrays{blocks_.data(), block_count_, touching_.data(), {}};
    for (int k = 0; k < kSpinAxes<D>; ++k) arrays.spring[k] = springs_.data() + k * spring_stride();
    return arrays;
  }

  /// Calls visit(a, b, spring) for each pair that touched in the last step.
  template <class Visit>
  void for_each_contact(Visit&& visit) const {
    int at = 0;
    for (int word = 0; word < words(block_count_); ++word) {
      std::uint64_t bits = touching_[word];
      for (; bits != 0; bits &= bits - 1, ++at) {
        const auto pair = static_cast<unsigned>(std::countr_zero(bits));
        const PairBlock& block = blocks_[(64 * word + pair) / kBlock];
        Spin<float, D> spring;
        for (int k = 0; k < kSpinAxes<D>; ++k) spring[k] = springs_[k * spring_stride() + at];
        visit(block.a[pair % kBlock], block.b[pair % kBlock], spring);
      }
    }
  }

 private:
  static int words(int blocks) { return (blocks * kBlock + 63) / 64; }
  int spring_stride() const { return (room_ + 1) * kBlock; }

  std::vector<PairBlock> blocks_;
  std::vector<std::uint64_t> touching_;
  std::vector<float> springs_;
  int block_count_ = 0;
  int room_ = 0;
  int spring_count_ = 0;
};

}  // namespace bunker::cpu
