// Local models outside the editor: progress, the speed test, and the list of downloads.
#include "ui/models/local_view.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/local_list.hpp"
#include "models/local/reader_model.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

void work_under_way(Ui& ui, App& app, const std::string& words, double share) {
  const auto progress = [&] {
    gap(ui, kTight);
    text(ui, words, kLabel, "preparation");
    gap(ui, 6);
    progress_bar(ui, "Progress of the local model", std::min(share, 1.0));
  };
  const auto cancel = [&] {
    if (button(ui, "cancel-local", "Cancel", {.disabled = app.device.cancelled})) enqueue(app, CancelLocal{});
  };
  gap(ui, kMedium);
  columns(ui, {{progress}, {.content = cancel, .fixed = button_width(ui, "Cancel")}}, {.stack_below = 0});
}

void speed_result(Ui& ui, const Speed& speed) {
  gap(ui, kMedium);
  text(ui, finding_of(speed), kHeading, "speed");
  text(ui,
       fmt("{}, with {}, on {}. It wrote {} for prompts of {} in {:.2f} s.", shorten(speed.model, 200),
           speed.weights, speed.ran_on, counted(speed.output_tokens, "token"),
           counted(speed.input_tokens, "token"), speed.seconds),
       kNote, "speed-basis");
  if (!speed.software) return;
  gap(ui, kSmall);
  notice(ui, Tone::warning, "This is a software adapter: the figures say nothing of a real GPU.");
}

void download_row(Ui& ui, App& app, const Download& download) {
  const std::string name = download.file.empty() ? download.id : fmt("{}/{}", download.id, download.file);
  const auto what = [&] {
    const bool is_reader = download.id == models::reader_model().model;
    text(ui, is_reader ? "The reader: " + download.id : download.id, {15, 22, Face::strong});
    text(ui,
         fmt("{}{}{} · revision {}", download.file.empty() ? "" : download.file + " · ",
             models::describe_bytes(download.bytes),
             download.complete ? "" : " so far: it goes on when next needed", download.revision.substr(0, 8)),
         kNote);
  };
  const auto action = [&] {
    const std::string id = fmt("delete-download/{}/{}", name, download.revision);
    if (button(ui, id, "Delete", {.disabled = is_busy(app)})) enqueue(app, DeleteDownload{name});
    ui.frame.nodes.back().label += " the download of " + name;
  };
  columns(ui, {{what}, {.content = action, .fixed = button_width(ui, "Delete")}}, {.stack_below = 0});
}

}  // namespace

void local_needs_view(Ui& ui, App& app, const run::Experiment& experiment) {
  if (const Result<> possible = check_downloads(experiment, app.device); !possible) {
    gap(ui, kSmall);
    notice(ui, Tone::warning, describe(possible.error()), "needs-download");
  } else if (const std::string ahead = downloads_ahead(experiment, app.device); !ahead.empty()) {
    gap(ui, kSmall);
    notice(ui, Tone::warning, fmt("To go on, this browser will download {}.", ahead), "needs-download");
  }
  std::set<std::string> seen;  // two models may be files of one folder
  for (const models::ModelSpec& spec : local_weights_of(experiment)) {
    if (!is_on_disk(spec) || !seen.insert(spec.model).second) continue;
    const bool is_file = models::names_gguf_file(spec);
    const bool chosen = app.device.own_files.contains(spec.model);
    if (chosen && app.shown->problems.empty()) continue;
    gap(ui, kSmall);
    text(ui,
         fmt("The weights are in the {} {}{}.", is_file ? "file" : "folder", shorten(spec.model, 200),
             chosen ? "" : ", which this tab can read only once you choose it"),
         kNote);
    gap(ui, kSmall);
    if (is_file)
      gguf_button(ui, kFolderAgainId + spec.model, "Choose the file again");
    else
      folder_button(ui, kFolderAgainId + spec.model, "Choose the folder again");
  }
}

void preparation_view(Ui& ui, App& app, Preparation::Place place) {
  const auto& work = app.device.preparation;
  if (!work || work->place != place) return;
  const std::string amount = work->size > 0   ? fmt(" · {} of {}", models::describe_bytes(work->done),
                                                    models::describe_bytes(work->size))
                             : work->done > 0 ? " · " + models::describe_bytes(work->done)
                                              : "…";
  work_under_way(ui, app, work->words + amount,
                 work->size > 0 ? static_cast<double>(work->done) / static_cast<double>(work->size) : 0);
}

void speed_test_view(Ui& ui, App& app) {
  const ModelForm& model = app.form.models[app.form.edited];
  const SpeedTest& test = app.device.speed_test;
  const auto& work = app.device.preparation;
  if (!runs_here(model) && !test.answered && !(work && work->place == Preparation::Place::speed_test)) return;
  const auto what = [&] {
    heading(ui, 3, "How fast is this device?");
    std::string note =
        fmt("After a warm-up, the model gets {} starter questions at once, in one pass, with up to {} tokens "
            "for each reply.",
            kSpeedQuestions, kSpeedTokens);
    if (const auto spec = model_of(model, {}, "Model"))
      if (const std::string ahead = downloads_ahead({.models = {*spec}}, app.device); !ahead.empty())
        note += fmt(" It first downloads {}.", ahead);
    text(ui, note, kNote);
  };
  const std::string label = "Test the speed";
  const auto action = [&] {
    if (button(ui, "speed-test", label, {.disabled = is_busy(app)})) enqueue(app, TestSpeed{});
  };
  gap(ui, kMedium);
  card(ui, [&] {
    columns(ui, {{what}, {.content = action, .fixed = button_width(ui, label)}}, {.stack_below = 560});
    preparation_view(ui, app, Preparation::Place::speed_test);
    if (test.answered)
      work_under_way(ui, app, fmt("Timing · {} of {}", *test.answered, kSpeedQuestions),
                     static_cast<double>(*test.answered) / kSpeedQuestions);
    error_view(ui, app, ErrorSpot::speed_test);
    if (test.result) speed_result(ui, *test.result);
  });
}

void downloads_view(Ui& ui, App& app) {
  const std::vector<Download>& downloads = app.device.downloads;
  if (downloads.empty()) return error_view(ui, app, ErrorSpot::downloads);
  gap(ui, kSection);
  heading(ui, 2, "Downloaded models", kTitle);
  text(ui, "Stored in this browser, so they run with no network.", kNote);
  error_view(ui, app, ErrorSpot::downloads);
  gap(ui, kMedium);
  card(ui, [&] {
    for (const Download& download : downloads) {
      if (&download != downloads.data()) gap(ui, kMedium);
      download_row(ui, app, download);
    }
  });
}

}  // namespace demur::ui
