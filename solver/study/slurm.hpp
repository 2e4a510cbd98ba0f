// A study as a Slurm job array, with a job that compares once the array has ended.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "solver/io/study_case.hpp"

namespace bunker {

struct SlurmJob {
  SlurmCase slurm;
  std::filesystem::path program;  ///< absolute, as is the folder
  std::filesystem::path folder;
  std::vector<std::string> arguments;  ///< for `bunker study`, beyond the file, folder and shard
  bool threads_given = false;
  int shards = 1;
  std::vector<int> tasks;  ///< the shards that have work, rising from 1
};

/// As the study asks, within the size of array that the cluster allows.
int count_shards(const SlurmCase& slurm, std::int64_t shots);

/// Throws InputError for a folder whose path Slurm cannot take.
std::string array_script(const SlurmJob& job);

struct SlurmIds {
  std::string array;
  std::string compare;
};

/// Keeps the scripts in the folder. Throws std::runtime_error, with sbatch's words, if it refuses.
SlurmIds submit(const SlurmJob& job);

/// As one word of a POSIX shell.
std::string shell_quoted(const std::string& text);

}  // namespace bunker
