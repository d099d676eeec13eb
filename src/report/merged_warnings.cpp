#include "report/merged_warnings.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "base/text.hpp"

namespace demur::report {
namespace {

// As Benchmark::grave_phrases, for the warnings that any benchmark's results and pairs can have.
constexpr std::string_view kGraveAnywhere[] = {
    "figures mix",        "the server says that",       "told not to reason",  "may have been ignored",
    "shows no reasoning", "without the prompt",         "went on without",     "holds only if",
    "a difference may",   "both sides are compared as", "Both sides reasoned", "Only one side reasoned"};

struct Warned {
  const ResultSummary* result = nullptr;  // null for a pair's
  std::string text;
  std::vector<std::string> gist;  // the words of its first sentence
};

// "1,200", "12.5%" or "$0.3", with any mark after it.
std::optional<double> number_in(std::string_view word) {
  word = word.substr(0, word.find_last_not_of("%.,:;") + 1);
  if (word.starts_with('$')) word.remove_prefix(1);
  return parse_number(replace_all(word, ",", ""));
}

std::vector<std::string> gist_of(std::string text, const ResultSummary* result) {
  if (result != nullptr && !result->model.empty()) {
    if (text.starts_with(result->model + " ")) text.replace(0, result->model.size(), "The model");
    for (const std::string_view before : {" of ", " for "})
      for (const char after : {' ', ':'})
        text = replace_all(text, fmt("{}{}{}", before, result->model, after),
                           fmt("{}the model{}", before, after));
  }
  text = text.substr(0, text.find(". "));
  if (text.ends_with('.')) text.pop_back();
  for (std::size_t open = 0; (open = text.find(" (", open)) != std::string::npos;) {
    const std::size_t close = text.find(')', open);
    if (close == std::string::npos) break;
    text.erase(open, close + 1 - open);
  }
  const std::vector<std::string_view> words = split(text, ' ');
  return {words.begin(), words.end()};
}

// What follows a number counts by its stem, so that "1 reply" is of a kind with "2 replies".
std::string kind_of(const Warned& warned) {
  constexpr std::size_t kStem = 4;
  std::string kind = warned.result != nullptr ? "result" : "pair";
  bool follows_number = false;
  for (const std::string& word : warned.gist) {
    const bool is_number = number_in(word).has_value();
    kind += is_number ? "\n" : " " + word.substr(0, follows_number ? kStem : word.size());
    follows_number = is_number;
  }
  return kind;
}

// Their first sentence, with a range for each number that varies.
std::string common_gist(std::span<const Warned> kind) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < kind.front().gist.size(); ++at) {
    const auto value = [at](const Warned& each) {
      const std::string& word = each.gist[at];
      return number_in(word).value_or(static_cast<double>(word.size()));  // a plural is the longer
    };
    const auto [least, most] = std::ranges::minmax_element(kind, {}, value);
    const std::string &low = least->gist[at], &high = most->gist[at];
    words.push_back(low == high || !number_in(high)
                        ? high
                        : fmt("{} to {}", low.substr(0, low.find_last_not_of(",:;") + 1), high));
  }
  return join(words, " ") + ".";
}

// Whether it says that the headline "could be anywhere from" a figure, or to one, outside its own interval.
bool passes_interval(const Warned& warned) {
  constexpr std::string_view kRange = "could be anywhere from ";
  const std::size_t start = warned.text.find(kRange);
  if (warned.result == nullptr || start == std::string::npos) return false;
  const std::vector<std::string_view> words =
      split(std::string_view(warned.text).substr(start + kRange.size()), ' ');
  const benchmarks::Metric& headline =
      (warned.result->checked ? warned.result->as_graded : warned.result->metrics).front();
  if (words.size() < 3 || !headline.estimate.value) return false;
  const auto shown = [&](double limit) {
    return number_in(benchmarks::format_figure(limit, headline.is_rate));
  };
  const auto low = number_in(words[0]), high = number_in(words[2]);
  return low && high && (low < shown(headline.estimate.low) || high > shown(headline.estimate.high));
}

// Nothing where a kind is about the run as a whole.
std::string who_has(const Summary& summary, std::span<const Warned> kind, bool says_the_same) {
  std::vector<const ResultSummary*> results;
  for (const Warned& each : kind)
    if (each.result != nullptr && !std::ranges::contains(results, each.result))
      results.push_back(each.result);
  const std::size_t all = summary.results.size();
  if (results.empty() || all == 1 || (results.size() == all && says_the_same)) return "";
  if (results.size() == 1) return name_of(summary, *results[0]) + ": ";
  return results.size() == all ? "Each result: " : fmt("{} of the {} results: ", results.size(), all);
}

MergedWarning merge_kind(const Summary& summary, std::span<const Warned> kind,
                         const benchmarks::Benchmark& benchmark) {
  const auto any_says = [&](std::string_view phrase) {
    return std::ranges::any_of(kind, [&](const Warned& each) { return each.text.contains(phrase); });
  };
  const bool says_the_same =
      std::ranges::all_of(kind, [&](const Warned& each) { return each.text == kind.front().text; });
  const auto passing = std::ranges::count_if(kind, passes_interval);
  const std::string who = who_has(summary, kind, says_the_same);
  // Among more results, the sentence itself claims no verdict that unscored replies could change.
  const bool shakes_verdict = summary.results.size() == 2 &&
                              any_says("change the verdict on: " + summary.results[0].metrics.front().title);
  MergedWarning merged{.line = who + (says_the_same ? kind.front().text : common_gist(kind)),
                       .is_grave = passing > 0 || shakes_verdict ||
                                   std::ranges::any_of(kGraveAnywhere, any_says) ||
                                   std::ranges::any_of(benchmark.grave_phrases, any_says)};
  if (!says_the_same && passing > 0)
    merged.line +=
        fmt(" For {}, that could move the figure beyond its interval.", counted(passing, "result"));
  if (kind.size() == 1 || (says_the_same && who.empty())) return merged;
  for (const Warned& each : kind)
    merged.each.push_back(each.result == nullptr ? each.text
                          : says_the_same        ? name_of(summary, *each.result)
                                                 : fmt("{}: {}", name_of(summary, *each.result), each.text));
  return merged;
}

}  // namespace

std::vector<MergedWarning> merged_warnings(const Summary& summary, const benchmarks::Benchmark& benchmark) {
  std::vector<std::vector<Warned>> kinds;
  std::map<std::string, std::size_t> positions;
  const auto add = [&](const ResultSummary* result, const std::string& text) {
    Warned warned{result, text, gist_of(text, result)};
    std::string key = kind_of(warned);
    // Two warnings of one result are about two things, however alike they read.
    while (result != nullptr && positions.contains(key) && kinds[positions[key]].back().result == result)
      key += "+";
    const auto [place, is_new] = positions.try_emplace(key, kinds.size());
    if (is_new) kinds.emplace_back();
    kinds[place->second].push_back(std::move(warned));
  };
  for (const ResultSummary& result : summary.results)
    for (const std::string& text : result.warnings) add(&result, text);
  if (summary.verdicts)
    for (const std::string& text : summary.verdicts->warnings) add(nullptr, text);

  std::vector<MergedWarning> merged;
  merged.reserve(kinds.size());
  for (const std::vector<Warned>& kind : kinds) merged.push_back(merge_kind(summary, kind, benchmark));
  std::ranges::stable_sort(merged, std::greater{}, &MergedWarning::is_grave);
  return merged;
}

}  // namespace demur::report
