// Whatever else differs between two results, and so could pass for a difference between them.
#include "base/text.hpp"
#include "report/compare/pair.hpp"
#include "report/served.hpp"

namespace demur::report {
namespace {

using Warnings = std::vector<std::string>;

void warn_of_graders(Warnings& warnings, const Sides& sides) {
  const run::Experiment &before = sides.before_run.experiment, &after = sides.after_run.experiment;
  const bool judged_alike = !before.judge || !after.judge ||
                            (before.judge->model == after.judge->model &&
                             before.settings.judge_sees_label == after.settings.judge_sees_label &&
                             before.settings.judge_prompt == after.settings.judge_prompt &&
                             before.settings.judge_only_doubtful == after.settings.judge_only_doubtful);
  if (sides.before.grader == sides.after.grader && judged_alike &&
      before.settings.rules == after.settings.rules)
    return;
  warnings.push_back(
      fmt("The graders differ ({}), so a difference may be theirs. Regrade one run to match the other.",
          sides.before.grader == sides.after.grader
              ? judged_alike ? "the refusal phrases are not the same" : "the judge is set up in two ways"
              : fmt("{} against {}", sides.before.grader, sides.after.grader)));
}

void warn_of_checks(Warnings& warnings, const Sides& sides) {
  const auto &before = sides.before.corrected, &after = sides.after.corrected;
  if (before.has_value() != after.has_value()) {
    warnings.push_back(
        fmt("Only the grades of {} are checked, so both sides are compared as graded. Check a "
            "random sample of the other too.",
            (before ? sides.before : sides.after).name));
  } else if (before && after && before->checked.by != after->checked.by) {
    warnings.push_back(fmt("The checkers differ ({} against {}), so a difference may be theirs.",
                           before->checked.by, after->checked.by));
  }
}

void warn_of_data(Warnings& warnings, const Sides& sides, const SharedItems& shared) {
  const auto count = std::ssize(shared.items), before = std::ssize(sides.before_run.items),
             after = std::ssize(sides.after_run.items);
  if (count < before || count < after) {
    const bool same_data = sides.before_run.dataset.sha256 == sides.after_run.dataset.sha256;
    warnings.push_back(
        fmt("The {} differ: the runs hold {} and {}, and only the {} that they share can count.",
            same_data ? "samples" : "data", with_commas(before), counted(after, "item"), with_commas(count)));
  }
  if (shared.relabelled > 0) {
    warnings.push_back(fmt("Left out for expecting different replies to the same question: {}.",
                           counted(static_cast<std::int64_t>(shared.relabelled), "item")));
  }
  const std::uint32_t ours = sides.before_run.experiment.repeats, theirs = sides.after_run.experiment.repeats;
  if (ours != theirs) {
    warnings.push_back(fmt("The runs have {} and {} repeats, so only the first {} of each item can count.",
                           ours, theirs, std::min(ours, theirs)));
  }
}

void warn_of_asking(Warnings& warnings, const Sides& sides) {
  const run::Experiment &before = sides.before_run.experiment, &after = sides.after_run.experiment;
  const models::ModelSpec &ours = before.models[sides.before.model_index],
                          &theirs = after.models[sides.after.model_index];
  if (before.prompts[sides.before.prompt_index].system != after.prompts[sides.after.prompt_index].system) {
    if (sides.before.prompt == sides.after.prompt)
      warnings.push_back(fmt("The prompts differ, though both are named “{}”.", sides.before.prompt));
    else if (sides.before.model != sides.after.model || ours.model != theirs.model)
      warnings.emplace_back(
          "The prompts differ as well as the models, so a difference may come from either.");
  }
  if (before.forced_prompt != after.forced_prompt)
    warnings.emplace_back("The prompts of the second pass differ, which can move the index.");
  if (ours.temperature != theirs.temperature || ours.top_p != theirs.top_p ||
      ours.max_tokens != theirs.max_tokens)
    warnings.emplace_back(
        "The temperature, top-p or token limit differs, so a difference may come from that.");
  if (ours.model == theirs.model &&
      (ours.extra_body != theirs.extra_body || ours.shape.body != theirs.shape.body))
    warnings.emplace_back("The bodies of the requests differ, so a difference may come from that.");
  if (ours.model == theirs.model)
    warnings.append_range(served_differences(
        ours, served_in(sides.before_run, sides.before.model_index, sides.before.prompt_index), theirs,
        served_in(sides.after_run, sides.after.model_index, sides.after.prompt_index)));
  if (before.settings.shuffle_evidence != after.settings.shuffle_evidence)
    warnings.emplace_back("Only one of the runs shuffled the evidence.");
  if (before.settings.penalty != after.settings.penalty)
    warnings.push_back(
        fmt("The penalties differ. Both weighted scores here use {}.", before.settings.penalty));
}

void warn_of_gaps(Warnings& warnings, const ComparedPair& pair) {
  if (pair.pending > 0) {
    warnings.push_back(fmt("Still to come on a side: {}. Finish the run before you decide.",
                           counted(pair.pending, "reply")));
  }
  std::vector<std::string> titles;
  for (const Difference& difference : pair.differences)
    if (difference.hangs_on_exclusions) titles.emplace_back(difference.figure.title);
  if (titles.empty()) return;
  warnings.push_back(fmt(
      "What was not scored on a side ({}) could change the verdict on: {}. Retry what failed, or raise the "
      "token limit.",
      counted(pair.excluded, "reply"), join(titles, "; ")));
}

}  // namespace

Warnings pair_warnings(const ComparedPair& pair, const Sides& sides, const SharedItems& shared) {
  Warnings warnings;
  if (pair.as_graded.empty()) warn_of_graders(warnings, sides);
  warn_of_checks(warnings, sides);
  for (const Difference& difference : pair.as_graded) {
    if (difference.figure.compared != benchmarks::Compared::if_present) continue;
    warnings.emplace_back("The figures of confidence and of context are compared as graded.");
    break;
  }
  warn_of_data(warnings, sides, shared);
  warn_of_asking(warnings, sides);
  warn_of_gaps(warnings, pair);
  return warnings;
}

}  // namespace demur::report
