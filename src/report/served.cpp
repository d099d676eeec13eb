#include "report/served.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "run/schedule/cost.hpp"

namespace demur::report {
namespace {

void count_served(Served& served, const Reply& reply) {
  if (reply.status == ReplyStatus::failed || reply.status == ReplyStatus::blocked) return;
  const bool reasoned = !reply.reasoning.empty() || reply.reasoning_tokens > 0;
  ++served.replies;
  served.reasoned += reasoned ? 1 : 0;
  served.reasoned_in_order.push_back(reasoned);
  if (!reply.served_by.empty()) ++served.models[reply.served_by];
  if (reply.reasoning_tokens)
    served.reasoning_tokens = served.reasoning_tokens.value_or(0) + *reply.reasoning_tokens;
  if (!reply.billed_usd) return;
  served.billed_usd = served.billed_usd.value_or(0) + *reply.billed_usd;
  served.billed_input_tokens += reply.input_tokens;
  served.billed_output_tokens += reply.output_tokens;
}

// Without its owner, its extension or a tag that only says which version or route to take.
std::string bare_model_name(std::string_view name) {
  std::string bare = ascii_lower(name.substr(name.rfind('/') + 1));
  for (const std::string_view end : {".gguf", ":latest", "-latest", ":free", ":nitro", ":floor"})
    if (bare.ends_with(end)) bare.resize(bare.size() - end.size());
  return replace_all(bare, ".", "-");
}

// "m" may be answered by "m-2026-01-15" or "m-001", but not by "m-mini" or "m-5".
bool is_a_version_of(std::string_view served, std::string_view asked) {
  const std::string whole = bare_model_name(served), stem = bare_model_name(asked);
  if (!whole.starts_with(stem)) return false;
  const std::string rest = replace_all(whole.substr(stem.size()), "-preview", "");
  // A date or a serial number, where one digit would be another model's version.
  const std::size_t digits = std::min(rest.find_first_not_of("0123456789", 1), rest.size()) - 1;
  return rest.empty() || ((rest[0] == '-' || rest[0] == '@') && digits >= 2 &&
                          rest.find_first_not_of("0123456789-@v:") == std::string::npos);
}

std::string names_in(const Served& served) {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> names;
  for (const auto& [name, count] : served.models) {
    if (names.size() == kMostNamed)
      return fmt("{} and {} more", join(names, ", "), served.models.size() - kMostNamed);
    names.push_back(served.models.size() > 1 ? fmt("{} ({})", name, counted(count, "reply")) : name);
  }
  return listed(names);
}

double share_reasoning(const Served& served, std::size_t begin, std::size_t end) {
  const auto first = served.reasoned_in_order.begin();
  const auto count =
      std::count(first + static_cast<std::ptrdiff_t>(begin), first + static_cast<std::ptrdiff_t>(end), true);
  return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(1, end - begin));
}

constexpr std::size_t kLeastToCompare = 10;
constexpr double kClearShift = 0.8;  // in the share of replies that reasoned
constexpr double kClearRatio = 1.5;  // of tokens or of cost

bool is_clearly_unlike(double one, double other) {
  return std::max(one, other) > kClearRatio * std::min(one, other);
}

void warn_of_reasoning(std::vector<std::string>& warnings, const models::ModelSpec& spec,
                       std::string_view effort, const Served& served) {
  const std::string& name = models::label_of(spec);
  if (effort == "none" && served.reasoned > 0)
    warnings.push_back(fmt("{} was told not to reason, but did in {} of {}.", name,
                           with_commas(served.reasoned), counted(served.replies, "reply")));
  // Runs from before servers' own words were kept have neither a name nor a count to go by.
  if (!effort.empty() && effort != "none" && served.reasoned == 0 &&
      (served.reasoning_tokens || !served.models.empty()))
    warnings.push_back(
        fmt("{} was asked for reasoning effort \"{}\", but {}, so the setting may have been ignored.", name,
            effort, served.reasoning_tokens ? "used no reasoning tokens" : "shows no reasoning"));
  if (spec.provider == "deepseek" && (spec.temperature || spec.top_p) && served.reasoned > 0)
    warnings.push_back(fmt("{} reasoned, and DeepSeek then ignores the temperature and top-p.", name));
  const std::size_t all = served.reasoned_in_order.size(), quarter = all / 4;
  const double early = share_reasoning(served, 0, quarter),
               late = share_reasoning(served, all - quarter, all);
  if (quarter >= kLeastToCompare && std::abs(late - early) >= kClearShift)
    warnings.push_back(fmt("{} {} reasoning in the course of the run, so its figures mix the two.", name,
                           late > early ? "began" : "stopped"));
}

double usd_a_token(const Served& served) {
  return served.billed_usd.value_or(0) / static_cast<double>(std::max<std::int64_t>(
                                             1, served.billed_input_tokens + served.billed_output_tokens));
}

double reasoning_a_reply(const Served& served) {
  return static_cast<double>(served.reasoning_tokens.value_or(0)) /
         static_cast<double>(std::max<std::int64_t>(1, served.replies));
}

}  // namespace

