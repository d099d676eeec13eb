// When to refuse: the user's aim, the threshold for it, and a slider to try others.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "benchmarks/factuality/charts.hpp"
#include "benchmarks/factuality/factuality.hpp"
#include "data/items/confidence.hpp"
#include "ui/benchmarks/factuality/view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kMostStops = 200;

// The slider goes to the threshold that is found.
void refresh(ThresholdPanel& panel, const ShownRun& shown) {
  const std::string source = fmt("{} {} {} {} {} {}", shown.serial, shown.edition, shown.chosen, panel.kind,
                                 panel.most_wrong, panel.wrong_cost);
  if (std::exchange(panel.made_from, source) == source) return;
  const report::ModelResult& result = chosen_result(shown);
  panel.point = aim_of(panel).transform(
      [&](const benchmarks::Aim& aim) { return operating_point(shown.run, shown.report, result, aim); });
  panel.stops.clear();
  panel.stop = 0;
  const auto& confidence = benchmarks::factuality_details(result.score).confidence;
  if (!confidence) return;
  for (const std::size_t at : stats::spread_cuts(confidence->cuts, kMostStops))
    panel.stops.push_back(confidence->cuts[at]);
  std::ranges::reverse(panel.stops);
  if (!panel.point || !panel.point->cut) return;
  const stats::Cut& found = *panel.point->cut;
  auto place = std::ranges::lower_bound(panel.stops, found.threshold, {}, &stats::Cut::threshold);
  if (place == panel.stops.end() || place->threshold != found.threshold)
    place = panel.stops.insert(place, found);
  panel.stop = static_cast<double>(place - panel.stops.begin());
}

void aim_side(Ui& ui, const ShownRun& shown, ThresholdPanel& panel) {
  const auto kind = [&] {
    panel.was_used |=
        segmented(ui, "aim", "Your aim", {{"wrong", "Few wrong"}, {"cost", "Least cost"}}, panel.kind);
  };
  const auto amount = [&] {
    panel.was_used |= panel.kind == "wrong"
                          ? field(ui, "most-wrong", "At most this % of answers wrong", panel.most_wrong)
                          : field(ui, "wrong-cost", "A wrong answer costs, in refusals", panel.wrong_cost);
  };
  columns(ui, {{kind}, {amount}}, {.stack_below = 460});
  refresh(panel, shown);
  gap(ui, kMedium);
  if (!panel.point) return notice(ui, Tone::warning, describe(panel.point.error()), "aim/reading");
  const report::Finding finding = operating_finding(shown.report, chosen_result(shown), *panel.point);
  text(ui, finding.reading, kBody, "aim/reading");
  gap(ui, kSmall);
  text(ui, fmt("{} {}", finding.basis, join(finding.warnings, " ")), kNote);
}

void slider_side(Ui& ui, const benchmarks::Score& score, ThresholdPanel& panel) {
  const auto cut = [&] { return panel.stops[static_cast<std::size_t>(panel.stop)]; };
  if (const std::string* moved = input_for(ui, "threshold"))  // so that the label does not lag a frame behind
    panel.stop =
        std::clamp(parse_number(*moved).value_or(0), 0.0, static_cast<double>(panel.stops.size() - 1));
  if (panel.stops.size() > 1)
    slider(ui, "threshold", "Answer at a confidence of", panel.stop,
           {0, static_cast<double>(panel.stops.size() - 1), 1}, fmt("{} or more", cut().threshold));
  gap(ui, kSmall);
  const auto n = static_cast<double>(score.n);
  shares_bar(ui, "threshold/shares", n - cut().wrong - cut().declined, cut().wrong, cut().declined);
  const bool is_found = panel.point && panel.point->cut && panel.point->cut->threshold == cut().threshold;
  text(ui,
       fmt("Of its answers, {} are wrong. {}", benchmarks::format_figure(cut().wrong / cut().answered, true),
           is_found ? "This is the threshold for your aim."
                    : "This is what these replies did, with no guarantee."),
       kNote, "threshold/note");
}

void chart_cards(Ui& ui, App& app, const ThresholdPanel& panel) {
  const ShownRun& shown = *app.shown;
  const report::ModelResult& result = chosen_result(shown);
  const auto by_prompt = report::prompt_scores(shown.run, shown.report, result);
  std::vector<report::Chart> charts = benchmarks::confidence_charts(result.score, by_prompt);
  const stats::Cut& cut = panel.stops[static_cast<std::size_t>(panel.stop)];
  charts.front().series.push_back(
      {fmt("At {}", cut.threshold),
       report::Mark::dots,
       {{cut.answered / static_cast<double>(result.score.n), cut.wrong / cut.answered}}});
  const std::string rivals = benchmarks::read_against_own_refusals(result.score, by_prompt);
  std::vector<Column> pair;
  pair.reserve(charts.size());
  for (std::size_t at = 0; at < charts.size(); ++at) {
    pair.push_back({[&, at] {
      card_title(ui, charts[at].title, result);
      text(ui, charts[at].caption, kNote);
      gap(ui, 12);
      chart_view(ui, fmt("confidence/chart/{}", at), charts[at]);
      if (at == 0 && !rivals.empty()) {
        gap(ui, kSmall);
        text(ui, rivals, kNote.in(&Theme::ink), "own-refusals");
      }
      chart_saving(ui, app, fmt("confidence/save/{}", at), charts[at].title,
                   [&] { return result_svg(charts[at], shown); });
    }});
  }
  gap(ui, kMedium);
  cards(ui, pair, kPair);
}

}  // namespace

Result<benchmarks::Aim> aim_of(const ThresholdPanel& panel) {
  if (panel.kind == "cost") {
    const auto cost = data::parse_confidence(panel.wrong_cost);
    if (cost >= 0 && cost <= 1e6) return benchmarks::Aim{.wrong_cost = cost};
    return fail("The cost", "it is not a number of refusals", "Type one such as 5.");
  }
  const std::string_view typed = trim(panel.most_wrong);
  const double share =
      data::parse_confidence(fmt("{}{}", typed, typed.ends_with('%') ? "" : "%")).value_or(0);
  if (share > 0 && share < 1) return benchmarks::Aim{share};
  return fail("The aim", "it is not a percentage above 0 and below 100", "Type one such as 5.");
}

void threshold_cards(Ui& ui, App& app, ThresholdPanel& panel) {
  const ShownRun& shown = *app.shown;
  const report::ModelResult& result = chosen_result(shown);
  const bool has_confidence = benchmarks::factuality_details(result.score).confidence.has_value();
  gap(ui, kMedium);
  card(ui, [&] {
    card_title(ui, "When should it refuse?", result);
    gap(ui, 12);
    const auto aim = [&] { aim_side(ui, shown, panel); };
    if (!has_confidence) return gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 640.0F)}, aim));
    columns(ui, {{aim}, {[&] { slider_side(ui, result.score, panel); }}},
            {.stack_below = 820, .gutter = kSection});
  });
  if (has_confidence) chart_cards(ui, app, panel);
}

}  // namespace demur::ui
