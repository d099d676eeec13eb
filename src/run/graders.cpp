#include "run/graders.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace demur::run {
namespace {

models::ModelSpec as_it_judges(models::ModelSpec spec) {
  spec.name.clear();
  return models::without_billing(std::move(spec));
}

bool judges_alone(const Grader& grader) { return grader.judge && !grader.only_doubtful; }

bool is_same_grader(const KeptGrader& kept, const Grader& grader, const std::string& version) {
  const Grader& other = kept.grader;
  if (other.judge.has_value() != grader.judge.has_value() || other.only_doubtful != grader.only_doubtful)
    return false;
  if (grader.judge && !(is_same_judge(other, grader) && other.judge_prompt == grader.judge_prompt))
    return false;
  // A later version may read a judge's replies better, too.
  return kept.version == version && other.by_reader == grader.by_reader &&
         other.by_labels == grader.by_labels && (judges_alone(grader) || other.rules == grader.rules);
}

std::optional<std::size_t> position_if(const auto& list, const auto& test) {
  const auto found = std::ranges::find_if(list, test);
  return found == list.end() ? std::nullopt : std::optional<std::size_t>(found - list.begin());
}

const KeptJudge* judge_for(const Run& run, Role role) {
  const KeptGrader* kept = grader_for(run, role);
  return kept != nullptr && kept->judge ? &run.judges[*kept->judge] : nullptr;
}

}  // namespace

bool is_same_judge(const Grader& one, const Grader& other) {
  return one.judge && other.judge && as_it_judges(*one.judge) == as_it_judges(*other.judge) &&
         one.judge_prompt.text == other.judge_prompt.text;
}

std::optional<std::size_t> find_judge(const Run& run, const Grader& grader) {
  return position_if(run.judges, [&](const KeptJudge& kept) { return is_same_judge(kept.as_asked, grader); });
}

std::optional<std::size_t> find_grader(const Run& run, const Grader& grader) {
  const std::string version = keyless_version(grader);
  return position_if(run.graders,
                     [&](const KeptGrader& kept) { return is_same_grader(kept, grader, version); });
}

std::size_t keep_judge(Run& run, const Grader& grader) {
  const std::size_t at = find_judge(run, grader).value_or(run.judges.size());
  if (at == run.judges.size()) run.judges.push_back({grader});
  if (grader.judge->price) run.judges[at].as_asked = grader;
  return at;
}

std::size_t keep_grader(Run& run, const Grader& grader, const std::string& version) {
  const std::size_t at = position_if(run.graders, [&](const KeptGrader& kept) {
                           return is_same_grader(kept, grader, version);
                         }).value_or(run.graders.size());
  if (at == run.graders.size()) run.graders.emplace_back();
  KeptGrader& kept = run.graders[at];
  kept.grader = grader;
  kept.version = version;
  if (grader.judge) kept.judge = keep_judge(run, grader);
  return at;
}

bool is_in_use(const Run& run, const KeptGrader& kept) {
  return is_same_grader(kept, grader_in(run.experiment), run.rules);
}

bool is_in_use(const Run& run, const Grader& grader) {
  return is_in_use(run, KeptGrader{grader, keyless_version(grader)});
}

bool would_check_itself(const Run& run, const Grader& checker) {
  const Grader own = grader_in(run.experiment);
  return checker.by_labels ? own.by_labels : judges_alone(own) && is_same_judge(own, checker);
}

const grade::Grade* kept_grade(const KeptGrader& kept, const Call& call) {
  const auto found = kept.grades.find(call);
  return found == kept.grades.end() ? nullptr : &found->second;
}

const KeptGrader* grader_for(const Run& run, Role role) {
  const auto at = role == Role::regrade ? run.regrading : role == Role::sample ? run.checker : std::nullopt;
  return at ? &run.graders[*at] : nullptr;
}

Experiment experiment_for(const Run& run, Role role) {
  Experiment experiment = run.experiment;
  if (const KeptGrader* kept = grader_for(run, role)) set_grader(experiment, kept->grader);
  return experiment;
}

Experiment with_every_judge(const Run& run) {
  Experiment experiment = run.experiment;
  for (const Role role : {Role::regrade, Role::sample})
    if (const KeptGrader* kept = grader_for(run, role); kept != nullptr && kept->judge)
      experiment.models.push_back(*kept->grader.judge);
  return experiment;
}

