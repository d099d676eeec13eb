#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/shared/local_models.hpp"
#include "models/local/local_list.hpp"

namespace demur::host {
namespace {

constexpr Flag kLocalOptions[] = {
    {"--delete", "MODEL", "Delete a downloaded model, or as MODEL/FILE one of its files"}};

std::string engine_for(const models::LocalModel& model) {
  return std::string(model.needs_llama_cpp ? "llama.cpp" : models::kOwnEngine);
}

void print_as_json(const std::vector<StoredModel>& stored) {
  Json object = {{"default", models::default_local_model().id},
                 {"models", Json::array()},
                 {"downloaded", Json::array()}};
  for (const models::LocalModel& model : models::local_models()) {
    object["models"].push_back({{"id", model.id},
                                {"licence", model.licence},
                                {"note", model.note},
                                {"weights", model.gguf.type},
                                {"engine", engine_for(model)},
                                {"download_bytes", models::download_bytes(model)},
                                {"memory_bytes", models::memory_bytes(model)},
                                {"memory_bytes_16", models::memory_bytes(model, 16)},
                                {"memory_bytes_8", models::memory_bytes(model, 8)}});
  }
  for (const StoredModel& model : stored) {
    object["downloaded"].push_back({{"id", model.id},
                                    {"revision", model.revision},
                                    {"bytes", model.bytes},
                                    {"complete", model.complete}});
    if (!model.file.empty()) object["downloaded"].back()["file"] = model.file;
  }
  print_json(object);
}

void print_as_text(const std::vector<StoredModel>& stored) {
  TextTable rows = {{"Model", "Weights", "Download", "Memory", "Engine", "Licence"}};
  for (const models::LocalModel& model : models::local_models()) {
    rows.push_back({std::string(model.id), std::string(model.gguf.type),
                    models::describe_bytes(models::download_bytes(model)),
                    models::describe_bytes(models::memory_bytes(model)), engine_for(model),
                    std::string(model.licence)});
  }
  print(
      fmt("{}\nIn an experiment, start with {{\"provider\": \"local\", \"model\": \"{}\"}}.\n"
          "The model may also be any other GGUF repository on the hub, or a .gguf file of yours.\n\n",
          format_table(rows), models::default_local_model().id));
  if (stored.empty()) return print("Nothing has been downloaded.\n");
  rows = {{"Downloaded", "Revision", "Size"}};
  for (const StoredModel& model : stored)
    rows.push_back({model.file.empty() ? model.id : fmt("{}/{}", model.id, model.file), model.revision,
                    models::describe_bytes(model.bytes) + (model.complete ? "" : " (incomplete)")});
  print(format_table(rows));
}

Task<ExitStatus> local_verb(const Arguments& arguments) {
  if (const auto id = arguments.get("--delete")) {
    co_await delete_stored_model(*id);
    print_to_stderr(fmt("Deleted {}.\n", *id));
    if (!arguments.has("--json")) co_return ExitStatus::done;
  }
  const std::vector<StoredModel> stored = co_await stored_models();
  (arguments.has("--json") ? print_as_json : print_as_text)(stored);
  co_return ExitStatus::done;
}

}  // namespace

const Verb kLocalVerb = {
    "local",       "[--delete MODEL]", "List the models that run on this machine, and the downloads", 0, 0,
    kLocalOptions, local_verb};

}  // namespace demur::host
