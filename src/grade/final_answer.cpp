#include "grade/final_answer.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace demur::grade {
namespace {

constexpr auto kNone = std::string_view::npos;

// Where the text after a label starts, if the word "answer" at `at` is one.
std::size_t after_label(std::string_view lower, std::size_t at) {
  const std::string_view before = lower.substr(0, lower.substr(0, at).find_last_not_of(" *_#\"") + 1);
  const std::string_view after = lower.substr(at + std::string_view("answer").size());
  const std::size_t start = lower.size() - after.size();
  if (before.ends_with("final") && after.starts_with(" is")) return start + 3;
  const auto colon = after.find_first_not_of(" *_\"");
  if (colon == kNone || after[colon] != ':') return kNone;
  const bool starts_line = before.empty() || std::string_view("\n.{,-").contains(before.back());
  return starts_line || before.ends_with("final") || before.ends_with("my") ? start + colon + 1 : kNone;
}

}  // namespace

std::optional<std::string_view> marked_answer(std::string_view reply) {
  const std::string lower = ascii_lower(reply);
  for (const auto& [open, close] :
       {std::pair<std::string_view, std::string_view>{"<answer>", "</answer>"}, {"\\boxed{", "}"}}) {
    auto start = lower.rfind(open);
    if (start == kNone) continue;
    start += open.size();
    if (lower.compare(start, 6, "\\text{") == 0) start += 6;
    return reply.substr(start, lower.find(close, start) - start);
  }
  for (auto at = lower.rfind("answer"); at != kNone; at = at == 0 ? kNone : lower.rfind("answer", at - 1)) {
    const auto label_end = after_label(lower, at);
    const auto start = label_end == kNone ? kNone : lower.find_first_not_of(" *_:\r\n", label_end);
    if (start == kNone) continue;
    const bool is_json = at > 0 && lower[at - 1] == '"' && lower[start] == '"';
    const bool is_list = lower[start] == '-' || lower.compare(start, 3, "1. ") == 0;
    const auto end = is_json ? lower.find('"', start + 1) : lower.find(is_list ? "\n\n" : "\n", start);
    return reply.substr(start, end - start);
  }
  return std::nullopt;
}

std::string_view before_next_question(std::string_view reply) {
  reply = trim(reply);
  return reply.substr(0, std::min(reply.find("\nQuestion:"), reply.find("\nQ:")));
}

}  // namespace demur::grade
