// A case written out in full.
#pragma once

#include <map>
#include <string>

#include "solver/shot/shot_case.hpp"

namespace bunker {

/// YAML with every default filled in, which reads back to the same bits and needs no other file.
/// `remarks` are comments for the ends of lines, by dotted key.
std::string resolved_yaml(const ShotCase& shot,
                          const std::map<std::string, std::string>& remarks = {});

/// One line "key: value" for each physical key that differs from its default, the seed among
/// them, in order of name. Equal text means equal bits, within one kPhysicsVersion; a key that a
/// later version adds does not change the text of the cases that leave it alone.
std::string physical_text(const ShotCase& shot);

/// The tables of keys and units in docs/case-reference.md.
std::string reference_tables();

}  // namespace bunker
