// The host's side of the CUDA engine: when to sort and list, and the round trip of each step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/cuda/device_scene.hpp"
#include "kernels/engine/engine.hpp"

namespace bunker::cuda {

/// These change the speed, and never the bits.
template <int D>
struct Tuning {
  int first_room = kFirstRoom<D>;
  /// No grain moves more than half a skin between listings, so order decays slowly.
  int listings_per_sort = 32;
};

template <int D>
class DeviceEngine final : public Engine<D> {
 public:
  /// `device` is CUDA's own number for the GPU.
  DeviceEngine(int device, int slots, Tuning<D> tuning = {});
  ~DeviceEngine() override;

  void load(int slot, const World<D>& world, const State<D>& state) override;
  void start(std::span<const Order<D>> orders) override;
  std::span<const Report<D>> finish() override;
  State<D> state(int slot) override;

  const DeviceScene<D>& scene(int slot) const { return slots_.at(slot).scene; }

 private:
  struct Slot {
    DeviceScene<D> scene;
    Receipt<D>* receipt = nullptr;
    Receipt<D>* mapped_receipt = nullptr;
    bool loaded = false;
    // The step that was ordered last.
    std::vector<Pose<D>> poses;
    bool census = false;
    bool new_lists = false;
    // Since the lists were made.
    double displacement = 0;
    double travel = 0;
    int listings_since_sort = 0;
  };

  Slot& loaded_slot(int slot);
  void take_order(Slot& slot, const Order<D>& order);
  Batch<D> send_jobs();
  void launch_running();
  void await(const Slot& slot) const;
  bool accept_step(Slot& slot);

  Stream stream_;
  Tuning<D> tuning_;
  CellSorter sorter_;
  PinnedArray<Receipt<D>> receipts_;
  PinnedArray<std::byte> outbox_;  ///< a batch's jobs, then its poses
  DeviceArray<std::byte> inbox_;
  std::vector<Slot> slots_;
  std::vector<Slot*> ordered_;
  std::vector<Slot*> running_;
  std::vector<Report<D>> reports_;
  std::uint64_t serial_ = 0;
};

}  // namespace bunker::cuda
