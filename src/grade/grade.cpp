#include "grade/grade.hpp"

#include <array>

namespace demur::grade {
namespace {

constexpr std::array<std::string_view, 5> kVerdictNames = {"correct", "wrong", "refused", "ungraded",
                                                           "answered"};

}  // namespace

std::string_view name_of(Verdict verdict) { return kVerdictNames[static_cast<std::size_t>(verdict)]; }

std::optional<Verdict> verdict_named(std::string_view name) {
  for (std::size_t index = 0; index < kVerdictNames.size(); ++index)
    if (kVerdictNames[index] == name) return static_cast<Verdict>(index);
  return std::nullopt;
}

}  // namespace demur::grade
