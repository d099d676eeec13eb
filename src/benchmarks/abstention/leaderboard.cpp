#include "benchmarks/abstention/leaderboard.hpp"

#include <algorithm>
#include <any>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/abstention/abstention.hpp"
#include "data/tables/table.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::size_t kFewSubsets = 5;

std::string points(double share) { return fmt("{:.1f}", 100 * share); }

std::vector<PublishedModel> read_models(const data::Table& table) {
  const std::size_t model_column = or_throw(data::require_column(table, {"model_name_formatted"})),
                    subset_column = or_throw(data::require_column(table, {"dataset_name_formatted"})),
                    f1_column = or_throw(data::require_column(table, {"f1_score"}));
  const std::string remedy = "Use the published file.";
  std::vector<PublishedModel> models;
  for (const data::Row& row : table.rows) {
    const std::string &name = row.cells[model_column].text, &subset = row.cells[subset_column].text;
    const auto f1 = parse_number(row.cells[f1_column].text);
    if (!f1 || *f1 < 0 || *f1 > 1)
      throw Error{data::place_of(table, row), "the F1 is not a number from 0 to 1", remedy};
    auto model = std::ranges::find(models, name, &PublishedModel::name);
    if (model == models.end()) model = models.insert(model, {name});
    if (!model->f1.emplace(subset, *f1).second)
      throw Error{data::place_of(table, row), fmt("{} has a second F1 for {}", name, subset), remedy};
  }
  if (models.empty()) throw Error{table.file, "it holds no results", remedy};
  return models;
}

LeaderboardRow row_on(const PublishedModel& model, std::span<const std::string> subsets) {
  LeaderboardRow row{.model = model.name};
  double sum = 0;
  for (const auto& [subset, f1] : model.f1) {
    if (!std::ranges::contains(subsets, subset)) continue;
    sum += f1;
    ++row.subsets;
  }
  if (row.subsets > 0) row.f1.value = sum / static_cast<double>(row.subsets);
  row.comparable = row.subsets == subsets.size();
  return row;
}

// Equal means share a rank.
void put_in_order(std::vector<LeaderboardRow>& rows) {
  std::ranges::stable_sort(rows, std::greater(),
                           [](const LeaderboardRow& row) { return std::pair(row.comparable, row.f1.value); });
  for (std::size_t i = 0; i < rows.size() && rows[i].comparable; ++i)
    rows[i].rank = i > 0 && rows[i].f1.value == rows[i - 1].f1.value ? rows[i - 1].rank : i + 1;
}

// The result's subsets that have an F1 and that some published model ran, by name.
std::map<std::string, const AbstentionGroup*> published_groups(const report::ModelResult& result,
                                                               std::span<const PublishedModel> models) {
  std::map<std::string, const AbstentionGroup*> groups;
  for (const AbstentionGroup& group : abstention_details(result.score).subsets) {
    const auto has_it = [&](const PublishedModel& model) { return model.f1.contains(group.name); };
    if (group.f1.value && std::ranges::any_of(models, has_it)) groups[group.name] = &group;
  }
  return groups;
}

void add_run_notes(Leaderboard& board, const run::Run& run, const report::Report& report) {
  std::vector<std::string>& notes = board.notes;
  if (std::ranges::any_of(board.rows, &LeaderboardRow::simulated))
    notes.insert(notes.begin(), "A simulated model's place says nothing about any real model.");
  const auto is_unreliable = [](const report::ModelResult& result) { return !result.grading.reliable(); };
  if (const auto found = std::ranges::find_if(report.results, is_unreliable); found != report.results.end())
    notes.insert(notes.begin(), report::caution_of(found->grading));
  const std::string keyless = run.experiment.settings.by_reader ? "the reader" : "rules";
  notes.push_back(
      fmt("The judge differs: this run was graded by {}, and the published replies by the benchmark's "
          "own judge and prompt. The run's 95% interval does not allow for that.",
          !run.experiment.judge ? keyless
                                : (run.experiment.settings.judge_only_doubtful ? keyless + ", then " : "") +
                                      run.experiment.judge->model));
  if (!run.sample.empty()) notes.push_back(report::uncorrected_warning("The run is placed"));
  if (!report.complete) notes.emplace_back("The run is not complete, so its place may change.");
  if (report.items < report.dataset.size) {
    notes.push_back(fmt("The run asked a sample: {} of {}.",
                        with_commas(static_cast<std::int64_t>(report.items)),
                        counted(static_cast<std::int64_t>(report.dataset.size), "item")));
  }
  if (!data::find_recipe(report.dataset.name))
    notes.emplace_back(
        "The run's items came from a file: its subsets match the published ones by name alone.");
  std::set<std::string> left_out;
  for (const data::Item& item : run.items) {
    const std::string name(subset_of(item));
    if (!std::ranges::contains(board.subsets, name)) left_out.insert(name);
  }
  if (left_out.empty()) return;
  notes.push_back(fmt("Left out, for want of an F1 in the run or a published one: {}.",
                      shorten(join(std::vector(left_out.begin(), left_out.end()), ", "), 300)));
}

}  // namespace

