// Thrust's own CPU back ends run at once and share no code with its GPU sort. This one behaves as
// that does: it borrows device memory, gives it back, and sorts in it later, on the stream.
#pragma once

#include <thrust/system/cuda/execution_policy.h>
#include <thrust/system_error.h>

#include <algorithm>
#include <cstdint>

namespace thrust {

template <class Allocator>
void sort_by_key(const cuda::Policy<Allocator>& policy, std::uint32_t* keys,
                 std::uint32_t* keys_end, std::uint32_t* values) {
  const std::ptrdiff_t count = keys_end - keys;
  const std::size_t bytes = count * sizeof(std::uint64_t);
  char* borrowed = policy.allocator.allocate(bytes);
  const cudaError_t status = emulation::queue_sort(policy.stream, [=] {
    auto* pairs = reinterpret_cast<std::uint64_t*>(borrowed);
    for (std::ptrdiff_t k = 0; k < count; ++k) pairs[k] = std::uint64_t{keys[k]} << 32 | values[k];
    std::sort(pairs, pairs + count);
    for (std::ptrdiff_t k = 0; k < count; ++k) {
      keys[k] = static_cast<std::uint32_t>(pairs[k] >> 32);
      values[k] = static_cast<std::uint32_t>(pairs[k]);
    }
  });
  policy.allocator.deallocate(borrowed, bytes);
  if (status != cudaSuccess) throw system_error(status, std::generic_category());
}

}  // namespace thrust
