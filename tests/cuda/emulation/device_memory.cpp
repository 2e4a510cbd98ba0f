#include "tests/cuda/emulation/device_memory.hpp"

#include <sanitizer/asan_interface.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <map>

#include "tests/cuda/emulation/lanes.hpp"

namespace emulation {
namespace {

/// Addresses are never used twice, and come from one range so that they can be told from the
/// host's.
constexpr std::size_t kAddressRange = std::size_t{1} << 32;
constexpr std::size_t kAlignment = 256;  // as cudaMalloc's
constexpr std::size_t kGuardBytes = 4096;

char* base = nullptr;
std::size_t used = 0;
std::map<void*, std::size_t> allocations;

}  // namespace

void* allocate_on_device(std::size_t bytes) {
  if (base == nullptr) {
    base = static_cast<char*>(mmap(nullptr, kAddressRange, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  }
  const std::size_t span = (bytes + kAlignment - 1) / kAlignment * kAlignment + 2 * kGuardBytes;
  require(base != MAP_FAILED && used + span <= kAddressRange, "out of device addresses");
  char* memory = base + used + kGuardBytes;
  std::memset(memory, kRubbish, bytes);
  __asan_poison_memory_region(base + used, span);
  used += span;
  allocations[memory] = bytes;
  return memory;
}

void free_on_device(void* memory) {
  require(allocations.erase(memory) == 1, "cudaFree of memory that cudaMalloc did not give");
}

std::size_t device_bytes_in_use() {
  std::size_t total = 0;
  for (const auto& [memory, bytes] : allocations) total += bytes;
  return total;
}

bool is_device_address(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(base) < used;
}

DeviceAccess::DeviceAccess() {
  for (const auto& [memory, bytes] : allocations) __asan_unpoison_memory_region(memory, bytes);
}

DeviceAccess::~DeviceAccess() {
  for (const auto& [memory, bytes] : allocations) __asan_poison_memory_region(memory, bytes);
}

}  // namespace emulation
