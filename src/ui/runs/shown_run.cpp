#include "ui/runs/shown_run.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "models/simulated.hpp"
#include "run/graders.hpp"
#include "run/schedule/interim_analysis.hpp"
#include "run/schedule/simulation.hpp"
#include "run/trial_at.hpp"
#include "ui/runs/past_run.hpp"

namespace demur::ui {
namespace {

// Scores ever longer beginnings of the sample. So the trace depends on the records alone, not on the
// order or speed of the replies, and a run opened from its file shows the same one.
void extend_trace(Trace& trace, const run::Experiment& experiment,
                  std::span<const benchmarks::Trial> trials) {
  constexpr std::size_t kLeastStep = 10;
  const auto is_pending = [&](const benchmarks::Trial& trial) {
    return benchmarks::standing_under(benchmark_of(experiment), trial) == benchmarks::Standing::pending;
  };
  const auto settled = static_cast<std::size_t>(std::ranges::find_if(trials, is_pending) - trials.begin());
  while (true) {
    const std::size_t items = trace.items + std::max(kLeastStep, trace.items / 6);
    if (items * experiment.repeats > settled) return;
    const benchmarks::Score score =
        benchmark_of(experiment).score(trials.first(items * experiment.repeats), experiment.settings);
    if (score.metrics.front().estimate.value)
      trace.points.push_back({score.n, score.metrics.front().estimate});
    trace.items = items;
  }
}

bool mentions(const benchmarks::Trial& trial, const std::string& wanted) {
  const auto has = [&](const std::string& words) { return ascii_lower(words).contains(wanted); };
  return has(trial.item->question) || std::ranges::any_of(trial.item->answers, has) ||
         has(trial.first->reply.text) || (trial.forced != nullptr && has(trial.forced->reply.text));
}

bool scan_trials(ShownRun& shown, std::size_t most) {
  Listing& listing = *shown.listing;
  const report::ModelResult& result = chosen_result(shown);
  const benchmarks::Benchmark& benchmark = benchmark_of(shown.run.experiment);
  const auto at = [&](std::size_t position) {
    return run::trial_at(shown.run, result.model_index, result.prompt_index, position);
  };
  const std::size_t count = shown.run.items.size() * shown.run.experiment.repeats;
  const std::string wanted = ascii_lower(trim(listing.search));
  for (; listing.scanned < count && most > 0; ++listing.scanned, --most) {
    const benchmarks::Trial trial = at(listing.scanned);
    if (benchmarks::standing_under(benchmark, trial) != benchmarks::Standing::pending &&
        listing.holds(trial) && (wanted.empty() || mentions(trial, wanted)))
      listing.matches.push_back(static_cast<std::uint32_t>(listing.scanned));
  }
  listing.total = listing.matches.size();
  listing.page = std::min(listing.page, listing.total == 0 ? 0 : (listing.total - 1) / kTrialsPerPage);
  const auto rest = std::span(listing.matches).subspan(listing.page * kTrialsPerPage);
  listing.trials.clear();
  for (const std::uint32_t position : rest.first(std::min(kTrialsPerPage, rest.size())))
    listing.trials.push_back(at(position));
  return listing.scanned < count;
}

}  // namespace

std::uint32_t next_run_serial() {
  static std::uint32_t last = 0;
  return ++last;
}

void refresh_report(ShownRun& shown) {
  ++shown.edition;
  shown.report = report::make_report(shown.run);
  shown.all_answerable = std::ranges::none_of(shown.run.items, data::has_no_right_answer);
  shown.traces.resize(shown.report.results.size());
  if (shown.activity == Activity::idle) {
    const auto each = static_cast<std::int64_t>(run::wanted_items(shown.run)) * shown.run.experiment.repeats;
    shown.progress = {};
    for (const report::ModelResult& result : shown.report.results) {
      shown.progress.total += each;
      shown.progress.failed += result.score.excluded.failed;
      shown.progress.done += result.score.n + result.score.excluded.total() - result.score.excluded.failed;
    }
  }
  refresh_details(shown);
}

void refresh_details(ShownRun& shown) {
  const report::ModelResult& result = chosen_result(shown);
  std::vector<benchmarks::Trial> trials = run::trials_of(shown.run, result.model_index, result.prompt_index);
  if (result.missing_forced == 0) extend_trace(shown.traces[shown.chosen], shown.run.experiment, trials);

  if (!shown.listing) return;
  shown.listing->scanned = 0;
  shown.listing->matches.clear();
  scan_trials(shown, SIZE_MAX);
}

bool continue_listing(ShownRun& shown) { return scan_trials(shown, 600); }

benchmarks::Reference reference_of(const ShownRun& shown, const report::ModelResult& result) {
  const run::Experiment& experiment = shown.run.experiment;
  const auto reference = benchmark_of(experiment).reference;
  if (reference == nullptr) return {};
  // A simulated model's trait holds only where questions have answers.
  if (!result.simulated || !shown.all_answerable) return reference(result.score, std::nullopt);
  return reference(result.score, models::true_index(experiment.models[result.model_index].traits,
                                                    run::caution_of(experiment, result.prompt_index)));
}

run::Experiment experiment_at_work(const ShownRun& shown) {
  return run::experiment_for(shown.run, run::role_in(shown.scope));
}

bool has_work_left(const ShownRun& shown) {
  return !shown.report.complete || shown.run.regrading ||
         !run::progress_of(shown.run, run::Role::sample).is_whole();
}

std::vector<std::string> servers_of(const run::Experiment& experiment) {
  std::vector<std::string> servers;
  const auto add = [&](const models::ModelSpec& spec) {
    if (!models::is_simulated(spec) && !models::is_local(spec) && !models::is_import_only(spec) &&
        std::ranges::find(servers, spec.base_url) == servers.end())
      servers.push_back(spec.base_url);
  };
  for (const models::ModelSpec& spec : experiment.models) add(spec);
  if (experiment.judge) add(*experiment.judge);
  return servers;
}

bool asks_a_real_model(const run::Experiment& experiment) {
  return !std::ranges::all_of(experiment.models, models::is_simulated) ||
         (experiment.judge && !models::is_simulated(*experiment.judge));
}

bool has_unsaved_replies(const ShownRun& shown) {
  if (shown.saved || shown.log.empty() || !shown.contacted_server) return false;
  return std::ranges::any_of(shown.run.exchanges, [](const auto& entry) {
    return entry.second.reply.status != ReplyStatus::failed;
  });
}

run::Experiment experiment_to_finish(const ShownRun& shown) {
  const bool others_have_work =
      shown.run.regrading || !run::progress_of(shown.run, run::Role::sample).is_whole();
  return others_have_work ? run::with_every_judge(shown.run) : shown.run.experiment;
}

bool asks_for_keys_first(ShownRun& shown, const Keyring& keyring) {
  const run::Experiment experiment = experiment_to_finish(shown);
  std::vector<std::string> missing;
  for (std::size_t lane = 0; lane < run::lane_count(experiment); ++lane) {
    const models::ModelSpec& spec = run::model_of_lane(experiment, lane);
    for (const std::string& slot : slots_of(spec)) {
      const bool is_needed = slot.contains(' ') || !spec.key_env.empty() || shown.used_slots.contains(slot) ||
                             shown.used_slots.contains(kUnknownSlots);
      if (is_needed && !holds(keyring, slot) && !std::ranges::contains(missing, describe_slot(slot)))
        missing.push_back(describe_slot(slot));
    }
  }
  if (std::exchange(shown.slots_asked_for, missing) == missing || missing.empty()) return false;
  shown.warning = fmt("Keys are not stored with a run. Enter the key for {}, then resume.", listed(missing));
  shown.keys_tried = false;
  shown.tools = {};
  return true;
}

void forget_choices(ShownRun& shown) {
  shown.serial = next_run_serial();
  shown.chosen = 0;
  shown.traces.clear();
  shown.listing.reset();
  shown.open_tab = "result";
  shown.result = {};
  shown.compare = {};
  shown.breakdown = {};
  shown.audit = {};
  shown.sample = {};
  shown.sharing = {};
  shown.export_choices = {};
  shown.gate = {};
}

}  // namespace demur::ui
