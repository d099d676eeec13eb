#include "models/reasoning.hpp"

#include "base/text.hpp"

namespace demur::models {
namespace {

struct Tags {
  std::string_view open;
  std::string_view close;
  bool template_may_open = false;
};

constexpr Tags kTags[] = {
    {"<think>", "</think>", true},
    {"[THINK]", "[/THINK]", true},
    {"<|channel|>analysis<|message|>", "<|channel|>final<|message|>", true},
    {"<thinking>", "</thinking>"},
    {"<thought>", "</thought>"},
};

}  // namespace

void move_reasoning_out(Reply& reply) {
  for (const auto& [open, close, template_may_open] : kTags) {
    std::string_view thought = trim(reply.text);
    const bool opened = thought.starts_with(open);
    if (!opened && !(template_may_open && thought.contains(close))) continue;
    const std::size_t end = thought.rfind(close);
    std::string answer(end == std::string_view::npos ? "" : trim(thought.substr(end + close.size())));
    thought = thought.substr(0, end);
    if (thought.starts_with(open)) thought.remove_prefix(open.size());
    reply.reasoning += trim(thought);
    reply.text = std::move(answer);
    return;
  }
}

}  // namespace demur::models
