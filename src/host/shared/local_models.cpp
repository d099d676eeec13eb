#include "host/shared/local_models.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/model_download.hpp"
#include "host/shared/model_progress.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/local_wire.hpp"
#include "models/local/reader_model.hpp"
#include "run/experiment/grader.hpp"

namespace demur::host {
namespace {

struct Engine {
  LoadedModel model;
  bool broken = false;  // by a fatal error; the next load starts it afresh
};

// By `engine_name`.
std::map<std::string, Engine>& engines() {
  static std::map<std::string, Engine> running;
  return running;
}

void close_engines(const std::function<bool(const std::string&)>& is_unwanted) {
  std::erase_if(engines(), [&](const auto& entry) {
    if (!is_unwanted(entry.first)) return false;
    perform("engine_close", {{"engine", entry.first}});
    return true;
  });
}

void pin(models::ModelSpec& spec, const ModelFiles& files) {
  spec.revision = files.revision;
  spec.file = files.file;
  if (models::is_gguf(spec)) spec.weight_bits = models::ModelSpec().weight_bits;
}

// Where `spec` leaves it open, it takes the weights that the run began with.
void keep_to(models::ModelSpec& spec, const models::ModelSpec& begun) {
  if (spec.model != begun.model) return;
  if (!spec.file.empty() && !models::choose_gguf("", {&begun.file, 1}, spec.file)) return;
  spec.file = begun.file;
  if (spec.revision.empty()) spec.revision = begun.revision;
}

Task<LoadedModel> start_engine(const models::ModelSpec& spec, const ModelFiles& files,
                               const LocalOptions& options) {
  const std::string name = models::engine_name(spec);
  if (const auto found = engines().find(name); found == engines().end() || found->second.broken) {
    close_engines([&](const std::string& other) { return other == name; });
    stop_if_cancelled(spec.model, options);
    Json arguments = {{"engine", name},
                      {"folder", files.folder},
                      {"weight_bits", spec.weight_bits},
                      {"device", spec.device},
                      {"reader", models::is_reader(spec)}};
    for (const auto& [file, size] : files.sizes)
      arguments["files"][file.substr(file.rfind('/') + 1)] = files.prefix + file;
    const ProgressRelay relay(
        options, {models::is_reader(spec) ? spec.name : spec.model, LocalProgress::Stage::loading});
    const Outcome loaded = co_await effect("engine_load", std::move(arguments));
    if (!loaded.error.empty()) {
      perform("engine_close", {{"engine", name}});
      throw Error{spec.model, "it could not be loaded", loaded.error};
    }
    engines()[name] = {{spec,
                        {text_of(member(loaded.value, "description")),
                         text_of(member(loaded.value, "engine")), text_of(member(loaded.value, "weights"))},
                        text_of(member(loaded.value, "path")) == "webgpu",
                        is_true(member(loaded.value, "software"))}};
  }
  LoadedModel model = engines()[name].model;
  model.spec = spec;
  co_return model;
}

// Two lanes of one model find its files once.
bool has_same_files(const models::ModelSpec& a, const models::ModelSpec& b) {
  return a.model == b.model && a.file == b.file && a.revision == b.revision;
}

}  // namespace

bool has_local_model(const run::Experiment& experiment) { return !run::local_models_of(experiment).empty(); }

Task<LoadedModel> load_local_model(models::ModelSpec spec, LocalOptions options) {
  const ModelFiles files = co_await obtain_model_files(spec, options);
  pin(spec, files);
  co_return co_await start_engine(spec, files, options);
}

Task<run::Experiment> load_local_models(run::Experiment experiment, LocalOptions options,
                                        const run::Experiment* begun) {
  struct Wanted {
    models::ModelSpec* spec;
    models::ModelSpec as_named;
    ModelFiles files;
  };
  std::vector<Wanted> wanted;
  for (std::size_t lane = 0; lane < run::lane_count(experiment); ++lane) {
    models::ModelSpec& spec = lane < experiment.models.size() ? experiment.models[lane] : *experiment.judge;
    if (!models::is_local(spec)) continue;
    if (begun != nullptr && lane < run::lane_count(*begun)) keep_to(spec, run::model_of_lane(*begun, lane));
    wanted.push_back({&spec, spec});
  }
  models::ModelSpec reader = models::reader_model();
  if (experiment.settings.by_reader) wanted.push_back({&reader, reader});
  for (Wanted& one : wanted) {
    const auto first = std::ranges::find_if(
        wanted, [&](const Wanted& other) { return has_same_files(one.as_named, other.as_named); });
    if (&*first == &one)
      one.files = co_await obtain_model_files(*one.spec, options);
    else
      one.files = first->files;
    pin(*one.spec, one.files);
  }
  close_engines([&](const std::string& name) {
    return std::ranges::none_of(wanted,
                                [&](const Wanted& one) { return models::engine_name(*one.spec) == name; });
  });
  for (const Wanted& one : wanted) co_await start_engine(*one.spec, one.files, options);
  co_return experiment;
}

std::vector<LoadedModel> loaded_local_models() {
  std::vector<LoadedModel> models;
  for (const auto& [name, engine] : engines()) {
    if (!engine.broken) models.push_back(engine.model);
  }
  return models;
}

void close_local_models() {
  close_engines([](const std::string&) { return true; });
}

void send_to_engine(const models::HttpRequest& request, std::function<void(models::HttpResponse)> done) {
  const auto found = engines().find(request.engine);
  if (found == engines().end()) {
    // Callers expect their answer later, never from inside this call.
    return perform("sleep", {{"ms", 0}}, {}, [done = std::move(done)](const Outcome&) {
      done({200, R"({"error": "The model is not loaded. Resume the run.", "fatal": true})"});
    });
  }
  const Json arguments = {{"engine", request.engine}, {"request", parse_json(request.body).value_or(Json())}};
  perform("engine_generate", arguments, {},
          [done = std::move(done), name = request.engine, used = found->second.model.used](Outcome outcome) {
            Json body = std::move(outcome.value);
            if (!body.is_object()) body = {{"error", outcome.error}, {"fatal", true}};
            if (is_true(member(body, "fatal")) && engines().contains(name)) engines()[name].broken = true;
            models::add_engine_used(body, used);
            done({200, to_text(body)});
          });
}

}  // namespace demur::host
