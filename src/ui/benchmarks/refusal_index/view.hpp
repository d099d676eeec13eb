// The Refusal Index in the page, and what the parts of its view share.
#pragma once

#include <optional>

#include "ui/app.hpp"
#include "ui/benchmarks/refusal_index/copula_chart.hpp"

namespace demur::ui {

BenchmarkView refusal_index_view();

// `chosen_index` is set once the reader has taken over the slider.
void intro_view(Ui& ui, App& app, std::optional<double>& chosen_index);

// The 2×2 table, laid out like the copula's picture. In the first, each cell opens its questions.
void table_view(Ui& ui, App& app, const benchmarks::RefusalDetails& details);
void counts_view(Ui& ui, const stats::Counts& counts);

// Each is a file in lessons/.
Lesson be_the_model_lesson();
Lesson caution_lesson();
Lesson copula_lesson();
Lesson how_many_lesson();

}  // namespace demur::ui
