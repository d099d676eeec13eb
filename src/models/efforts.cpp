#include "models/efforts.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "models/formats/format.hpp"

namespace demur::models {
namespace {

// Each of these adjustments goes on with names, parted by commas.
constexpr std::string_view kTakesOnly = "takes_only_efforts:";
constexpr std::string_view kLacks = "lacks_effort:";

std::ptrdiff_t rank_of(std::string_view effort) {
  return std::ranges::find(reasoning_efforts(), effort) - reasoning_efforts().begin();
}

bool is_left(std::string_view effort, const Adjustments& adjustments) {
  return std::ranges::none_of(adjustments, [&](std::string_view change) {
    const bool is_named = std::ranges::contains(split(change.substr(change.find(':') + 1), ','), effort);
    return is_named ? change.starts_with(kLacks) : change.starts_with(kTakesOnly);
  });
}

bool has_word(std::string_view text, std::string_view word) {
  const auto is_edge = [&](std::size_t at) {
    return at >= text.size() || (std::isalnum(static_cast<unsigned char>(text[at])) == 0 && text[at] != '_');
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
    if (is_edge(at - 1) && is_edge(at + word.size())) return true;
  return false;
}

}  // namespace

std::string_view nearest_effort(const ModelSpec& spec, const Adjustments& adjustments) {
  const std::string_view asked = spec.reasoning_effort;
  if (asked.empty() || is_local(spec) || (asked == "none" && is_left(asked, adjustments))) return asked;
  const auto distance = [&](std::string_view effort) { return std::abs(rank_of(effort) - rank_of(asked)); };
  std::string_view nearest;
  // Of two that are as near, the cheaper.
  for (auto rank = rank_of(format_of(spec).least_effort); rank <= rank_of(format_of(spec).most_effort);
       ++rank) {
    const std::string_view effort = reasoning_efforts()[rank];
    if (is_left(effort, adjustments) && (nearest.empty() || distance(effort) < distance(nearest)))
      nearest = effort;
  }
  return nearest;
}

std::vector<std::string> other_efforts_after(const ModelSpec& spec, std::string_view sent,
                                             std::string_view message) {
  std::vector<std::string> offered, changes;
  if (sent.empty()) return changes;
  for (const std::string_view effort : reasoning_efforts())
    if (effort != sent && has_word(message, effort)) offered.emplace_back(effort);
  if (!offered.empty()) changes.push_back(std::string(kTakesOnly) + join(offered, ","));
  const bool must_reason = sent == "none" && (message.contains("disabled") || message.contains("mandatory") ||
                                              message.contains("only works"));
  // A model that Ollama cannot give one level has no levels at all.
  if (must_reason || (has_word(message, sent) && wire_of(spec) != WireFormat::ollama))
    changes.push_back(fmt("{}{}", kLacks, sent));
  return changes;
}

}  // namespace demur::models
