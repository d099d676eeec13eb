#include "host/command/files.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "data/tables/encoding.hpp"
#include "host/command/loading.hpp"
#include "host/command/own_file.hpp"
#include "host/command/terminal.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/datasets.hpp"
#include "host/shared/hub_tables.hpp"
#include "host/shared/paths.hpp"

namespace demur::host {

void check_file_effect(const std::string& error, const std::string& path) {
  if (error.empty()) return;
  if (error.starts_with("ENOENT")) throw Error{path, "there is no such file or folder", "Check the path."};
  if (error.starts_with("EISDIR")) throw Error{path, "this is a folder", "Name a file."};
  if (error.starts_with("ENOSPC") || error.starts_with("EDQUOT"))
    throw Error{path, "the disk is full", "Free some space."};
  throw Error{path, fmt("it cannot be used ({})", error), "Check the path and its permissions."};
}

Task<std::optional<std::string>> read_file_if_present(std::string path) {
  Outcome outcome = co_await effect("read_file", {{"path", path}});
  if (outcome.error.starts_with("ENOENT")) co_return std::nullopt;
  check_file_effect(outcome.error, path);
  co_return std::move(outcome.bytes);
}

Task<std::string> read_file(std::string path) {
  auto bytes = co_await read_file_if_present(path);
  if (!bytes) check_file_effect("ENOENT", path);
  co_return std::move(*bytes);
}

Task<> make_folder(std::string path) {
  check_file_effect((co_await effect("make_folder", {{"path", path}})).error, path);
  co_return {};
}

Task<> write_file(std::string path, std::string bytes) {
  check_file_effect((co_await effect("write_file", {{"path", path}}, std::move(bytes))).error, path);
  co_return {};
}

Task<Json> read_json_file(std::string path) {
  co_return or_throw(parse_json(or_throw(data::decode_text(co_await read_file(path), path)), path));
}

Task<run::Experiment> load_experiment(std::string path) {
  run::Experiment experiment = or_throw(run::read_experiment(co_await read_json_file(path), path));
  if (std::ranges::any_of(experiment.models, &models::ModelSpec::imported))
    throw Error{path, "an imported model is never asked the questions",
                "Use `demur import` for its replies."};
  co_return experiment;
}

Task<LoadedDataset> load_dataset(std::string name, std::string named_in, const Arguments& arguments) {
  const run::Experiment only_data{.dataset = std::move(name), .mapping = mapping_from(arguments)};
  co_return co_await load_dataset(only_data, std::move(named_in), arguments);
}

Task<LoadedDataset> load_dataset(const run::Experiment& experiment, std::string named_in,
                                 const Arguments& arguments) {
  const std::string& name = experiment.dataset;
  const data::Mapping& mapping = experiment.mapping;
  if (const data::Recipe* recipe = data::find_recipe(name)) {
    if (mapping != data::Mapping())
      throw Error{name, "a recipe chooses its own sheet, columns and rows",
                  "Set those only for a file of yours."};
    co_return co_await load_recipe(*recipe, arguments.get("--data").value_or(""));
  }
  const auto items_in = [&](const data::Table& table) {
    const benchmarks::Benchmark* benchmark = benchmarks::find_benchmark(experiment.benchmark);
    data::Reading reading =
        or_throw(data::read_rows(table, mapping, benchmark != nullptr ? benchmark->check_item : nullptr));
    account_for_rows(table, mapping, reading.unusable);
    return std::move(reading.items);
  };
  if (data::is_hub_dataset(name)) {
    HubTable loaded = co_await load_hub_table(co_await hub_from_environment(), name);
    print_to_stderr(join(loaded.table.notes, "\n") + "\n");
    co_return LoadedDataset{items_in(loaded.table), std::move(loaded.files)};
  }
  const std::string path = resolve_path(name, named_in);
  if (auto bytes = co_await read_file_if_present(path))
    co_return LoadedDataset{items_in(co_await read_table_with_notes(std::move(*bytes), path, mapping.sheet))};
  std::vector<std::string> names;
  for (const data::Recipe& recipe : data::all_recipes()) names.push_back(recipe.name);
  throw Error{path, "there is no such file, and no recipe of that name",
              name.contains('.') ? "Check the path; one in an experiment is relative to that file."
                                 : suggest_name(name, names)};
}

}  // namespace demur::host
