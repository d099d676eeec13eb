#include "base/control_tokens.hpp"

#include <algorithm>
#include <cstddef>

#include "base/text.hpp"

namespace demur {
namespace {

constexpr std::size_t kLongestControlToken = 40;

// What follows one of these is another turn, which the model made up.
constexpr std::string_view kTurnEnds[] = {
    "<|im_end|>",    "<|eot_id|>", "<|eot|>",    "<|endoftext|>",         "<|end_of_text|>",       "<|end|>",
    "<end_of_turn>", "<turn|>",    "<|return|>", "<|END_OF_TURN_TOKEN|>", "<｜end▁of▁sentence｜>", "</s><s>"};

bool is_control_token(std::string_view text) {
  constexpr std::string_view kPlain[] = {"<s>",   "</s>",          "<bos>",  "<eos>",
                                         "<pad>", "<end_of_turn>", "<turn|>"};
  if (text.size() > kLongestControlToken || text.contains(' ')) return false;
  const auto is_between = [&](std::string_view open, std::string_view close) {
    return text.size() > open.size() + close.size() && text.starts_with(open) && text.ends_with(close);
  };
  return is_between("<|", "|>") || is_between("<｜", "｜>") || std::ranges::contains(kPlain, text);
}

}  // namespace

std::string_view without_control_tokens(std::string_view text) {
  for (text = trim(text); text.starts_with('<');) {
    const std::string_view token = text.substr(0, text.find('>') + 1);
    if (!is_control_token(token) || std::ranges::contains(kTurnEnds, token)) break;
    text = trim(text.substr(token.size()));
  }
  for (const std::string_view end : kTurnEnds) text = text.substr(0, text.find(end));
  for (text = trim(text); text.ends_with('>');) {
    const std::size_t start = text.rfind('<');
    if (start == std::string_view::npos || !is_control_token(text.substr(start))) break;
    text = trim(text.substr(0, start));
  }
  return text;
}

}  // namespace demur
