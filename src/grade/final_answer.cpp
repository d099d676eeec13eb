#include "grade/final_answer.hpp"

#include <algorithm>
#include <string>

#include "base/control_tokens.hpp"
#include "base/text.hpp"
#include "grade/lexicon/notation.hpp"
#include "grade/text/markup.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

constexpr auto kNone = std::string_view::npos;

// Where the text after a label starts, if the word from `at` to `end` is one.
std::size_t after_label(std::string_view lower, std::size_t at, std::size_t end) {
  const std::string_view before = lower.substr(0, lower.substr(0, at).find_last_not_of(" *_#\"") + 1);
  const std::string_view after = lower.substr(end);
  if (before.ends_with("final") && after.starts_with(" is")) return end + 3;
  const auto colon = after.find_first_not_of(" *_\"");
  if (colon == kNone) return kNone;
  const std::string_view sign = after[colon] == ':' ? ":" : "：";
  if (!after.substr(colon).starts_with(sign)) return kNone;
  const bool starts_line = before.empty() || std::string_view("\n.{,-").contains(before.back()) ||
                           static_cast<unsigned char>(before.back()) >= 0x80;
  const auto qualifies = [&](std::string_view word) { return before.ends_with(word); };
  return starts_line || std::ranges::any_of(split(lexicon::kAnswerQualifiers, ' '), qualifies)
             ? end + colon + sign.size()
             : kNone;
}

// Where the text after the last label starts, and where that label does.
std::pair<std::size_t, std::size_t> find_last_label(std::string_view lower) {
  std::pair<std::size_t, std::size_t> last{kNone, kNone};
  for (const std::string_view label : split(lexicon::kAnswerLabels, ' ')) {
    // Forwards, because libc++'s rfind reads a string from its start at every call.
    for (auto at = lower.find(label); at != kNone; at = lower.find(label, at + 1)) {
      const auto label_end = after_label(lower, at, at + label.size());
      const auto start = label_end == kNone ? kNone : lower.find_first_not_of(" *_:\r\n", label_end);
      if (start != kNone && (last.first == kNone || start > last.first)) last = {start, at};
    }
  }
  return last;
}

// Up to the brace that closes the one before `text`.
std::string_view within_braces(std::string_view text) {
  int depth = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += (text[at] == '{') - (text[at] == '}');
    if (depth == 0) return text.substr(0, at);
  }
  return text;
}

std::optional<std::string_view> labelled_answer(std::string_view reply, std::string_view lower) {
  const auto [start, label] = find_last_label(lower);
  if (start == kNone) return std::nullopt;
  if (label > 0 && lower[label - 1] == '"' && lower[start] == '"')  // JSON
    return reply.substr(start, lower.find('"', start + 1) - start);
  const bool is_list = lower.substr(start).starts_with("- ") || lower.substr(start).starts_with("1. ");
  std::size_t end = lower.find(is_list ? "\n\n" : "\n", start);
  if (trim(lower.substr(start, end - start)).ends_with(':')) end = kNone;  // the line only leads in
  const std::size_t confidence = find_confidence(lower, start + 1);
  if (confidence < end) end = std::max(start, lower.find_last_not_of(" ,;|(*", confidence - 1) + 1);
  return reply.substr(start, end - start);
}

}  // namespace

std::optional<std::string_view> marked_answer(std::string_view reply) {
  constexpr std::string_view kTag = "<answer>", kBox = "\\boxed{";
  const std::string lower = ascii_lower(reply);
  if (const auto tag = lower.rfind(kTag); tag != kNone) {
    const std::size_t start = tag + kTag.size();
    return reply.substr(start, lower.find("</answer>", start) - start);
  }
  if (const auto box = lower.rfind(kBox); box != kNone) return within_braces(reply.substr(box + kBox.size()));
  return labelled_answer(reply, lower);
}

std::string_view own_turn(std::string_view reply) {
  reply = without_control_tokens(reply);
  return reply.substr(0, std::min(reply.find("\nQuestion:"), reply.find("\nQ:")));
}

std::string_view answer_part(std::string_view reply) {
  reply = own_turn(reply);
  return marked_answer(reply).value_or(reply);
}

}  // namespace demur::grade