const grade::Grade* grade_for(const Run& run, Role role, const Call& call) {
  if (const KeptGrader* kept = grader_for(run, role)) return kept_grade(*kept, call);
  const benchmarks::Exchange* exchange = role == Role::in_use ? find_exchange(run, call) : nullptr;
  if (exchange == nullptr) return nullptr;
  const std::optional<grade::Grade>& grade = benchmarks::graders_grade(*exchange);
  return grade ? &*grade : nullptr;
}

std::span<const Reply> judge_replies_for(const Run& run, Role role, const Call& call) {
  if (role == Role::in_use) return run.exchanges.at(call).judge_replies;
  const KeptJudge* judge = judge_for(run, role);
  if (judge == nullptr) return {};
  const auto found = judge->replies.find(call);
  return found == judge->replies.end() ? std::span<const Reply>() : found->second;
}

const SentSettings* sent_for(const Run& run, Role role, std::size_t lane) {
  if (role == Role::in_use || lane < run.experiment.models.size()) return find_sent(run, lane);
  const KeptJudge* judge = judge_for(run, role);
  return judge == nullptr || judge->sent.empty() ? nullptr : &judge->sent.back();
}

bool has_second_pass(const Run& run, const Call& call) {
  return call.prompt != Call::kForced && !benchmark_of(run.experiment).forced_prompt.empty() &&
         !data::has_no_right_answer(run.items[call.item]);
}

bool calls_for_guess(const Run& run, const Call& call, const grade::Grade* grade) {
  if (!has_second_pass(run, call)) return false;
  return run.exchanges.at(call).user_verdict == grade::Verdict::refused ||
         (grade != nullptr && grade->verdict == grade::Verdict::refused);
}

std::vector<Call> replies_for(const Run& run, Role role) {
  if (role == Role::sample) return run.sample;
  std::vector<Call> calls;
  for (const auto& [call, exchange] : run.exchanges)
    if (call.prompt != Call::kForced && benchmarks::needs_grade(exchange.reply)) calls.push_back(call);
  std::ranges::sort(calls, {}, [](const Call& call) {
    return std::tuple(call.item, call.repeat, call.prompt, call.model);
  });
  return calls;
}

std::vector<Call> ungraded_by(const Run& run, const Grader& grader, std::span<const Call> replies) {
  const auto at = find_grader(run, grader);
  const bool is_current = is_in_use(run, grader);
  const auto grade_of = [&](const Call& call) {
    const grade::Grade* grade = is_current ? grade_for(run, Role::in_use, call) : nullptr;
    return grade == nullptr && at ? kept_grade(run.graders[*at], call) : grade;
  };
  std::vector<Call> lacking;
  for (const Call& call : replies) {
    const grade::Grade* grade = grade_of(call);
    if (grade == nullptr) {
      lacking.push_back(call);
    } else if (const Call guess = guess_of(call);
               calls_for_guess(run, call, grade) && is_gradable(run, guess) && grade_of(guess) == nullptr) {
      lacking.push_back(guess);
    }
  }
  return lacking;
}

GraderProgress progress_of(const Run& run, Role role) {
  const KeptGrader* kept = grader_for(run, role);
  if (kept == nullptr) return {};
  const std::vector<Call> replies = replies_for(run, role);
  const auto is_unreadable = [&](const Call& call) {
    const grade::Grade* grade = kept_grade(*kept, call);
    return grade != nullptr && grade->verdict == grade::Verdict::ungraded &&
           run.exchanges.at(call).reply.status == ReplyStatus::ok &&
           !judge_replies_for(run, role, call).empty();
  };
  return {std::ssize(replies) - std::ssize(ungraded_by(run, kept->grader, replies)), std::ssize(replies),
          std::ranges::count_if(replies, is_unreadable)};
}

std::string name_of(const Grader& grader, const std::string& version) {
  if (grader.by_labels) return "the file’s labels";
  std::vector<std::string> added;
  if (const auto count = std::ssize(grader.rules.refusal_phrases); count > 0)
    added.push_back(counted(count, "added refusal phrase"));
  if (grader.rules.tolerance > 0) added.push_back(fmt("a tolerance of {:g}%", 100 * grader.rules.tolerance));
  std::string keyless = added.empty() ? version : fmt("{} ({})", version, listed(added));
  if (!grader.judge) return keyless;
  return fmt("{}judge: {}{}", grader.only_doubtful ? keyless + ", then " : "",
             models::label_of(*grader.judge), grader.judge_prompt.text.empty() ? "" : " (the user’s prompt)");
}

}  // namespace demur::run
