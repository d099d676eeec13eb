#include "host/command/files.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/grid.hpp"
#include "data/tables/nested.hpp"
#include "host/command/loading.hpp"
#include "host/command/own_file.hpp"
#include "host/command/terminal.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/datasets.hpp"
#include "host/shared/hub_tables.hpp"
#include "host/shared/paths.hpp"
#include "run/log/sniff.hpp"

namespace demur::host {

namespace {

// What this command has read, which no output may replace.
std::vector<std::string>& files_in_use() {
  static std::vector<std::string> paths;
  return paths;
}

Task<LoadedDataset> load_parts(const data::Recipe& recipe, std::vector<std::string> without,
                               std::string folder) {
  std::vector<std::string> failed;
  try {
    co_return co_await load_recipe(
        recipe, {.folder = std::move(folder),
                 .without = without,
                 .on_failed_parts = [&](std::vector<std::string> parts) { failed = std::move(parts); }});
  } catch (Error& error) {
    without.append_range(failed);
    if (!failed.empty())
      error.remedy +=
          fmt("\nTo go on without {}, give the experiment \"without\": {}. Its result will say so.",
              listed(failed), to_text(without));
    throw;
  }
}

}  // namespace

Error file_fault(const std::string& error, const std::string& path) {
  constexpr std::array<std::string_view, 3> kKnown[] = {
      {"ENOENT", "there is no such file or folder", "Check the path."},
      {"ENOTDIR", "a part of this path is a file, not a folder", "Check the path."},
      {"EISDIR", "this is a folder", "Name a file."},
      {"ENOSPC", "the disk is full", "Free some space."},
      {"EDQUOT", "the disk is full, as far as your quota goes", "Free some space."},
      {"EFBIG", "it has reached the largest size that the system allows a file",
       "Raise that limit (ulimit -f), or use another disk."},
      {"EROFS", "its disk is read-only", "Choose another folder."},
      {"ENOMEM", "there is not enough memory for it", "Use a smaller file."},
  };
  for (const auto& [code, cause, remedy] : kKnown)
    if (error.starts_with(code)) return {path, std::string(cause), std::string(remedy)};
  return {path, fmt("it cannot be used ({})", error), "Check the path and its permissions."};
}

void check_file_effect(const std::string& error, const std::string& path) {
  if (!error.empty()) throw file_fault(error, path);
}

void note_input(std::string path) { files_in_use().push_back(std::move(path)); }

Task<std::optional<std::string>> read_file_if_present(std::string path) {
  Outcome outcome = co_await effect("read_file", {{"path", path}, {"most", data::kMaxFileBytes}});
  if (outcome.error.starts_with("ENOENT")) co_return std::nullopt;
  check_file_effect(outcome.error, path);
  if (is_true(member(outcome.value, "too_large"))) throw data::too_many_bytes(path);
  co_return std::move(outcome.bytes);
}

Task<std::string> read_file(std::string path) {
  auto bytes = co_await read_file_if_present(path);
  if (!bytes) check_file_effect("ENOENT", path);
  note_input(path);
  co_return std::move(*bytes);
}

Task<> make_folder(std::string path) {
  check_file_effect((co_await effect("make_folder", {{"path", path}})).error, path);
  co_return {};
}

Task<> check_output(std::string path) {
  const Outcome found = co_await effect("peek_file", {{"path", path}, {"others", files_in_use()}});
  if (const std::string same = text_of(member(found.value, "same_as")); !same.empty())
    throw Error{path, fmt("writing this would overwrite {}, which the command reads", same),
                "Choose another name."};
  if (run::looks_like_run(found.bytes))
    throw Error{path, "writing this would overwrite a run file", "Choose another name."};
  co_return {};
}

Task<> write_file(std::string path, std::string bytes) {
  co_await check_output(path);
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
    co_return co_await load_parts(*recipe, experiment.without, arguments.get("--data").value_or(""));
  }
  const auto items_in = [&](const data::Table& table, run::Provenance provenance) {
    const benchmarks::Benchmark* benchmark = benchmarks::find_benchmark(experiment.benchmark);
    data::Reading reading =
        or_throw(data::read_rows(table, mapping, benchmark != nullptr ? benchmark->check_item : nullptr));
    provenance.notes.append_range(account_for_rows(table, mapping, reading));
    return LoadedDataset{std::move(reading.items), std::move(provenance)};
  };
  if (data::is_hub_dataset(name)) {
    HubTable loaded = co_await load_hub_table(co_await hub_from_environment(), name);
    print_to_stderr(join(loaded.table.notes, "\n") + "\n");
    data::add_path_columns(loaded.table, mapping);
    co_return items_in(loaded.table, std::move(loaded.provenance));
  }
  const std::string path = resolve_path(name, named_in);
  note_input(path);
  if (auto bytes = co_await read_file_if_present(path))
    co_return items_in(co_await read_table_with_notes(std::move(*bytes), path, mapping), {});

  std::vector<std::string> names;
  for (const data::Recipe& recipe : data::all_recipes()) names.push_back(recipe.name);
  throw Error{path, "there is no such file, and no recipe of that name",
              name.contains('.') ? "Check the path; one in an experiment is relative to that file."
                                 : suggest_name(name, names)};
}

}  // namespace demur::host
