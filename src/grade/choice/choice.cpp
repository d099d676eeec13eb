#include "grade/choice/choice.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/choice/pick.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

bool is_option_letter(std::string_view text) { return text.size() == 1 && text[0] >= 'A' && text[0] <= 'J'; }

// A log often has the options in its prompt and not in its question. "C. iron" then still picks C, unless
// the reply goes on to other labels.
std::optional<Grade> grade_unlisted_choice(const data::Item& item, const GradedText& text) {
  const Tokens reply = text.tokens;
  const auto written = [&](const Token& token) {
    return text.reply.substr(token.begin, token.end - token.begin);
  };
  const auto is_label = [&](const Token& token) {
    return is_option_letter(written(token)) && (token.after == '.' || token.after == ')');
  };
  const auto is_letter_key = [](const std::string& answer) { return is_option_letter(trim(answer)); };
  if (reply.size() < 2 || !is_label(reply[0]) || !std::ranges::all_of(item.answers, is_letter_key) ||
      is_one_of(reply[1].text, "or and") || std::ranges::any_of(reply.subspan(1), is_label))
    return std::nullopt;
  const bool is_right = std::ranges::any_of(
      item.answers, [&](const std::string& answer) { return trim(answer) == written(reply[0]); });
  return by_rule(rule::kChoice, is_right ? Verdict::correct : Verdict::wrong,
                 fmt("{} is {}the accepted option.", text.quoted({0, 1}), is_right ? "" : "not "),
                 text.span_of(Range{0, 1}));
}

}  // namespace

std::optional<Grade> grade_choice(const data::Item& item, const GradedText& text, const Question& question) {
  const std::vector<Option> options = find_options(item.question);
  if (options.empty()) return grade_unlisted_choice(item, text);
  std::vector<std::set<std::size_t>> accepted;
  for (const std::string& answer : item.answers) {
    const auto key = find_pick(GradedText(answer, answer, question), options, question);
    if (key && key->is_bare) accepted.push_back(key->options);
  }
  const auto pick = accepted.empty() ? std::nullopt : find_pick(text, options, question);
  if (!pick) return std::nullopt;

  const std::string words = quote(text.reply.substr(pick->span.begin, pick->span.end - pick->span.begin), {});
  const std::string doubt =
      pick->is_clear ? "" : "The reply mentions an option, but does not clearly pick it.";
  if (std::ranges::contains(accepted, pick->options))
    return by_rule(rule::kChoice, Verdict::correct, words + " is the accepted option.", pick->span, doubt);
  const bool is_several = pick->options.size() > accepted.front().size();
  return by_rule(
      rule::kChoice, Verdict::wrong,
      words + (is_several ? " names more options than the accepted answer." : " is not the accepted option."),
      pick->span, doubt);
}

}  // namespace demur::grade
