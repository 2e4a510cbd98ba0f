#pragma once

#include <cstdint>
#include <vector>

#include "kernels/cuda/runtime.hpp"

namespace bunker::cuda {

/// Thrust's working memory: a block for each request of one sort. They are kept, so that only the
/// first sort of a size allocates.
using SortArena = std::vector<DeviceArray<char>>;

/// Queues a sort of `values` by `keys`, without waiting for it.
void sort_by_key(const Stream& stream, SortArena& arena, std::uint32_t* keys, std::uint32_t* values,
                 int count);

}  // namespace bunker::cuda
