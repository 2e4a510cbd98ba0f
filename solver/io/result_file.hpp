// A shot's result as one HDF5 file. docs/results.md gives the layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "solver/io/partial_file.hpp"
#include "solver/shot/shot_plan.hpp"
#include "solver/shot/shot_result.hpp"

namespace bunker {

inline constexpr int kResultFormatVersion = 1;

/// Make one before stepping: it finds out at once whether the path can be written. If it is
/// destroyed before finish(), it leaves nothing behind.
class ResultWriter {
 public:
  /// Throws OutputExists, or InputError.
  ResultWriter(const std::filesystem::path& file, const ShotPlan& plan, Overwrite overwrite);
  ~ResultWriter();

  /// Goes straight to disk.
  void add_frame(const Frame& frame);

  /// Gives the file its name, and one with frames an XDMF file beside it. A result that is not
  /// complete never replaces a file. Throws OutputExists if one has appeared meanwhile.
  void finish(const ShotResult& result);

 private:
  struct Files;
  std::unique_ptr<Files> files_;
};

struct StoredResult {
  ShotResult summary;  ///< without the outline, the impulse along it, or the histories
  std::string name;
  std::string case_yaml;
  std::int64_t frames = 0;
  int physics_version = 0;
  std::string program_version;
  std::string commit;
};

/// Touches no frame or history. Throws InputError, of one line, for a file that is missing,
/// truncated, foreign or of a newer format.
StoredResult read_result(const std::filesystem::path& file);

}  // namespace bunker