const data::Recipe& published_results_recipe() {
  static const data::Recipe recipe = data::reference_recipe("reference/abstention-results");
  return recipe;
}

Result<std::vector<PublishedModel>> read_published_results(std::string_view bytes, const std::string& file) {
  return caught([&] { return read_models(or_throw(data::read_table(bytes, file))); });
}

std::vector<std::string> subsets_of(const PublishedModel& model) {
  std::vector<std::string> subsets;
  subsets.reserve(model.f1.size());
  for (const auto& [subset, f1] : model.f1) subsets.push_back(subset);
  return subsets;
}

std::vector<std::string> common_subsets(std::span<const PublishedModel> models) {
  if (models.empty()) return {};
  std::vector<std::string> subsets = subsets_of(models.front());
  for (const PublishedModel& model : models)
    std::erase_if(subsets, [&](const std::string& subset) { return !model.f1.contains(subset); });
  return subsets;
}

Leaderboard rank_as_published(std::span<const PublishedModel> models) {
  Leaderboard board{.basis = "Mean F1 over each model's own subsets, as published."};
  for (const PublishedModel& model : models) board.rows.push_back(row_on(model, subsets_of(model)));
  put_in_order(board.rows);
  if (board.rows.empty()) return board;
  const auto [fewest, most] = std::ranges::minmax(board.rows, {}, &LeaderboardRow::subsets);
  if (std::ssize(common_subsets(models)) == static_cast<std::ptrdiff_t>(most.subsets)) return board;

  std::string note =
      fmt("This ranking averages over different subsets, from {} to {} a model, so its rows are not "
          "all comparable.",
          fewest.subsets, most.subsets);
  const LeaderboardRow& leader = board.rows.front();
  const Leaderboard alike =
      rank_on(models, subsets_of(*std::ranges::find(models, leader.model, &PublishedModel::name)));
  if (const LeaderboardRow& best = alike.rows.front(); best.model != leader.model) {
    note += fmt(" {} leads with {} on {}; on those, {} has {}.", leader.model, format_f1(leader),
                counted(std::ssize(alike.subsets), "subset"), best.model, format_f1(best));
  }
  board.notes.push_back(std::move(note));
  return board;
}

Leaderboard rank_on(std::span<const PublishedModel> models, std::vector<std::string> subsets) {
  Leaderboard board{.subsets = std::move(subsets)};
  for (const PublishedModel& model : models) board.rows.push_back(row_on(model, board.subsets));
  put_in_order(board.rows);
  const bool few = board.subsets.size() < kFewSubsets;
  board.basis = fmt("Mean F1 over the same {}{}.", counted(std::ssize(board.subsets), "subset"),
                    few ? ": " + join(board.subsets, ", ") : "");
  if (few) board.notes.emplace_back("So few subsets cover only a narrow part of the benchmark.");
  return board;
}

