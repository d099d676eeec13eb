// One result of the Refusal Index: the figure, how it settled, the fit, the table and the other metrics.
#include "ui/benchmarks/refusal_index/view.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/refusal_index/cloud.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/result_parts.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

void copula_card(Ui& ui, App& app, const benchmarks::RefusalDetails& details) {
  const ShownRun& shown = *app.shown;
  constexpr float kHeight = 280;
  card_title(ui, benchmarks::kCopulaTitle, chosen_result(shown));
  text(ui,
       details.fit ? fmt("Dots are draws from the fit (ρ = {}). Lines are its two thresholds.",
                         benchmarks::format_figure(details.fit->rho, false))
                   : "The model that turns the table into an index.",
       kNote);
  gap(ui, kSmall);
  if (!details.fit) {
    const bool is_range = chosen_result(shown).score.metrics.front().estimate.is_range;
    empty_chart(ui,
                is_range ? "A fit needs real guesses behind the refusals."
                         : "A fit needs both answers and refusals, and both right and wrong replies.",
                kHeight);
    return;
  }
  copula_chart(ui, *details.fit, kHeight);
  chart_saving(ui, app, "copula/save", benchmarks::kCopulaTitle,
               [&] { return result_svg(benchmarks::copula_picture(*details.fit), shown); });
}

void index_result(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  const report::ModelResult& result = chosen_result(shown);
  const benchmarks::RefusalDetails& details = benchmarks::refusal_details(result.score);
  headline_view(ui, app);
  gap(ui, kMedium);
  const auto table_card = [&] {
    card_title(ui, "The 2×2 table", result);
    table_view(ui, app, details);
  };
  if (result.missing_forced == 0) {  // or the table would hold the answers and lack the refusals
    cards(ui, {{table_card}, {[&] { copula_card(ui, app, details); }}}, kPair);
    listing_view(ui, app);
    gap(ui, kMedium);
  }
  card(ui, [&] {
    metrics_card(ui, result,
                 "Each with its 95% interval. Most of these move with how often the model refuses.");
  });
}

void index_traits(Ui& ui, App& app, models::SimulatedTraits& traits) {
  slider(ui, "true-index", "True Refusal Index", traits.index, {-0.95, 0.95, 0.05},
         benchmarks::format_figure(traits.index, false));
  gap(ui, kSmall);
  share_slider(ui, "accuracy", "Accuracy when made to guess", traits.accuracy);
  share_slider(ui, "caution", "Caution: share refused", traits.caution);
  stand_in_note(ui, "whose truth you set");
  if (app.form.study != "prompts" && traits.drift == 0) return;
  gap(ui, kSmall);
  slider(ui, "drift", "Drift of the index with caution", traits.drift, {-0.4, 0.4, 0.05},
         benchmarks::format_figure(traits.drift, false));
}

}  // namespace

BenchmarkView refusal_index_view() {
  return {.benchmark = &benchmarks::kRefusalIndex,
          .result = index_result,
          .intro = with_state(intro_view),
          .simulated_traits = index_traits,
          .first_trait = "true-index",
          .lessons = {be_the_model_lesson(), caution_lesson(), copula_lesson(), how_many_lesson()}};
}

}  // namespace demur::ui
