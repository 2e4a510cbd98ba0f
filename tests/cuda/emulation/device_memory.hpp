// The emulated device's memory. It starts as rubbish, and AddressSanitizer guards it: against the
// host at all times, and against kernels that stray outside an allocation or use a freed one.
#pragma once

#include <cstddef>

namespace emulation {

/// All bits set: NaN as a float, and far out of range as an index.
inline constexpr int kRubbish = 0xff;

void* allocate_on_device(std::size_t bytes);
void free_on_device(void* memory);
std::size_t device_bytes_in_use();

bool is_device_address(const void* pointer);

/// Opens the allocations while queued work runs.
struct DeviceAccess {
  DeviceAccess();
  ~DeviceAccess();
};

}  // namespace emulation
