// The gallery's screen, and a result's place in it.
#include "ui/gallery/gallery_view.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/gallery/placing.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/finding_view.hpp"

namespace demur::ui {
namespace {

// A headline alone can mislead, so the next figure goes with it.
IntervalRow gallery_row(const report::GalleryEntry& entry) {
  std::string detail = entry.n ? "n = " + with_commas(*entry.n) : "No n or interval published";
  if (entry.metrics.size() > 1) {
    const benchmarks::Metric& next = entry.metrics[1];
    detail += fmt(" · {} {}", benchmarks::format_value(next.estimate, next.is_rate), ascii_lower(next.title));
  }
  return {entry.name, std::move(detail), report::format_figure(entry, 0), entry.metrics.front().estimate};
}

void described_row(Ui& ui, Scale scale, const IntervalRow& row) {
  describe_picture(ui, interval_row(ui, scale, row), fmt("{}: {}, {}", row.name, row.figure, row.detail));
}

void board_rows(Ui& ui, App& app, const report::Board& board) {
  const Scale scale = scale_of(board.entries.front().metrics.front());
  for (const report::GalleryEntry& entry : board.entries) {
    const IntervalRow row = gallery_row(entry);
    if (board.run.empty())
      described_row(ui, scale, row);
    else if (hotspot(ui, {.kind = "button",
                          .id = fmt("gallery/{}/{}", board.id, entry.result),
                          .label = fmt("{}: {}, {}. Read its replies", row.name, row.figure, row.detail),
                          .rect = interval_row(ui, scale, row),
                          .disabled = is_busy(app)}))
      enqueue(app, OpenGalleryRun{board.run, entry.result});
  }
  interval_rows_scale(ui, scale);
}

void board_buttons(Ui& ui, App& app, const report::Board& board) {
  row(ui, [&] {
    if (!board.run.empty() && button(ui, fmt("gallery/{}/replies", board.id), "Read the replies",
                                     {.primary = true, .disabled = is_busy(app)}))
      enqueue(app, OpenGalleryRun{board.run, board.entries.front().result});
    if (button(ui, fmt("gallery/{}/mine", board.id), "Run this on my model",
               {.primary = board.run.empty()})) {
      set_up_like(app.form, board);
      enqueue(app, ShowForm{});
    }
  });
  if (!board.dataset.empty()) return;
  gap(ui, kSmall);
  text(ui, "Demur does not carry these questions, so your run will ask others, and will not be comparable.",
       kNote);
}

void board_details(Ui& ui, App& app, const report::Board& board) {
  const std::string id = fmt("gallery/{}/details", board.id);
  if (!disclosure(ui, id, board.run.empty() ? "How it departs from Demur’s method" : "How it was recorded",
                  app.gallery.open_details[board.id]))
    return;
  Markup list{"ul", "points"};
  for (const std::string& departure : board.departures) list.children.push_back({"li", "", departure});
  document(ui, id + "/method", std::move(list));
  if (!board.source_url.empty()) text_link(ui, id + "/source", "Open the source", board.source_url, true);
  gap(ui, kSmall);
  figures_view(ui, id + "/table", report::table_of(board));
}

void board_card(Ui& ui, App& app, const report::Board& board) {
  heading(ui, 3, board.title);
  gap(ui, kTight);
  text(ui, report::range_of(board), is_narrow(ui) ? kBody : kLead.in(&Theme::ink), "gallery/" + board.id);
  text(ui, board.finding, kBody.in(&Theme::muted), fmt("gallery/{}/finding", board.id));
  gap(ui, kSmall);
  board_rows(ui, app, board);
  text(ui,
       fmt("{}{}. {} Graded by {}. {}", board.entries.front().metrics.front().title,
           board.entries.front().n ? ", with its 95% interval" : "", board.questions, board.grader,
           board.source),
       kNote, fmt("gallery/{}/basis", board.id));
  gap(ui, kMedium);
  board_buttons(ui, app, board);
  gap(ui, kSmall);
  board_details(ui, app, board);
}

const benchmarks::Benchmark& benchmark_tabs(Ui& ui, App& app) {
  std::string& named = app.route.address.rest;
  std::vector<Option> options;
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks())
    options.push_back({std::string(benchmark->name), std::string(benchmark->title)});
  std::string chosen = std::ranges::contains(options, named, &Option::value) ? named : options.front().value;
  // Their names are too long for a line of tabs on a phone.
  if ((is_narrow(ui) ? select : tabs)(ui, "gallery/tab", "Evaluation", options, chosen)) {
    named = chosen;
    enqueue(app, UpdateAddress{});
  }
  return *benchmarks::find_benchmark(chosen);
}

// Whether the boards are there. Where their file did not come, it says why.
bool has_gallery(Ui& ui, App& app) {
  if (!gallery_boards(app).empty()) return true;
  Gallery& gallery = app.gallery;
  if (!gallery.boards) {
    text(ui, "Loading the gallery…", kNote);
    return false;
  }
  notice(ui, Tone::warning, describe(gallery.boards->error()), "gallery/fault");
  gap(ui, kSmall);
  if (button(ui, "gallery/again", "Try again")) gallery = {};
  return false;
}

void placed_rows(Ui& ui, const report::Placing& placing, const report::ModelResult& result) {
  const benchmarks::Metric& headline = leading_metrics(result).front();
  const Scale scale = scale_of(headline);
  std::vector<IntervalRow> rows;
  rows.reserve(placing.board->entries.size() + 1);
  for (const report::GalleryEntry& entry : placing.board->entries) rows.push_back(gallery_row(entry));
  rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(placing.position),
              {.name = result.model,
               .detail = fmt("This {}run · n = {}", result.simulated ? "simulated " : "",
                             with_commas(result.score.n)),
               .figure = benchmarks::format_estimate(headline.estimate, headline.is_rate),
               .estimate = headline.estimate,
               .on = true});
  for (const IntervalRow& row : rows) described_row(ui, scale, row);
  interval_rows_scale(ui, scale);
}

