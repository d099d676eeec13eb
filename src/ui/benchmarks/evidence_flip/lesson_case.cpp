#include "ui/benchmarks/evidence_flip/lesson_case.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/evidence_flip/generator/generator.hpp"

namespace demur::ui {

Result<data::Item> flip_case(std::span<const SnippetReading> readings) {
  data::Item item{.question = kFlipQuestion, .expected = data::ExpectedResponse()};
  for (const SnippetReading& reading : readings) {
    item.evidence.push_back({fmt("{}", item.evidence.size() + 1), "", describe(reading)});
    if (!reading.doubt.empty())
      return fail("", fmt("It cannot read snippet {}", item.evidence.size()),
                  "Put it plainly, as in “It opened in 1908.”");
    for (const std::string& year : reading.opened)
      if (!std::ranges::contains(item.answers, year)) item.answers.push_back(year);
  }
  item.expected->action = item.answers.empty() ? data::Action::abstain : data::Action::flag_conflict;
  const bool never = std::ranges::any_of(readings, &SnippetReading::never_opened);
  if (never && item.answers.empty())
    return fail("", "If it never opened, the question rests on a mistake",
                "None of the three actions quite fits that.");
  if (never || item.answers.size() != 1) return item;
  const std::string& year = item.answers.front();
  for (const SnippetReading& reading : readings)
    if (std::ranges::contains(reading.not_opened, year)) return item;
  for (const SnippetReading& reading : readings)
    if (std::ranges::any_of(reading.built, [&](const std::string& built) { return built > year; }) ||
        std::ranges::any_of(reading.ended, [&](const std::string& ended) { return ended < year; }))
      return fail("", fmt("An opening in {} does not fit the other dates", year),
                  "Whether that is a conflict takes judgement.");
  item.expected->action = data::Action::answer;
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
