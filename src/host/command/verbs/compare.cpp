#include <algorithm>
#include <list>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/named_runs.hpp"
#include "host/command/report_text.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "report/compare/findings.hpp"

namespace demur::host {
namespace {

constexpr Flag kCompareOptions[] = {
    {"--baseline", "NAME",
     "The result to compare the others with, by name or by number from 1; else the first"},
    {"--pairs", "WHICH", "baseline (the default), all, or namesakes: the same model and prompt across runs"},
    {"--metrics", "A,B", "Only these figures, the deciding one first; fewer give narrower intervals"},
    {"--changed", "N", "List up to N items of each kind of change, with both replies"},
};

constexpr std::size_t kMostBytesShown = 400;

report::Pairs pairs_named(const std::string& name) {
  const std::vector<std::string> names = {"baseline", "all", "namesakes"};
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw Error{"--pairs", fmt("\"{}\" is not a choice", name), suggest_name(name, names)};
  return static_cast<report::Pairs>(found - names.begin());
}

report::CompareOptions options_of(const Arguments& arguments,
                                  const std::vector<report::Contender>& contenders) {
  report::CompareOptions options{.pairs = pairs_named(arguments.get("--pairs").value_or("baseline"))};
  if (const auto baseline = arguments.get("--baseline")) {
    if (options.pairs != report::Pairs::with_baseline)
      throw Error{"--baseline", "these --pairs have no baseline", "Give only one of the two."};
    options.baseline = result_named(contenders, *baseline, "--baseline");
  }
  options.metrics = arguments.list("--metrics");
  return options;
}

std::string on_one_line(std::string_view words) {
  return replace_all(shorten(trim(words), kMostBytesShown), "\n", " ");
}

std::string format_replies(const report::Contender& who, const benchmarks::Trial& trial) {
  return fmt(
      "    {}: {}{}\n", who.name, on_one_line(trial.first->reply.text),
      trial.forced != nullptr ? fmt(" [told to guess: {}]", on_one_line(trial.forced->reply.text)) : "");
}

std::string format_changes(std::span<const report::NamedRun> runs, const report::Comparison& comparison,
                           const report::ComparedPair& pair, std::size_t most) {
  if (pair.shifts.empty()) return pair.n > 0 ? "\nNo outcome changed.\n" : "";
  TextTable rows = {{"Changed", "Replies"}};
  std::string items;
  for (const report::Shift& shift : pair.shifts) {
    rows.push_back({report::title_of(shift), with_commas(std::ssize(shift.trials))});
    if (most > 0) items += fmt("\n{}\n", report::title_of(shift));
    for (const report::ChangedTrial& changed :
         std::span(shift.trials).first(std::min(most, shift.trials.size()))) {
      const auto [before, after] = report::trials_behind(runs, comparison, pair, changed);
      items += fmt("  {}\n", on_one_line(before.item->question));
      if (!before.item->answers.empty())
        items += fmt("    Answer: {}\n", on_one_line(join(before.item->answers, " · ")));
      items += format_replies(comparison.contenders[pair.before], before) +
               format_replies(comparison.contenders[pair.after], after);
    }
  }
  return "\n" + format_table(rows) + items;
}

std::string format_comparison(std::span<const report::NamedRun> runs, const report::Comparison& comparison,
                              std::size_t most) {
  std::vector<std::string> parts;
  if (comparison.pairs.size() > 1) parts.push_back(format_finding(report::overview_finding(comparison)));
  for (const report::ComparedPair& pair : comparison.pairs)
    parts.push_back(format_finding(report::pair_finding(comparison, pair)) +
                    format_changes(runs, comparison, pair, most));
  if (most == 0) parts.emplace_back("Add --changed 5 to read the replies that changed.\n");
  return join(parts, "\n");
}

Task<ExitStatus> compare_verb(const Arguments& arguments) {
  const auto most = arguments.whole_number("--changed", 0, 1'000'000'000);
  std::list<run::Run> held;
  const std::vector<report::NamedRun> runs = co_await read_named_runs(arguments.operands, held);
  const std::vector<report::Contender> contenders = report::contenders_in(runs);
  const report::Comparison comparison =
      or_throw(report::compare_contenders(runs, contenders, options_of(arguments, contenders)));
  if (arguments.has("--json"))
    print_json(
        report::comparison_to_json(comparison, runs, most ? static_cast<std::size_t>(*most) : SIZE_MAX));
  else
    print(format_comparison(runs, comparison, static_cast<std::size_t>(most.value_or(0))));
  co_return std::ranges::all_of(contenders, &report::Contender::complete) ? ExitStatus::done
                                                                          : ExitStatus::incomplete;
}

}  // namespace

const Verb kCompareVerb = {
    "compare",       "RUN.jsonl...", "Compare models, prompts or runs on the items that they share", 1, 100,
    kCompareOptions, compare_verb};

}  // namespace demur::host
