// Numbers as people type them. Bad input throws an Error that names `place`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace demur::ui {

inline constexpr int kLargestTyped = 1'000'000'000;

int typed_whole(std::string_view typed, const std::string& place, int least, int most = kLargestTyped);

// These two give none for an empty field.
std::optional<int> typed_count(std::string_view typed, const std::string& place, int most = kLargestTyped);
std::optional<double> typed_amount(std::string_view typed, const std::string& place,
                                   int most = kLargestTyped);

}  // namespace demur::ui
