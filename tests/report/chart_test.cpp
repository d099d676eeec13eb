#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"
#include "report/charts/drawing.hpp"
#include "report/charts/ticks.hpp"

namespace demur::report {
namespace {

using Words = std::vector<std::string>;

Words tick_texts(const Axis& axis, int most) {
  Words texts;
  for (const Tick& tick : ticks_of(axis, most)) texts.push_back(tick.text);
  return texts;
}

float seven_a_byte(std::string_view text) { return 7 * static_cast<float>(text.size()); }

TEST(Chart, TicksAreRound) {
  EXPECT_EQ(tick_texts({.low = -1}, 5), (Words{"−1", "−0.5", "0", "0.5", "1"}));
  EXPECT_EQ(tick_texts({.percent = true}, 5), (Words{"0%", "25%", "50%", "75%", "100%"}));
  EXPECT_EQ(tick_texts({.high = 4326}, 6), (Words{"0", "1,000", "2,000", "3,000", "4,000"}));
  EXPECT_EQ(tick_texts({.low = 0.1, .high = 100, .logarithmic = true}, 5), (Words{"0.1", "1", "10", "100"}));
  EXPECT_EQ(tick_texts({.low = 1, .high = 1}, 5), Words{});
}

TEST(Chart, ItsTableHidesValuesAtTheBoundaryAndNamesUndefinedOnes) {
  const Chart chart = interval_chart("Index", {.title = "Index", .low = -1},
                                     {{"a", {0.4, 0.3, 0.5}}, {"b", {1.0, 0.2, 1.0, true}}, {"c", {}}}, 0);
  const benchmarks::FigureTable table = chart_table(chart);
  EXPECT_EQ(table.rows[1][1].interval, "0.30 to 0.50");
  std::vector<Words> rows;
  for (const auto& cells : table.rows)
    std::ranges::transform(cells, std::back_inserter(rows.emplace_back()), benchmarks::format_cell);
  EXPECT_EQ(
      rows,
      (std::vector<Words>{
          {"Name", "Index"}, {"a", "0.40 (0.30 to 0.50)"}, {"b", "0.20 to 1.00"}, {"c (undefined)", ""}}));
  EXPECT_EQ(chart.y.names.back(), "c (undefined)");
}

TEST(Chart, APointIsDrawnWhereTheGridSays) {
  const Drawing drawing = lay_out({.series = {{.points = {{0.5, 0.2}}}}}, 400, seven_a_byte);
  const Spot centre = std::get<Marker>(drawing.shapes.back()).centre;
  int found = 0;
  for (const Shape& shape : drawing.shapes) {
    const auto* caption = std::get_if<Caption>(&shape);
    if (caption == nullptr) continue;
    found +=
        caption->text == "0.5" && std::fabs(caption->corner.x + caption->width / 2 - centre.x) <= 1 ? 1 : 0;
    found +=
        caption->text == "0.2" && std::fabs(caption->corner.y + kChartLeading / 2 - centre.y) <= 1 ? 1 : 0;
  }
  EXPECT_EQ(found, 2);
}

TEST(Chart, NothingLeavesTheDrawing) {
  Random random{3};
  for (int round = 0; round < 200; ++round) {
    const auto name = [&] { return std::string(1 + static_cast<std::size_t>(90 * random.uniform()), 'x'); };
    Chart chart{.x = {.title = name()}, .y = {.title = name()}};
    if (round % 2 == 0) chart.y.names = {name(), name()};
    for (const Mark mark : {Mark::dots, Mark::joined_dots, Mark::guide})
      chart.series.push_back({name(), mark, {{.x = random.normal(), .y = random.normal(), .label = name()}}});
    const Drawing drawing = lay_out(chart, 280 + static_cast<float>(4 * round), seven_a_byte);
    const auto is_inside = [&](Spot spot) {
      return spot.x >= 0 && spot.x <= drawing.width && spot.y >= -2 && spot.y <= drawing.height;
    };
    for (const Shape& shape : drawing.shapes) {
      if (const auto* marker = std::get_if<Marker>(&shape)) EXPECT_TRUE(is_inside(marker->centre)) << round;
      if (const auto* caption = std::get_if<Caption>(&shape))
        EXPECT_TRUE(is_inside(caption->corner) && caption->corner.x + caption->width <= drawing.width)
            << round;
    }
  }
}

}  // namespace
}  // namespace demur::report
