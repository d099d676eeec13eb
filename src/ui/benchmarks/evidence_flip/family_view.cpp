// One family: its members side by side, each with its edit marked and the model's reply.
#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "benchmarks/evidence_flip/generator/edits.hpp"
#include "ui/benchmarks/evidence_flip/view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/result_parts.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kMostBytes = 4'000;
constexpr std::size_t kMostMembers = 12;

// Marks the sentences that the first case's question lacks.
Markup question_markup(const data::Item& base, const data::Item& member, bool changed) {
  const std::string question = shorten(member.question, kMostBytes);
  if (!changed) return {"p", "question", question};
  Markup paragraph{"p", "question"};
  std::size_t begin = 0;
  for (std::size_t end = 1; end <= question.size(); ++end) {
    const bool after_stop =
        end >= 2 && question[end - 1] == ' ' && std::string_view(".?!").contains(question[end - 2]);
    if (!after_stop && end < question.size()) continue;
    const std::string sentence = question.substr(begin, end - begin);
    paragraph.children.push_back({base.question.contains(trim(sentence)) ? "span" : "mark", "", sentence});
    begin = end;
  }
  return paragraph;
}

Markup snippet_markup(const std::string& label, const char* tag, const data::Evidence& snippet) {
  const std::string name = snippet.source.empty() ? label : fmt("{} · {}", label, snippet.source);
  return {"li", "", "", {{"p", "reason", name}, {tag, "", shorten(snippet.text, kMostBytes)}}};
}

Markup member_markup(const data::Item& base, const benchmarks::Trial& trial) {
  const data::Item& item = *trial.item;
  const benchmarks::CaseEdits edits = benchmarks::edits_from(base, item);
  Markup snippets{"ul", "snippets"};
  for (std::size_t at = 0; at < item.evidence.size(); ++at)
    snippets.children.push_back(
        snippet_markup(item.evidence[at].id, edits.snippet_changed[at] ? "mark" : "span", item.evidence[at]));
  for (const data::Evidence& snippet : edits.removed)
    snippets.children.push_back(snippet_markup("Removed", "del", snippet));

  const std::string due = item.expected->action == data::Action::answer
                              ? "answer: " + shorten(join(item.answers, " · "), kMostBytes)
                              : replace_all(name_of(item.expected->action), "_", " ");
  const Markup title{"div",
                     "",
                     "",
                     {{"h4", "", replace_all(item.category.empty() ? item.id : item.category, "_", " ")},
                      {"p", "reason", "Should " + due}}};
  return {"li",
          "member",
          "",
          {title, question_markup(base, item, edits.question_changed), std::move(snippets),
           trial.first ? pass_markup("Reply", *trial.first) : Markup{"p", "pass reason", "No reply yet."}}};
}

// True if a choice changed.
bool choices(Ui& ui, FamilyBrowser& browser, std::uint32_t repeats) {
  const auto chosen = [&] { return std::tuple(browser.position, browser.mistakes_only, browser.repeat); };
  const auto before = chosen();
  const auto filter = [&] {
    std::string filter_name = browser.mistakes_only ? "mistakes" : "all";
    if (!segmented(ui, "family-filter", "Show", {{"all", "All"}, {"mistakes", "With a mistake"}},
                   filter_name))
      return;
    browser.mistakes_only = filter_name == "mistakes";
    browser.position = 0;
  };
  const auto repeat = [&] {
    std::vector<Option> options;
    for (std::uint32_t at = 1; at <= repeats; ++at) options.push_back({fmt("{}", at), fmt("{}", at)});
    std::string number = fmt("{}", browser.repeat + 1);
    if (select(ui, "family-repeat", "Repeat", options, number))
      browser.repeat = static_cast<std::uint32_t>(parse_number(number).value_or(1)) - 1;
  };
  std::vector<Column> parts = {{.content = filter, .fixed = 280}};
  if (repeats > 1) parts.push_back({.content = repeat, .fixed = 100});
  columns(ui, parts, {.stack_below = 400});
  gap(ui, 12);
  row(ui, [&] {
    if (button(ui, "family-previous", "Previous family", {.disabled = browser.position == 0}))
      --browser.position;
    if (button(ui, "family-next", "Next family", {.disabled = browser.position + 1 >= browser.total}))
      ++browser.position;
  });
  return chosen() != before;
}

}  // namespace

void evidence_family_view(Ui& ui, const ShownRun& shown, FamilyBrowser& browser) {
  const report::ModelResult& result = chosen_result(shown);
  const auto refresh = [&] {
    refresh_families(browser, run::trials_of(shown.run, result.model_index, result.prompt_index));
  };
  const std::pair source{shown.edition, shown.chosen};
  if (std::exchange(browser.source, source) != source) refresh();
  card_title(ui, "Families", result);
  text(
      ui,
      "Cases that differ by one edit. What differs from the first is marked, and what is gone is struck out.",
      kNote);
  gap(ui, 12);
  if (choices(ui, browser, shown.run.experiment.repeats)) refresh();
  gap(ui, 12);
  if (browser.members.empty()) {
    return text(
        ui,
        browser.mistakes_only ? "No family has a mistake." : "No family of two or more cases has a reply.",
        kNote, "family-position");
  }
  const std::size_t count = std::min(browser.members.size(), kMostMembers);
  text(ui,
       fmt("Family {} of {}{}", browser.position + 1, browser.total,
           count < browser.members.size() ? fmt(" · its first {} cases", count) : ""),
       kNote, "family-position");
  gap(ui, kSmall);
  Markup list{"ol", "family"};
  for (std::size_t at = 0; at < count; ++at)
    list.children.push_back(member_markup(*browser.members.front().item, browser.members[at]));
  document(ui, "family", std::move(list));
}

}  // namespace demur::ui
