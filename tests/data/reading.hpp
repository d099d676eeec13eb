#pragma once

#include <gtest/gtest.h>

#include "base/json.hpp"
#include "data/items/dataset.hpp"

namespace demur::data {

// The items as `demur items --json` prints them, or the error as a user would see it.
inline std::string reading_of(std::string_view bytes, const std::string& file = "f") {
  const auto items = read_items(bytes, file);
  if (!items) return describe(items.error());
  std::string text;
  for (const Item& item : *items) text += to_text(item_to_json(item));
  return text;
}

inline std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

}  // namespace demur::data
