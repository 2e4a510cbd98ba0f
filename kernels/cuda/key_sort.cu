// The only file that includes Thrust, which is slow to compile.
#include <thrust/sort.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/system_error.h>

#include <cstddef>

#include "kernels/cuda/key_sort.hpp"

namespace bunker::cuda {
namespace {

/// Thrust gives its memory back while the sort is still queued. That is safe, as only later work
/// on the same stream uses it again.
class ArenaAllocator {
 public:
  using value_type = char;

  ArenaAllocator(const Stream& stream, SortArena& arena) : stream_(&stream), arena_(&arena) {}

  char* allocate(std::ptrdiff_t bytes) {
    if (used_ == arena_->size()) arena_->emplace_back();
    DeviceArray<char>& block = (*arena_)[used_++];
    block.extend(*stream_, bytes);
    return block.data();
  }

  void deallocate(char* /*memory*/, std::size_t /*bytes*/) {}

 private:
  const Stream* stream_;
  SortArena* arena_;
  std::size_t used_ = 0;
};

}  // namespace

void sort_by_key(const Stream& stream, SortArena& arena, std::uint32_t* keys, std::uint32_t* values,
                 int count) {
  ArenaAllocator allocator(stream, arena);
  try {
    thrust::sort_by_key(thrust::cuda::par_nosync(allocator).on(stream.handle()), keys, keys + count,
                        values);
  } catch (const thrust::system_error& error) {
    check(static_cast<cudaError_t>(error.code().value()), "sorting grains");
    throw;
  }
}

}  // namespace bunker::cuda
