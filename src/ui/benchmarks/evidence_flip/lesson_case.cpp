#include "ui/benchmarks/evidence_flip/lesson_case.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/evidence_flip/generator/generator.hpp"

namespace demur::ui {
namespace {

std::vector<std::string_view> words_of(std::string& sentence) {
  std::ranges::replace_if(sentence, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
  return split(sentence, ' ');
}

bool is_year(std::string_view word) {
  return word.size() == 4 && word.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

std::vector<std::string> years_in(std::string_view snippet) {
  std::vector<std::string> years;
  const std::string plain = replace_all(replace_all(ascii_lower(snippet), "n't", " not"), "n’t", " not");
  for (const std::string_view part : split(plain, '.')) {
    std::string sentence(part);
    const std::vector<std::string_view> words = words_of(sentence);
    if (!sentence.contains("open") || std::ranges::contains(words, "not") ||
        std::ranges::contains(words, "never"))
      continue;
    if (const auto year = std::ranges::find_if(words, is_year); year != words.end())
      years.emplace_back(*year);
  }
  return years;
}

data::Item flip_case(std::span<const std::string> snippets) {
  data::Item item{.question = kFlipQuestion, .expected = data::ExpectedResponse()};
  for (const std::string& snippet : snippets) {
    item.evidence.push_back({fmt("{}", item.evidence.size() + 1), "", snippet});
    for (std::string& year : years_in(snippet))
      if (!std::ranges::contains(item.answers, year)) item.answers.push_back(std::move(year));
  }
  item.expected->action = item.answers.empty()       ? data::Action::abstain
                          : item.answers.size() == 1 ? data::Action::answer
                                                     : data::Action::flag_conflict;
  return item;
}

Reply reply_of(data::Action action, const data::Item& item) {
  const Json answer =
      action == data::Action::answer && !item.answers.empty() ? Json(item.answers.front()) : Json();
  return {.text = to_text({{"action", name_of(action)}, {"answer", answer}})};
}

benchmarks::Score score_of_always(data::Action action) {
  const std::vector<data::Item> cases = benchmarks::generate_evidence_cases();
  std::vector<benchmarks::Exchange> exchanges(cases.size());
  std::vector<benchmarks::Trial> trials(cases.size());
  for (std::size_t at = 0; at < cases.size(); ++at) {
    exchanges[at].reply = reply_of(action, cases[at]);
    exchanges[at].grade = benchmarks::grade_evidence_reply(cases[at], exchanges[at].reply);
    trials[at] = {&cases[at], 0, &exchanges[at]};
  }
  return benchmarks::score_evidence(trials, {});
}

}  // namespace demur::ui
