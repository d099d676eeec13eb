#include "models/reasoning.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "base/control_tokens.hpp"
#include "base/text.hpp"

namespace demur::models {
namespace {

constexpr auto kNotFound = std::string_view::npos;

struct Tags {
  std::string_view open;  // in lower case
  std::string_view close;
  bool template_may_open = false;
};

constexpr Tags kTags[] = {
    {"<think>", "</think>", true},
    {"[think]", "[/think]", true},
    {"◁think▷", "◁/think▷", true},
    {"<seed:think>", "</seed:think>", true},
    {"<|channel>thought", "<channel|>", true},
    {"<|start_thinking|>", "<|end_thinking|>", true},
    {"<|begin_of_thought|>", "<|end_of_thought|>", true},
    {"<thinking>", "</thinking>"},
    {"<thought>", "</thought>"},
    {"<reasoning>", "</reasoning>"},
    {"<reflection>", "</reflection>"},
    {"<scratchpad>", "</scratchpad>"},
    {"<analysis>", "</analysis>"},
};

struct Parted {
  std::string_view thought;
  std::string_view answer;
};

std::optional<Parted> part_at_tags(std::string_view text, std::string_view lower) {
  for (const auto& [open, close, template_may_open] : kTags) {
    const bool opened = lower.starts_with(open);
    const std::size_t start = opened ? open.size() : 0, end = lower.rfind(close);
    if (end == kNotFound && opened) return Parted{text.substr(start)};
    if (end != kNotFound && (opened || template_may_open))
      return Parted{text.substr(start, end - start), text.substr(end + close.size())};
  }
  return std::nullopt;
}

// OpenAI's Harmony format. A channel's header may say more before its message: "final <|constrain|>json".
std::optional<Parted> part_at_channels(std::string_view text) {
  constexpr std::string_view kAnalysis = "<|channel|>analysis<|message|>", kMessage = "<|message|>";
  const std::size_t final = text.rfind("<|channel|>final"), analysis = text.find(kAnalysis);
  const bool opened = analysis < final && (analysis == 0 || text.starts_with("<|start|>"));
  if (final == kNotFound && !opened) return std::nullopt;
  const std::size_t start = opened ? analysis + kAnalysis.size() : 0, message = text.find(kMessage, final);
  std::string_view thought = text.substr(start, final - start);
  thought = thought.substr(0, std::min(thought.rfind("<|end|>"), thought.rfind("<|start|>")));
  return Parted{thought, message == kNotFound ? "" : text.substr(message + kMessage.size())};
}

// The same, from a server that drops the control tokens and leaves the words between them.
std::optional<Parted> part_at_channel_names(std::string_view text) {
  constexpr std::string_view kAnalysis = "analysis", kFinal = "assistantfinal";
  const std::size_t final = text.rfind(kFinal), start = text.starts_with(kAnalysis) ? kAnalysis.size() : 0;
  if (final != kNotFound)
    return Parted{text.substr(start, final - start), text.substr(final + kFinal.size())};
  const bool is_glued = start > 0 && text.size() > start && text[start] >= 'A' && text[start] <= 'Z';
  return is_glued ? std::optional(Parted{text.substr(start)}) : std::nullopt;
}

}  // namespace

void move_reasoning_out(Reply& reply) {
  const std::string_view text = trim(reply.text);
  auto parted = part_at_tags(text, ascii_lower(text));
  if (!parted) parted = part_at_channels(text);
  if (!parted) parted = part_at_channel_names(text);
  const std::string_view answer = without_control_tokens(parted ? parted->answer : text);
  if (parted) reply.reasoning += trim(parted->thought);
  if (answer.size() < text.size()) reply.text = std::string(answer);
}

}  // namespace demur::models
