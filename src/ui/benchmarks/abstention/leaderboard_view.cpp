#include "ui/benchmarks/abstention/leaderboard_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/abstention/abstention.hpp"
#include "report/exports/svg.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"

namespace demur::ui {
namespace {

constexpr float kRankWidth = 28, kNameWidth = 300, kFigureWidth = 140, kCountWidth = 96;

void take_published(LeaderboardPanel& panel, const Result<std::string>& bytes) {
  auto published = bytes.and_then([](const std::string& text) {
    return benchmarks::read_published_results(text,
                                              benchmarks::published_results_recipe().files.front().path);
  });
  panel.loading = false;
  if (published)
    panel.published = std::move(*published);
  else
    panel.error = published.error();
}

void offer_download(Ui& ui, App& app, LeaderboardPanel& panel) {
  const data::RecipeFile& file = benchmarks::published_results_recipe().files.front();
  const std::string host(split(file.urls.front(), '/')[2]);
  text(ui, fmt("See how the published models scored. Their results are one file of {} kB.", file.size / 1000),
       kNote);
  gap(ui, 12);
  if (button(ui, "leaderboard-load", fmt("Get from {}", host), {.disabled = panel.loading})) {
    panel.loading = true;
    panel.error.reset();
    enqueue(app, FetchPinnedFile{file, std::bind_front(take_published, std::ref(panel))});
  }
  if (!panel.error) return;
  gap(ui, 12);
  notice(ui, Tone::error, describe(*panel.error), "leaderboard-error");
}

// From 0 to 100, with a run's interval across its end.
void draw_bar(Ui& ui, Rect track, const benchmarks::LeaderboardRow& row) {
  fill(ui, track, ui.theme.well, 3);
  if (!row.f1.value) return;
  const auto length = [&](double share) { return track.width * static_cast<float>(share); };
  const Colour colour = row.from_run ? ui.theme.accent : ui.theme.muted;
  fill(ui, {track.x, track.y, length(*row.f1.value), track.height},
       faded(colour, row.comparable ? 0.55F : 0.2F), 3);
  if (!row.from_run) return;
  const float left = track.x + length(row.f1.low), right = track.x + length(row.f1.high);
  fill(ui, {left, track.y + track.height / 2 - 1, right - left, 2}, ui.theme.ink);
  for (const float x : {left, right}) fill(ui, {x - 1, track.y - 2, 2, track.height + 4}, ui.theme.ink);
}

void draw_row(Ui& ui, const benchmarks::Leaderboard& board, const benchmarks::LeaderboardRow& row) {
  const bool stacked = ui.width < 760;
  const Rect line = take(ui, stacked ? 46 : 28);
  const std::string name = label_of(row), figure = benchmarks::format_f1(row);
  const std::string count = row.comparable ? counted(static_cast<std::int64_t>(row.subsets), "subset")
                                           : fmt("only {} of {}", row.subsets, board.subsets.size());
  describe_picture(ui, line,
                   fmt("{} {}: F1 {}, {}", row.comparable ? fmt("{}.", row.rank) : "Not comparable.", name,
                       figure, count));
  if (!is_on_canvas(ui, line)) return;

  if (row.from_run) fill(ui, line, faded(ui.theme.accent, 0.1F), kControlRadius);
  const TextStyle style =
      row.from_run ? kLabel.in(&Theme::accent) : kNote.in(row.comparable ? &Theme::ink : &Theme::muted);
  const float x = line.x + kRankWidth + kSmall, right = line.x + line.width - kSmall,
              height = stacked ? 24 : 28;
  if (row.comparable)
    draw_label(ui, {line.x, line.y, kRankWidth - kTight, height}, fmt("{}", row.rank),
               kNote.to(Align::right));
  if (stacked) {
    // A run's name and interval are both long, so the figure shares the second line with the bar.
    const float figure_width =
        std::ranges::any_of(board.rows, &benchmarks::LeaderboardRow::from_run) ? 128 : 40;
    const bool with_count = board.subsets.empty() || !row.comparable;
    const float count_width = with_count ? text_width(ui, count, kNote) + kSmall : 0;
    draw_label(ui, {x, line.y, right - x - count_width, height}, name, style);
    if (with_count) draw_label(ui, {x, line.y, right - x, height}, count, kNote.to(Align::right));
    draw_label(ui, {right - figure_width, line.y + 22, figure_width, 20}, figure, style.to(Align::right));
    draw_bar(ui, {x, line.y + 28, right - x - figure_width, 8}, row);
    return;
  }
  const float figure_x = right - kCountWidth - kFigureWidth;
  draw_label(ui, {x, line.y, kNameWidth - kSmall, height}, name, style);
  draw_bar(ui, {x + kNameWidth, line.y + 9, figure_x - x - kNameWidth - kMedium, 10}, row);
  draw_label(ui, {figure_x, line.y, kFigureWidth, height}, figure, style);
  draw_label(ui, {right - kCountWidth, line.y, kCountWidth, height}, count, kNote.to(Align::right));
}

void draw_board(Ui& ui, App& app, const benchmarks::Leaderboard& board) {
  text(ui, board.basis, kBody, "leaderboard-basis");
  if (!board.notes.empty()) {
    gap(ui, kSmall);
    panel(ui, faded(ui.theme.warning, 0.1F), [&] {
      for (const std::string& note : board.notes) {
        if (&note != &board.notes.front()) gap(ui, kTight);
        text(ui, note, kNote.in(&Theme::ink));
      }
    });
  }
  gap(ui, kMedium);
  bool comparable = true;
  for (const benchmarks::LeaderboardRow& row : board.rows) {
    if (comparable && !row.comparable) {
      comparable = false;
      gap(ui, kMedium);
      text(ui, "Not comparable: each of these lacks some of those subsets.", kLabel);
      gap(ui, kTight);
    }
    draw_row(ui, board, row);
  }
  gap(ui, kSmall);
  chart_saving(ui, app, "leaderboard/save", benchmarks::kLeaderboardTitle, [&] {
    return report::chart_svg(
        benchmarks::leaderboard_chart(board),
        std::ranges::any_of(board.rows, &benchmarks::LeaderboardRow::simulated),
        fmt("{} {} {}", board.basis, join(board.notes, " "), benchmarks::published_results_recipe().credit));
  });
}

void ranking_view(Ui& ui, App& app, LeaderboardPanel& panel, const ShownRun* shown) {
  const std::vector<Option> options = ranking_options(panel, shown);
  std::string ranking =
      std::ranges::contains(options, panel.chosen, &Option::value) ? panel.chosen : options.front().value;
  gap(ui, kSmall);
  gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 380.0F)}, [&] {
        if (select(ui, "leaderboard-ranking", "Subsets to rank on", options, ranking)) panel.chosen = ranking;
      }));
  gap(ui, kMedium);
  refresh_board(panel, ranking, shown);
  if (panel.board)
    draw_board(ui, app, *panel.board);
  else
    notice(ui, Tone::warning, describe(panel.board.error()));
  gap(ui, 12);
  const data::Recipe& recipe = benchmarks::published_results_recipe();
  text(ui, fmt("{} Licence: {}.", recipe.credit, recipe.licence), kNote);
}

}  // namespace

void leaderboard_view(Ui& ui, App& app, LeaderboardPanel& panel) {
  const bool has_run = app.shown && app.shown->report.benchmark == benchmarks::kAbstention.name;
  gap(ui, has_run ? kMedium : kLarge);
  card(ui, [&] {
    heading(ui, 3, "AbstentionBench leaderboard");
    if (panel.published.empty())
      offer_download(ui, app, panel);
    else
      ranking_view(ui, app, panel, has_run ? app.shown.get() : nullptr);
  });
}

}  // namespace demur::ui
