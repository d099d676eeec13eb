#include "ui/audit/sample_panel.hpp"

#include <algorithm>

#include "run/graders.hpp"
#include "ui/app.hpp"

namespace demur::ui {

run::ResultKey chosen_key(const ShownRun& shown) {
  return {chosen_result(shown).model_index, chosen_result(shown).prompt_index};
}

SamplePanel& sample_panel(ShownRun& shown) {
  SamplePanel& panel = shown.sample;
  if (std::exchange(panel.edition, shown.edition) == shown.edition) return panel;
  panel.size = run::kUsualChecks;
  panel.whole = run::whole_sample(shown.run, panel.size);
  // Once another checker has been through the sample, it is offered more.
  if (shown.run.checker && panel.whole.size() == shown.run.sample.size() &&
      run::progress_of(shown.run, run::Role::sample).is_whole()) {
    panel.size += run::sample_of(shown.run, chosen_key(shown)).size();
    panel.whole = run::whole_sample(shown.run, panel.size);
  }
  return panel;
}

SampleCase next_in_sample(const ShownRun& shown) {
  const run::Run& run = shown.run;
  const auto is_open = [&](const run::Call& call) {
    return run::is_gradable(run, call) && !run.exchanges.at(call).user_verdict &&
           !shown.sample.trail.skipped.contains(call);
  };
  const std::vector<run::Call> sample = run::sample_of(run, chosen_key(shown));
  SampleCase next{.size = sample.size()};
  for (const run::Call& call : sample) {
    const bool needs_guess = run::calls_for_guess(run, call, nullptr) && is_open(guess_of(call));
    if (!is_open(call) && !needs_guess) {
      ++next.done;
    } else if (!next.call) {
      next.call = needs_guess ? guess_of(call) : call;
    }
  }
  return next;
}

void begin_checking(App& app) {
  ShownRun& shown = *app.shown;
  shown.sample.open = true;
  if (const SampleCase next = next_in_sample(shown); !next.call)
    enqueue(app, DrawSample{chosen_key(shown), next.size + run::kUsualChecks});
}

std::optional<ModelForm> judge_to_offer(const App& app) {
  const ShownRun& shown = *app.shown;
  if (shown.sample.judge) return shown.sample.judge;
  std::vector<ModelForm> known;
  if (const run::KeptGrader* checker = run::checker_of(shown.run); checker != nullptr && checker->judge)
    known.push_back(form_of(*checker->grader.judge));
  known.push_back(app.form.grader.judge);
  known.append_range(app.form.models);
  for (const models::ModelSpec& spec : shown.run.experiment.models) known.push_back(form_of(spec));
  const auto found = std::ranges::find_if(known, [&](const ModelForm& form) {
    const auto spec = model_of(form, app.form.catalogs, "");
    if (!spec || secrets_for(app.form.keyring, *spec).empty()) return false;
    return !run::would_check_itself(shown.run, {*spec});
  });
  return found == known.end() ? std::nullopt : std::optional(*found);
}

}  // namespace demur::ui
