// A case written out in full.
#pragma once

#include <map>
#include <span>
#include <string>

#include "solver/io/case_keys.hpp"

namespace bunker {

/// Comments for the ends of lines, by dotted key.
using Remarks = std::map<std::string, std::string>;

/// YAML with every default filled in, which reads back to the same bits and needs no other file.
std::string resolved_yaml(const KeyList& keys, const KeyValues& values,
                          const Remarks& remarks = {});

/// One line "key: value" for each physical key that differs from its default, the seed among
/// them, in order of name. Equal text means equal bits, within one kPhysicsVersion; a key that a
/// later version adds does not change the text of the cases that leave it alone.
std::string physical_text(const KeyList& keys, const KeyValues& values);

std::string resolved_yaml(const ShotCase& shot, const Remarks& remarks = {});

std::string physical_text(const ShotCase& shot);

/// Two runs of equal text can go on from each other's checkpoints.
inline std::string resumable_text(const ShotCase& shot) {
  return physical_text(shot) + "output.frames: " + std::to_string(shot.output.frames) + '\n';
}

/// Markdown: a table for each section that is not `left_out`.
std::string key_tables(const KeyList& keys, std::span<const std::string> left_out = {});
std::string unit_table();

}  // namespace bunker
