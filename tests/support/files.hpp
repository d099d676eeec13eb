#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <optional>
#include <sstream>
#include <string>

namespace demur {

// `path` is relative to the repository's root.
inline std::optional<std::string> read_test_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

}  // namespace demur

// Declares `name` as the bytes of a file in ../shared, or skips the test where that is absent.
// In CI, tests/CMakeLists.txt turns that skip into a failure.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define READ_SHARED_OR_SKIP(name, path)                                               \
  const auto name##_file = ::demur::read_test_file(std::string("../shared/") + path); \
  if (!name##_file) GTEST_SKIP() << "../shared/" << path << " is absent";             \
  const std::string& name = *name##_file
// NOLINTEND(bugprone-macro-parentheses)