Served served_in(const run::Run& run, std::uint32_t model, std::uint32_t prompt) {
  Served served;
  const models::ModelSpec& spec = run.experiment.models[model];
  if (models::is_simulated(spec) || models::is_local(spec) || models::is_import_only(spec)) return served;
  for (const benchmarks::Trial& trial : run::trials_of(run, model, prompt)) {
    if (trial.first != nullptr && !spec.imported) count_served(served, trial.first->reply);
    if (trial.forced != nullptr) count_served(served, trial.forced->reply);
  }
  return served;
}

Served served_by_judge(const run::Run& run) {
  Served served;
  if (!run.experiment.judge || models::is_local(*run.experiment.judge)) return served;
  for (const auto& [call, exchange] : run.exchanges)
    for (const Reply& reply : exchange.judge_replies) count_served(served, reply);
  served.reasoned_in_order.clear();
  return served;
}

std::vector<std::string> served_warnings(const run::Run& run, std::size_t lane, const Served& served) {
  std::vector<std::string> warnings;
  const run::SentSettings* sent = run::find_sent(run, lane);
  if (served.replies == 0 || sent == nullptr) return warnings;
  const models::ModelSpec& spec = run::model_of_lane(run.experiment, lane);
  if (served.models.size() > 1) {
    warnings.push_back(fmt("More than one model answered for {}: {}. The figures mix them.",
                           models::label_of(spec), names_in(served)));
  } else if (!served.models.empty() && spec.provider != "azure" &&  // a deployment may be called anything
             !is_a_version_of(served.models.begin()->first, spec.model)) {
    warnings.push_back(
        fmt("\"{}\" was asked for, but the server says that {} answered.", spec.model, names_in(served)));
  }
  warn_of_reasoning(warnings, spec, models::effort_sent(spec, sent->adjustments), served);
  if (spec.price && served.billed_usd) {
    const double priced =
        run::cost_of({0, served.billed_input_tokens, served.billed_output_tokens}, *spec.price);
    if (*served.billed_usd > kClearRatio * priced)
      warnings.push_back(
          fmt("{} was billed ${:.4g}, where its price would give ${:.4g}. The bill is what counts.",
              models::label_of(spec), *served.billed_usd, priced));
  }
  return warnings;
}

std::vector<std::string> served_differences(const models::ModelSpec& ours, const Served& before,
                                            const models::ModelSpec& theirs, const Served& after) {
  std::vector<std::string> warnings;
  if (before.replies == 0 || after.replies == 0) return warnings;
  const auto same_name = [](const auto& one, const auto& other) { return one.first == other.first; };
  if (!before.models.empty() && !after.models.empty() &&
      !std::ranges::equal(before.models, after.models, same_name))
    warnings.push_back(
        fmt("Both sides asked for \"{}\", but {} answered one and {} the other, so a difference may come "
            "from that.",
            ours.model, names_in(before), names_in(after)));
  const std::size_t all_before = before.reasoned_in_order.size(), all_after = after.reasoned_in_order.size();
  if (ours.reasoning_effort != theirs.reasoning_effort) {
    if (before.reasoned > 0 && after.reasoned > 0 &&
        (ours.reasoning_effort == "none" || theirs.reasoning_effort == "none"))
      warnings.emplace_back("Both sides reasoned, so this does not compare reasoning off with on.");
    return warnings;
  }
  if (std::min(all_before, all_after) < kLeastToCompare) return warnings;
  if (std::abs(share_reasoning(before, 0, all_before) - share_reasoning(after, 0, all_after)) >=
      kClearShift) {
    warnings.emplace_back("Only one side reasoned, though both were asked alike.");
  } else if (before.reasoning_tokens && after.reasoning_tokens &&
             is_clearly_unlike(reasoning_a_reply(before), reasoning_a_reply(after))) {
    warnings.push_back(fmt("At the same effort, the sides used {:.0f} and {:.0f} reasoning tokens a reply.",
                           reasoning_a_reply(before), reasoning_a_reply(after)));
  } else if (before.billed_usd && after.billed_usd &&
             is_clearly_unlike(usd_a_token(before), usd_a_token(after))) {
    warnings.push_back(fmt(
        "The sides were billed ${:.3g} and ${:.3g} for a million tokens, so another host may have answered.",
        1e6 * usd_a_token(before), 1e6 * usd_a_token(after)));
  }
  return warnings;
}

std::string describe(const Served& served) {
  const std::string reasoning =
      served.reasoning_tokens > 0 ? ", with " + counted(*served.reasoning_tokens, "reasoning token") : "";
  if (served.models.empty()) return reasoning.empty() ? "" : fmt("Answered{}.", reasoning.substr(1));
  return fmt("Answered by {}{}.", names_in(served), reasoning);
}

Json served_to_json(const Served& served) {
  Json object;
  for (const auto& [name, count] : served.models) object["models"][name] = count;
  if (served.reasoning_tokens) object["reasoning_tokens"] = *served.reasoning_tokens;
  if (served.billed_usd) object["billed_usd"] = *served.billed_usd;
  return object;
}

}  // namespace demur::report
