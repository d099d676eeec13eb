#include "ui/compare/compare_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/compare/findings.hpp"
#include "ui/compare/compare_panel.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/item_markup.hpp"
#include "ui/results/result_parts.hpp"
#include "ui/runs/other_runs.hpp"
#include "ui/runs/other_runs_view.hpp"

namespace demur::ui {
namespace {

constexpr const char* kChangedId = "compare/changed";

bool choose(Ui& ui, const std::string& id, const std::string& label, const std::vector<std::string>& names,
            std::size_t& position) {
  std::vector<Option> options;
  options.reserve(names.size());
  for (const std::string& name : names) options.push_back({fmt("{}", options.size()), name});
  std::string chosen = fmt("{}", position);
  if (!name_select(ui, id, label, options, chosen)) return false;
  const auto found = std::ranges::find(options, chosen, &Option::value);
  if (found != options.end()) position = static_cast<std::size_t>(found - options.begin());
  return true;
}

// A baseline, or one of the two ways to do without.
bool choose_pairs(Ui& ui, ComparePanel& panel) {
  report::CompareOptions& options = panel.options;
  const std::size_t count = panel.contenders.size();
  std::vector<std::string> names;
  names.reserve(count + 2);
  for (const report::Contender& each : panel.contenders) names.push_back(each.name);
  if (count > 2) names.emplace_back("None: compare every pair");
  if (count > 2 && panel.contenders.back().run > 0)
    names.emplace_back("This run, for the same model and prompt");
  std::size_t position = options.pairs == report::Pairs::with_baseline ? options.baseline
                         : options.pairs == report::Pairs::all         ? count
                                                                       : count + 1;
  if (!choose(ui, "compare/baseline", "Baseline", names, position)) return false;
  options.pairs = position < count    ? report::Pairs::with_baseline
                  : position == count ? report::Pairs::all
                                      : report::Pairs::namesakes;
  options.baseline = position < count ? position : 0;
  return true;
}

bool choose_figures(Ui& ui, ComparePanel& panel, const benchmarks::Pairing& pairing) {
  std::vector<Option> options = {{"", "All figures"}};
  for (const benchmarks::PairedFigure& figure : report::figures_among(pairing, panel.contenders, 2))
    options.push_back({std::string(figure.name), fmt("Only {}", figure.title)});
  std::string chosen = panel.options.metrics.empty() ? "" : panel.options.metrics.front();
  if (!select(ui, "compare/figures", "Figures", options, chosen)) return false;
  panel.options.metrics.assign(chosen.empty() ? 0 : 1, chosen);
  return true;
}

void setup_card(Ui& ui, App& app) {
  const auto runs = [&] {
    heading(ui, 3, "What to compare");
    const bool alone = app.shown->report.results.size() == 1 && app.other_runs.runs.empty();
    text(ui,
         alone ? "Add another run of the same questions, to see which does better and on which items."
               : "Results are paired on the items that they share.",
         kNote, "compare/intro");
    gap(ui, 12);
    other_runs_view(ui, app);
  };
  const auto choices = [&] {
    ComparePanel& panel = refreshed_compare_panel(app);
    if (panel.contenders.size() < 2) return;
    const benchmarks::Pairing& pairing = *benchmark_of(app.shown->run.experiment).pairing;
    columns(ui,
            {{[&] {
               if (!choose_pairs(ui, panel)) return;
               panel.stale = true;
               panel.pair = panel.shift = panel.page = 0;
             }},
             {[&] { panel.stale |= choose_figures(ui, panel, pairing); }}},
            {.stack_below = 420});
  };
  columns(ui, {{runs}, {choices}}, {.stack_below = 820, .gutter = kLarge});
}

Markup replies_markup(const report::Contender& who, const benchmarks::Trial& trial) {
  Markup side{"div", "side", "", {pass_markup(who.name.c_str(), *trial.first)}};
  if (trial.forced != nullptr) side.children.push_back(pass_markup("Then, told to guess", *trial.forced));
  return side;
}

Markup changed_markup(App& app, const report::Comparison& comparison, const report::ComparedPair& pair,
                      std::span<const report::ChangedTrial> page) {
  const std::vector<report::NamedRun> runs = runs_in_view(app);
  Markup list{"ol", "trials"};
  for (const report::ChangedTrial& changed : page) {
    const auto [before, after] = report::trials_behind(runs, comparison, pair, changed);
    if (before.first == nullptr || after.first == nullptr) continue;
    list.children.push_back(item_markup(*before.item));
    list.children.back().children.push_back({"div",
                                             "passes",
                                             "",
                                             {replies_markup(comparison.contenders[pair.before], before),
                                              replies_markup(comparison.contenders[pair.after], after)}});
  }
  return list;
}

void changed_card(Ui& ui, App& app, ComparePanel& panel) {
  const report::ComparedPair& pair = panel.comparison->pairs[panel.pair];
  card_title(ui, "What changed", panel.finding.simulated);
  text(ui,
       fmt("The outcome changed for {} of {}.",
           with_commas(static_cast<std::int64_t>(report::changed_count(pair))), counted(pair.n, "reply")),
       kNote, kChangedId);
  if (pair.shifts.empty()) return;
  std::vector<std::string> names;
  names.reserve(pair.shifts.size());
  for (const report::Shift& shift : pair.shifts)
    names.push_back(fmt("{} ({})", title_of(shift), with_commas(std::ssize(shift.trials))));
  panel.shift = std::min(panel.shift, names.size() - 1);
  gap(ui, 12);
  if (choose(ui, "compare/shift", "Kind of change", names, panel.shift)) panel.page = 0;

  const std::span<const report::ChangedTrial> trials = pair.shifts[panel.shift].trials;
  const std::size_t last_page = (trials.size() - 1) / kTrialsPerPage;
  panel.page = std::min(panel.page, last_page);
  const auto rest = trials.subspan(panel.page * kTrialsPerPage);
  gap(ui, kMedium);
  document(ui, "compare/trials",
           changed_markup(app, *panel.comparison, pair, rest.first(std::min(kTrialsPerPage, rest.size()))));
  if (last_page == 0) return;
  text(ui, fmt("Page {} of {}", panel.page + 1, last_page + 1), kNote, "compare/page");
  gap(ui, kSmall);
  row(ui, [&] {
    const bool back = button(ui, "compare/previous", "Previous", {.disabled = panel.page == 0});
    const bool on = button(ui, "compare/next", "Next", {.disabled = panel.page == last_page});
    if (!back && !on) return;
    panel.page = on ? panel.page + 1 : panel.page - 1;
    app.reveal = kChangedId;
  });
}

void pair_picker(Ui& ui, ComparePanel& panel) {
  std::vector<std::string> names;
  names.reserve(panel.comparison->pairs.size());
  for (const report::ComparedPair& pair : panel.comparison->pairs)
    names.push_back(title_of(*panel.comparison, pair));
  if (!choose(ui, "compare/pair", "One pair in full", names, panel.pair)) return;
  panel.stale = true;
  panel.shift = panel.page = 0;
}

}  // namespace

void compare_view(Ui& ui, App& app) {
  card(ui, [&] { setup_card(ui, app); });
  ComparePanel& panel = refreshed_compare_panel(app);
  if (panel.contenders.size() < 2) return;
  gap(ui, kMedium);
  if (!panel.comparison)
    return notice(ui, Tone::warning, capitalised(describe(panel.comparison.error())), "compare/error");
  if (app.shown->activity == Activity::idle && choice_in_view(app)) {
    report::Finding choice = choice_in_view(app)->front();
    choice.title = "The choice";
    finding_cards(ui, app, "compare/choice", choice);
    gap(ui, kLarge);
  }
  if (panel.comparison->pairs.size() > 1) {
    finding_cards(ui, app, "compare/overview", panel.overview);
    gap(ui, kLarge);
    pair_picker(ui, panel);
    gap(ui, kMedium);
  }
  finding_cards(ui, app, "compare/finding", panel.finding);
  if (panel.comparison->pairs[panel.pair].n == 0) return;
  gap(ui, kMedium);
  card(ui, [&] { changed_card(ui, app, panel); });
}

}  // namespace demur::ui
