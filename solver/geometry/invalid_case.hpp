#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace bunker {

/// Values that are each in range but cannot be simulated. It names the case key to change; the
/// reader of the case adds the file and the line.
class InvalidCase : public std::runtime_error {
 public:
  InvalidCase(std::string key, const std::string& cause, std::string remedy)
      : std::runtime_error(cause), key_(std::move(key)), remedy_(std::move(remedy)) {}

  const std::string& key() const { return key_; }
  const std::string& remedy() const { return remedy_; }

 private:
  std::string key_;
  std::string remedy_;
};

}  // namespace bunker
