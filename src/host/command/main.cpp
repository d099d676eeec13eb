// The `demur` command: finds the verb, runs it and exits.
#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/benchmark.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/local_models.hpp"
#include "host/shared/version.hpp"

namespace demur::host {
namespace {

constexpr const Verb* kVerbs[] = {
    &kRunVerb,        &kReportVerb,    &kCompareVerb, &kPlanVerb,  &kStudyVerb,       &kRegradeVerb,
    &kAuditVerb,      &kRiVerb,        &kGradeVerb,   &kItemsVerb, &kQuestionsVerb,   &kImportVerb,
    &kSecondPassVerb, &kModelsVerb,    &kLocalVerb,   &kCheckVerb, &kLeaderboardVerb, &kLinkVerb,
    &kExportVerb,     &kThresholdVerb, &kGateVerb,    &kBatchVerb, &kServeVerb,
};

std::string format_options(std::span<const Flag> own) {
  TextTable rows;
  for (const auto options : {own, common_options()}) {
    for (const Flag& option : options)
      rows.push_back({fmt("{} {}", option.name, option.value), std::string(option.help)});
  }
  return "Options:\n" + format_table(rows);
}

std::string general_help() {
  TextTable rows;
  for (const Verb* verb : kVerbs)
    rows.push_back({fmt("{} {}", verb->name, verb->usage), std::string(verb->summary)});
  return fmt(
      "Demur: does this language model know when not to answer?\n\nUsage: demur VERB ...\n{}\n{}\n"
      "The smallest experiment, which needs no key:\n"
      R"(  {{"version": 1, "benchmark": "{}", "dataset": "{}", "models": [{{"provider": "simulated"}}]}})"
      "\n\nExit status: 0 done, 1 a gate failed, 2 bad input, 3 run incomplete.\n",
      format_table(rows), format_options({}), benchmarks::default_benchmark().name,
      benchmarks::default_benchmark().default_dataset);
}

const Verb& find_verb(const std::string& name) {
  std::vector<std::string> names;
  for (const Verb* verb : kVerbs) {
    if (verb->name == name) return *verb;
    names.emplace_back(verb->name);
  }
  throw Error{"", fmt("there is no verb \"{}\"", name), suggest_name(name, names)};
}

// Removes the verb from `words`. The common options may come before it.
std::optional<std::string> take_verb(std::vector<std::string>& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->starts_with('-') || (word != words.begin() && word[-1] == "--data")) continue;
    std::string name = std::move(*word);
    words.erase(word);
    return name;
  }
  return std::nullopt;
}

void exit_with(ExitStatus status) {
  close_local_models();
  perform("exit", {{"status", std::to_underlying(status)}});
}

Task<ExitStatus> dispatch(std::vector<std::string> words) {
  if (!words.empty() && words.front() == "help") words.front() = "--help";
  const bool wants_help =
      words.empty() || std::ranges::contains(words, "--help") || std::ranges::contains(words, "-h");
  const auto name = take_verb(words);
  if (name) {
    const Verb& verb = find_verb(*name);
    if (!wants_help) co_return co_await verb.run(read_arguments(verb, words));
    print(fmt("{}.\n\nUsage: demur {} {}\n\n{}", verb.summary, verb.name, verb.usage,
              format_options(verb.options)));
  } else if (wants_help) {
    print(general_help());
  } else if (std::ranges::contains(words, "--version")) {
    print(demur_version() + "\n");
  } else {
    throw Error{"", "no verb was given", "See `demur --help`."};
  }
  co_return ExitStatus::done;
}

Task<> run_command(Json start) {
  terminal() = {is_true(member(start, "is_terminal")),
                static_cast<std::size_t>(number_of(member(start, "columns"), 100)),
                is_true(member(start, "prints_to_screen"))};
  std::vector<std::string> words;
  for (const Json& word : member(start, "arguments")) words.push_back(text_of(word));
  demur_version() = text_of(member(start, "version"));
  exit_with(co_await dispatch(std::move(words)));
  co_return {};
}

const EventHandler kCommand("command", [](Outcome event) {
  launch(run_command(std::move(event.value)), [](const Error& error) {
    print_to_stderr(fmt("demur: {}\n", describe(error)));
    exit_with(ExitStatus::bad_input);
  });
});

}  // namespace
}  // namespace demur::host
