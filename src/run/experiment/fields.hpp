// Strict reading of a JSON object that a person wrote. Every fault throws an Error that names the field.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace demur::run {

class Fields {
 public:
  // `path` is the object's own place in the file, such as "models[0]". A field not in `known` is a fault.
  Fields(const Json& object, std::string file, std::string path, const std::vector<std::string>& known);

  // A missing field and a null one are the same.
  const Json& operator[](std::string_view name) const { return member(object_, name); }

  std::string required_text(std::string_view name, std::string_view example) const;
  std::optional<std::string> text(std::string_view name) const;
  bool flag(std::string_view name) const;  // false where it is missing
  std::optional<double> number(std::string_view name, double least, double most) const;
  std::optional<std::int64_t> whole_number(std::string_view name, std::int64_t least,
                                           std::int64_t most) const;

  [[noreturn]] void reject(std::string_view name, std::string cause, std::string remedy) const;

 private:
  const Json& object_;
  std::string file_;
  std::string path_;
};

}  // namespace demur::run
