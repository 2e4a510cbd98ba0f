// Results go to standard output; everything else goes to standard error.
#pragma once

#include <string_view>

namespace bunker {

/// Throws std::system_error if the text cannot be written.
void print_result(std::string_view text);

/// One line, which is dropped if nobody is listening.
void print_note(std::string_view line);

void print_warning(std::string_view warning);

}  // namespace bunker
