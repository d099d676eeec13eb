#include "host/page/local.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "host/page/runs.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/model_folder.hpp"
#include "host/shared/network.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/local_wire.hpp"
#include "models/url.hpp"

namespace demur::host {
namespace {

constexpr double kProgressGapMs = 300;

Task<> list_downloads(Page& page) {
  std::vector<ui::Download> downloads;
  for (const StoredModel& model : co_await stored_models())
    downloads.push_back({model.id, model.revision, model.bytes, model.complete, model.file, model.picked_by});
  page.app.device.downloads = std::move(downloads);
  if (page.screen) request_frame(page);
  co_return {};
}

LocalOptions options_for(Page& page) {
  const std::string hub = ui::hub_of(page.app.device);
  const auto show = [&page](const LocalProgress& progress) {
    const char* const verbs[] = {"Downloading", "Checking", "Loading"};
    auto& work = page.app.device.preparation;
    if (!work) return;
    work->words = fmt("{} {}", verbs[static_cast<int>(progress.stage)], shorten(progress.model, 200));
    work->done = progress.done;
    work->size = progress.size;
    request_frame(page, kProgressGapMs);
  };
  return {.endpoint = hub,
          .token = ui::key_for(page.app.form.keyring, hub),
          .on_progress = show,
          .cancelled = [&page] { return page.app.device.cancelled; }};
}

// What can be told before anything is downloaded.
Task<> check_ready(const ui::Device& device, const run::Experiment& experiment) {
  or_throw(ui::check_downloads(experiment, device));
  bool needs_gpu = false;
  for (const models::ModelSpec& spec : run::local_models_of(experiment)) {
    needs_gpu = needs_gpu || spec.device == "gpu";
    if (ui::is_on_disk(spec) && !device.own_files.contains(spec.model)) {
      const std::string_view kind = models::names_gguf_file(spec) ? "file" : "folder";
      throw Error{spec.model, fmt("this tab cannot read the {} yet", kind),
                  fmt("Choose the {} again, then go on.", kind)};
    }
    if (ui::needs_download(spec, device) && !models::origin_of(ui::hub_of(device)))
      throw Error{"Hub address", "it is not a plain http:// or https:// address", "Correct it, or empty it."};
  }
  if (!needs_gpu) co_return {};
  const Outcome adapter = co_await effect("gpu_adapter", Json::object());
  if (!adapter.value.is_object())
    throw Error{"WebGPU", "this browser offers none", "Choose the CPU, or use a browser that has WebGPU."};
  co_return {};
}

bool is_loaded(const run::Experiment& experiment) {
  const std::vector<LoadedModel> loaded = loaded_local_models();
  const auto name_of = [](const LoadedModel& model) { return models::engine_name(model.spec); };
  return std::ranges::all_of(run::local_models_of(experiment), [&](const models::ModelSpec& spec) {
    return std::ranges::contains(loaded, models::engine_name(spec), name_of);
  });
}

struct Preparing {
  Page& page;
  ~Preparing() {
    page.app.device.preparation.reset();
    refresh_downloads(page);
    request_frame(page);
  }
};

// Of the files chosen together: a split one's first part, or the one that a folder of them would give.
std::string gguf_among(const std::vector<std::string>& files) {
  return models::choose_gguf("", files, "").value_or(models::first_part_of(files.front()));
}

// `name` is a folder's, or empty for files that were chosen by themselves.
void take_folder(const Json& value) {
  ui::Device& device = the_page().app.device;
  const std::string id = text_of(member(value, "id")), folder = text_of(member(value, "name"));
  std::vector<std::string> files;
  for (const Json& file : member(value, "files")) files.push_back(text_of(file));
  if (files.empty()) return;
  const std::string owner = id.substr(id.find('/') + 1);
  const bool again = id.starts_with(ui::kFolderAgainId);
  const std::string name = again ? owner : "./" + (folder.empty() ? gguf_among(files) : folder);
  perform("name_folder", {{"name", folder.empty() ? folder_above(name) : name}, {"add", folder.empty()}});
  device.own_files.insert(name);
  if (!again) device.picked = {owner, name, std::move(files)};
  request_frame(the_page());
}

void take_device(const Json& value) {
  using enum ui::Device::Store;
  ui::Device& device = the_page().app.device;
  if (const double gigabytes = number_of(member(value, "memory_gb")); gigabytes > 0)
    device.memory_bytes = gigabytes * (1 << 30);
  device.store = text_of(member(value, "protocol")) == "file:" ? from_disk
                 : is_true(member(value, "has_caches"))        ? works
                                                               : insecure;
}

void show_hashing(const Json& value) {
  auto& work = the_page().app.device.preparation;
  if (!work) return;
  work->done = static_cast<std::int64_t>(number_of(member(value, "done")));
  work->size = static_cast<std::int64_t>(number_of(member(value, "size")));
  request_frame(the_page(), kProgressGapMs);
}

// NOLINTBEGIN(performance-unnecessary-value-param): EventHandler fixes the signature.
const EventHandler kDevice("device", [](Outcome event) { take_device(event.value); });
const EventHandler kFolder("folder", [](Outcome event) { take_folder(event.value); });
const EventHandler kHashing("hash_progress", [](Outcome event) { show_hashing(event.value); });
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace

void find_gpu(Page& page) {
  ui::Device& device = page.app.device;

  perform("gpu_adapter", Json::object(), {}, [&page, &device](const Outcome& found) {
    device.probe = ui::Device::Probe::known;
    if (found.value.is_object())
      device.adapter = {text_of(member(found.value, "name")), is_true(member(found.value, "software"))};
    request_frame(page);
  });
}

void gauge_device(Page& page, const std::string& path) {
  // If it fails there is no forecast, and a run says what is wrong.
  perform("engine_gauge", {{"device", path}}, {}, [&page, path](const Outcome& timed) {
    page.app.device.gauges[path] = {number_of(member(timed.value, "products_per_second")),
                                    static_cast<int>(number_of(member(timed.value, "workers"), 1))};
    request_frame(page);
  });
}

void refresh_downloads(Page& page) {
  // Without storage there are none, and the form offers none.
  launch(list_downloads(page), [](const Error&) {});
}

Task<> delete_download(Page& page, std::string name) {
  const Loading loading(page, "the downloads");
  const Json question = fmt("Delete {} from this browser? Its runs stay.", name);
  if (!is_true((co_await effect("confirm", question)).value)) co_return {};
  close_local_models();
  co_await delete_stored_model(std::move(name));
  co_await list_downloads(page);
  co_return {};
}

Task<std::optional<run::Experiment>> prepare_models(Page& page, run::Experiment experiment,
                                                    ui::Preparation::Place place) {
  ui::Device& device = page.app.device;
  device.cancelled = false;
  if (is_loaded(experiment)) co_return experiment;
  device.preparation = {.place = place, .words = "Finding the model’s files"};
  const Preparing preparing{page};
  perform("model_begin", Json::object());
  request_frame(page);
  try {
    co_await check_ready(device, experiment);
    experiment = co_await load_local_models(std::move(experiment), options_for(page));
  } catch (const Error&) {
    if (!device.cancelled) throw;
  }
  if (device.cancelled) co_return std::nullopt;
  co_return experiment;
}

void cancel_local(Page& page) {
  ui::Device& device = page.app.device;
  if (!device.preparation && !device.speed_test.answered) return;
  device.cancelled = true;
  perform("model_cancel", Json::object());
  cancel_requests("");
  if (device.speed_test.answered) close_local_models();
}

}  // namespace demur::host
