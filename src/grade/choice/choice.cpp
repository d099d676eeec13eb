#include "grade/choice/choice.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/choice/pick.hpp"

namespace demur::grade {

std::optional<Grade> grade_choice(const data::Item& item, const GradedText& text, const Question& question) {
  const std::vector<Option> options = find_options(item.question);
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