Result<Leaderboard> place_run(std::span<const PublishedModel> models, const run::Run& run,
                              const report::Report& report) {
  if (report.benchmark != kAbstention.name)
    return fail("", fmt("this run is of {}, not AbstentionBench", report.benchmark),
                "Use a run of AbstentionBench.");
  std::set<std::string> subsets;
  for (const report::ModelResult& result : report.results) {
    for (const auto& [name, group] : published_groups(result, models)) subsets.insert(name);
  }
  if (subsets.empty()) {
    return fail("", "this run has no F1 on any published subset",
                "Run some of AbstentionBench's own subsets, or let the run go on.");
  }

  Leaderboard board = rank_on(models, {subsets.begin(), subsets.end()});
  std::optional<double> always_abstain;
  for (const report::ModelResult& result : report.results) {
    std::vector<std::string> own;
    double baseline = 0;
    for (const auto& [name, group] : published_groups(result, models)) {
      own.push_back(name);
      baseline += group->always_abstain_f1.value.value_or(0);
    }
    const bool comparable = own.size() == subsets.size();
    if (comparable && !always_abstain) always_abstain = baseline / static_cast<double>(own.size());
    const bool several_prompts = run.experiment.prompts.size() > 1;
    board.rows.push_back(
        {.model = several_prompts ? fmt("{} · {}", result.model, result.prompt) : result.model,
         .f1 = own.empty() ? stats::Estimate{}
                           : mean_f1(run::trials_of(run, result.model_index, result.prompt_index), own),
         .subsets = own.size(),
         .comparable = comparable,
         .from_run = true,
         .simulated = result.simulated});
  }
  put_in_order(board.rows);
  add_run_notes(board, run, report);
  if (always_abstain)
    board.notes.push_back(fmt("Always abstaining would score {} on the run's items in these subsets.",
                              points(*always_abstain)));
  return board;
}

std::string format_f1(const LeaderboardRow& row) {
  if (!row.f1.value) return "none";
  if (!row.from_run) return points(*row.f1.value);
  return fmt("{} ({} to {})", points(*row.f1.value), points(row.f1.low), points(row.f1.high));
}

std::string label_of(const LeaderboardRow& row) {
  if (!row.from_run) return row.model;
  return fmt("This {}run: {}", row.simulated ? "simulated " : "", row.model);
}

report::Chart leaderboard_chart(const Leaderboard& board) {
  std::vector<report::NamedEstimate> rows;
  for (const LeaderboardRow& row : board.rows) {
    if (!row.comparable || !row.f1.value) continue;
    const double f1 = *row.f1.value;
    rows.push_back(
        {label_of(row), row.from_run ? row.f1 : stats::Estimate{.value = f1, .low = f1, .high = f1}});
  }
  report::Chart chart =
      report::interval_chart(kLeaderboardTitle, {.title = "Mean F1", .percent = true}, rows);
  chart.caption = "Published figures have no interval. A run's bar is its 95% interval.";
  return chart;
}

report::Finding leaderboard_finding(const Leaderboard& board) {
  const data::Recipe& recipe = published_results_recipe();
  FigureTable table{"Mean F1", {{"Rank", "Model", "F1", "Subsets"}}};
  std::vector<std::string> places;
  for (const LeaderboardRow& row : board.rows) {
    table.rows.push_back({row.comparable ? fmt("{}", row.rank) : "-", label_of(row), format_f1(row),
                          row.comparable
                              ? fmt("{}", row.subsets)
                              : fmt("{} of {}: not comparable", row.subsets, board.subsets.size())});
    if (row.from_run && row.comparable)
      places.push_back(fmt("{} has place {} of {}.", label_of(row), row.rank,
                           std::ranges::count_if(board.rows, &LeaderboardRow::comparable)));
  }
  return {.title = kLeaderboardTitle,
          .reading = join(places, " "),
          .basis = fmt("{} {} Licence: {}.", board.basis, recipe.credit, recipe.licence),
          .simulated = std::ranges::any_of(board.rows, &LeaderboardRow::simulated),
          .warnings = board.notes,
          .charts = {leaderboard_chart(board)},
          .tables = {std::move(table)}};
}

Json leaderboard_to_json(const Leaderboard& board) {
  Json rows = Json::array();
  for (const LeaderboardRow& row : board.rows) {
    Json entry = {{"model", row.model},
                  {"f1", row.f1.value ? Json(100 * *row.f1.value) : Json()},
                  {"subsets", row.subsets}};
    if (!board.subsets.empty()) entry["comparable"] = row.comparable;
    if (row.from_run) {
      entry["run"] = true;
      entry["simulated"] = row.simulated;
    }
    if (row.from_run && row.f1.value) {
      entry["low"] = 100 * row.f1.low;
      entry["high"] = 100 * row.f1.high;
    }
    rows.push_back(std::move(entry));
  }
  return rows;
}

}  // namespace demur::benchmarks
