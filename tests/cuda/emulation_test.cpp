// Planted faults: the emulation is worth trusting only if it shows them.
#include <gtest/gtest.h>

#include "kernels/cuda/threads.cuh"
#include "tests/cuda/emulation/machine.hpp"

namespace bunker::cuda {
namespace {

using emulation::machine;
using emulation::ThreadOrder;

__global__ void number_threads(int* numbers) { numbers[own_place()] = own_place(); }

__global__ void read_without_barrier(int* seen) {
  __shared__ bool written;
  if (threadIdx.x == 0) written = false;
  __syncthreads();
  if (threadIdx.x == 0) written = true;
  seen[threadIdx.x] = written ? 1 : 0;
}

__global__ void leave_before_shuffle(int* numbers) {
  if (threadIdx.x > 0) numbers[threadIdx.x] = __shfl_sync(~0U, 1, 0);
}

class PlantedFault : public testing::Test {
 protected:
  PlantedFault() { numbers.reset(stream, 64); }

  std::vector<int> run(void (*kernel)(int*), int threads) {
    launch("testing", kernel, stream, {1, threads}, numbers.data());
    return numbers.download(stream);
  }

  emulation::Machine& fresh = machine() = {};
  Stream stream{0};
  DeviceArray<int> numbers;
};

TEST_F(PlantedFault, MissingWaitReadsStaleData) {
  int last = 0;
  launch("testing", number_threads, stream, {1, 64}, numbers.data());
  stream.copy(&last, numbers.data() + 63, sizeof(int), cudaMemcpyDeviceToHost);
  EXPECT_EQ(last, 0);
  stream.wait();
  EXPECT_EQ(last, 63);
}

TEST_F(PlantedFault, MemoryThatWasNeverWrittenIsRubbish) {
  const std::unique_ptr<void, FreeDevice> memory(allocate_device(sizeof(int)));
  int value = 0;
  stream.copy(&value, memory.get(), sizeof(int), cudaMemcpyDeviceToHost);
  stream.wait();
  EXPECT_EQ(value, -1);
}

TEST_F(PlantedFault, MissingBarrierShowsInOneOrder) {
  EXPECT_EQ(run(read_without_barrier, 64).back(), 1);
  machine().order = ThreadOrder::kReverse;
  EXPECT_EQ(run(read_without_barrier, 64).back(), 0);
}

TEST_F(PlantedFault, StrayAccessesAndDivergentShufflesAreFatal) {
  EXPECT_DEATH(run(number_threads, 65), "AddressSanitizer");
  EXPECT_DEATH(*numbers.data() = 1, "AddressSanitizer");
  EXPECT_DEATH(run(leave_before_shuffle, 32), "only some lanes");
}

}  // namespace
}  // namespace bunker::cuda
