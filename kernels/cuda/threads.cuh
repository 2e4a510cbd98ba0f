// One thread for each grain: how kernels are launched, and how a thread finds its data.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "kernels/cuda/layout.hpp"
#include "kernels/cuda/runtime.hpp"

namespace bunker::cuda {

inline constexpr int kWarpSize = 32;
inline constexpr int kBlockSize = 256;

/// A scene without grains still has a block, to send its report.
BUNKER_HOST_DEVICE unsigned blocks_for(int grains) {
  return grains > 0 ? (grains + kBlockSize - 1) / kBlockSize : 1;
}

template <class... Parameters, class... Arguments>
void launch(const char* doing, void (*kernel)(Parameters...), const Stream& stream, Extent extent,
            const Arguments&... arguments) {
  const int whole_warps = (extent.most_grains + kWarpSize - 1) / kWarpSize * kWarpSize;
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(blocks_for(extent.most_grains), extent.jobs);
  config.blockDim = dim3(std::clamp(whole_warps, kWarpSize, kBlockSize));
  config.stream = stream.handle();
  check(cudaLaunchKernelEx(&config, kernel, arguments...), doing);
}

__device__ __forceinline__ int own_place() {
  return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

/// Copies this block's job to shared memory, where it takes no registers. It ends in a barrier.
template <int D>
__device__ __forceinline__ const Job<D>& share_job(const Batch<D>& batch) {
  __shared__ Job<D> job;
  const Job<D>* source = batch.jobs != nullptr ? batch.jobs + blockIdx.y : &batch.inline_job;
  for (unsigned k = threadIdx.x; k < sizeof(job) / 4; k += blockDim.x) {
    reinterpret_cast<std::uint32_t*>(&job)[k] = reinterpret_cast<const std::uint32_t*>(source)[k];
  }
  __syncthreads();
  return job;
}

template <int D>
__device__ __forceinline__ const Pose<D>* poses_of(const Batch<D>& batch, const Job<D>& job) {
  return batch.jobs != nullptr ? batch.poses + job.first_pose : batch.inline_poses;
}

/// Says that a pointer from the job is to global memory. An atomic through one of unknown kind
/// waits for its answer.
template <class T>
__device__ __forceinline__ T* global(T* pointer) {
  __builtin_assume(__isGlobal(pointer));
  return pointer;
}

/// Reads a record that no thread of this launch writes, 16 bytes at a time.
template <class Record>
__device__ __forceinline__ Record fetch(const Record* from) {
  static_assert(alignof(Record) == sizeof(uint4));
  uint4 words[sizeof(Record) / sizeof(uint4)];
  BUNKER_UNROLL
  for (unsigned k = 0; k < sizeof(Record) / sizeof(uint4); ++k) {
    words[k] = __ldg(reinterpret_cast<const uint4*>(from) + k);
  }
  Record record;
  std::memcpy(&record, words, sizeof(Record));
  return record;
}

/// Writes a record with its padding: a sector that is only partly written must first be read.
template <class Record>
__device__ __forceinline__ void store(Record* to, const Record& record) {
  static_assert(alignof(Record) == sizeof(uint4));
  uint4 words[sizeof(Record) / sizeof(uint4)];
  std::memcpy(words, &record, sizeof(Record));
  BUNKER_UNROLL
  for (unsigned k = 0; k < sizeof(Record) / sizeof(uint4); ++k) {
    __stwb(reinterpret_cast<uint4*>(to) + k, words[k]);
  }
}

}  // namespace bunker::cuda
