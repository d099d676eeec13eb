#include "host/command/loading.hpp"

#include "base/text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/terminal.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/paths.hpp"
#include "models/local/local_list.hpp"
#include "models/local/reader_model.hpp"

namespace demur::host {
namespace {

// One line that is redrawn on a terminal; elsewhere, a line for each stage and now and then.
struct LoadingLine {
  std::string shown_heading;
  double shown_ms = 0;

  void operator()(const LocalProgress& progress) {
    constexpr std::string_view kStages[] = {"Downloading", "Checking", "Loading"};
    std::string line = fmt("{} {}", kStages[std::to_underlying(progress.stage)], progress.model);
    const bool is_new = std::exchange(shown_heading, line) != line;
    if (!is_new && now_ms() - shown_ms < (terminal().is_live ? 100 : 10'000)) return;
    shown_ms = now_ms();
    if (progress.size > 0)
      line += fmt(": {} of {}", models::describe_bytes(progress.done), models::describe_bytes(progress.size));
    if (!terminal().is_live) return print_to_stderr(line + "\n");
    clear_line();
    print_to_stderr(shorten(line, terminal().columns - 2));
  }
};

struct LineClearer {
  ~LineClearer() { clear_line(); }
};

Task<std::string> variable(std::string name) {
  co_return std::string(trim(text_of((co_await effect("environment", {{"name", name}})).value)));
}

Task<LocalOptions> options_for(const std::string& named_in) {
  LocalOptions options{.token = co_await variable("HF_TOKEN"),
                       .folder_root = resolve_path("", named_in),
                       .on_progress = LoadingLine()};
  if (std::string endpoint = co_await variable("HF_ENDPOINT"); !endpoint.empty())
    options.endpoint = std::move(endpoint);
  co_return options;
}

void say_path(const LoadedModel& model) {
  clear_line();
  if (!models::is_reader(model.spec))
    print_to_stderr(fmt("{} runs on {}.\n", model.spec.model, describe_loaded(model)));
}

}  // namespace

std::string describe_loaded(const LoadedModel& model) {
  return fmt("{}, with {}{}", models::describe_path(model.used),
             models::describe_weights(model.spec, model.used),
             model.spec.file.empty() ? "" : " from " + model.spec.file);
}

Task<models::Hub> hub_from_environment() {
  LocalOptions options = co_await options_for("");
  co_return models::Hub{std::move(options.endpoint), std::move(options.token)};
}

Task<run::Experiment> load_models_with_progress(run::Experiment experiment, std::string named_in,
                                                std::string run_path) {
  if (!has_local_model(experiment)) co_return experiment;
  std::optional<run::Experiment> begun;
  if (const auto held = co_await read_run_if_begun(run_path)) begun = held->experiment;
  const LineClearer clearer;
  experiment =
      co_await load_local_models(experiment, co_await options_for(named_in), begun ? &*begun : nullptr);
  for (const LoadedModel& model : loaded_local_models()) say_path(model);
  co_return experiment;
}

Task<LoadedModel> load_model_with_progress(models::ModelSpec spec, std::string named_in) {
  const LineClearer clearer;
  LoadedModel model = co_await load_local_model(std::move(spec), co_await options_for(named_in));
  say_path(model);
  co_return model;
}

}  // namespace demur::host
