#include "benchmarks/abstention/leaderboard.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/shared/datasets.hpp"

namespace demur::host {
namespace {

constexpr Flag kLeaderboardOptions[] = {
    {"--common-with", "MODEL", "Rank on that model's subsets"},
    {"--common", "", "Rank on the subsets that every model has"},
    {"--with", "RUN.jsonl", "Place a run among them, on the subsets that it ran"},
};

const benchmarks::PublishedModel& find_model(std::span<const benchmarks::PublishedModel> models,
                                             const std::string& name) {
  std::vector<std::string> names;
  for (const benchmarks::PublishedModel& model : models) {
    if (ascii_lower(model.name) == ascii_lower(name)) return model;
    names.push_back(model.name);
  }
  throw Error{"--common-with", fmt("there is no published model \"{}\"", name), suggest_name(name, names)};
}

Task<benchmarks::Leaderboard> make_board(std::span<const benchmarks::PublishedModel> models,
                                         const Arguments& arguments) {
  if (const auto path = arguments.get("--with")) {
    const run::Run run = co_await read_run_file(*path);
    auto board = benchmarks::place_run(models, run, report::make_report(run));
    if (!board) throw Error{*path, board.error().cause, board.error().remedy};
    co_return std::move(*board);
  }
  if (const auto name = arguments.get("--common-with"))
    co_return benchmarks::rank_on(models, benchmarks::subsets_of(find_model(models, *name)));
  if (!arguments.has("--common")) co_return benchmarks::rank_as_published(models);
  std::vector<std::string> subsets = benchmarks::common_subsets(models);
  if (subsets.empty())
    throw Error{"--common", "no subset has a result for every model", "Use --common-with MODEL."};
  co_return benchmarks::rank_on(models, std::move(subsets));
}

Task<std::vector<benchmarks::PublishedModel>> load_published(const Arguments& arguments) {
  const data::RecipeFile& file = benchmarks::published_results_recipe().files.front();
  const std::string bytes = co_await load_pinned_file(file, arguments.get("--data").value_or(""));
  co_return or_throw(benchmarks::read_published_results(bytes, file.path));
}

Task<ExitStatus> leaderboard_verb(const Arguments& arguments) {
  if (std::ranges::count_if(kLeaderboardOptions,
                            [&](const Flag& option) { return arguments.has(option.name); }) > 1)
    throw Error{"", "--common-with, --common and --with each choose the subsets", "Give only one of them."};
  const data::Recipe& recipe = benchmarks::published_results_recipe();
  const std::vector<benchmarks::PublishedModel> models = co_await load_published(arguments);
  const benchmarks::Leaderboard board = co_await make_board(models, arguments);

  std::string notes;
  for (const std::string& note : board.notes) notes += paragraph(note);
  notes += paragraph(fmt("{} Licence: {}.", recipe.credit, recipe.licence));
  if (arguments.has("--json")) {
    print_json(benchmarks::leaderboard_to_json(board));
    print_to_stderr(paragraph(board.basis) + notes);
  } else {
    print(fmt("{}\n{}\n{}", paragraph(board.basis),
              format_rows(benchmarks::leaderboard_finding(board).tables.front()), notes));
  }
  co_return ExitStatus::done;
}

}  // namespace

Task<report::Finding> leaderboard_finding(const report::NamedRun& named, const report::Report& report,
                                          const Arguments& arguments) {
  const auto board = benchmarks::place_run(co_await load_published(arguments), *named.run, report);
  if (!board) throw Error{named.name, board.error().cause, board.error().remedy};
  co_return benchmarks::leaderboard_finding(*board);
}

const Verb kLeaderboardVerb = {
    "leaderboard",       "[--with RUN.jsonl]", "Rank AbstentionBench's published models", 0, 0,
    kLeaderboardOptions, leaderboard_verb};

}  // namespace demur::host