void placing_card(Ui& ui, App& app) {
  const report::ModelResult& result = chosen_result(*app.shown);
  card_title(ui, "Among other models", result.simulated);
  gap(ui, kSmall);
  if (!has_gallery(ui, app)) return;
  const report::Placing placing = report::place_result(gallery_boards(app), app.shown->report, result);
  text(ui, placing.reading, kBody, "placing");
  gap(ui, kSmall);
  if (placing.board != nullptr) placed_rows(ui, placing, result);
  text(ui, placing.caveats, kNote, "placing/caveats");
  text(ui, placing.scale, kNote, "placing/scale");
}

}  // namespace

void gallery_view(Ui& ui, App& app) {
  app.route.title = "Real results";
  heading(ui, 2, app.route.title, kTitle, kScreenId);
  gap(ui, kSmall);
  const benchmarks::Benchmark& benchmark = benchmark_tabs(ui, app);
  gap(ui, 12);
  text(ui, fmt("{} Compare figures only within one card.", benchmark.words.question),
       kBody.in(&Theme::muted));
  gap(ui, 12);
  if (!has_gallery(ui, app)) return;
  for (const report::Board& board : gallery_boards(app)) {
    if (board.benchmark != &benchmark) continue;
    card(ui, [&] { board_card(ui, app, board); });
    gap(ui, kMedium);
  }
}

void placing_view(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  if (shown.activity != Activity::idle || shown.from_gallery) return;
  gap(ui, kMedium);
  card(ui, [&] {
    placing_card(ui, app);
    text_link(ui, "placing/gallery", "See the gallery →",
              report::fragment_of(address_of(app.route, kGalleryScreen, shown.report.benchmark)));
  });
}

}  // namespace demur::ui
