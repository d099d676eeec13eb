#include "ui/app.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/gallery/gallery_view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/models/local_view.hpp"
#include "ui/share/link_views.hpp"
#include "ui/shell/back_to_run_view.hpp"
#include "ui/shell/route.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr float kMostWidth = 1200;
constexpr const char* kErrorId = "error";

void first_screen(Ui& ui, App& app) {
  const bool shows_run = is_at_run(app.route);
  if (shows_run && !app.shown) return heading(ui, 2, "Opening the run…", kTitle, kScreenId);
  if (shows_run) {
    run_view(ui, app);
  } else {
    (app.shown ? back_to_run_view : resume_offer_view)(ui, app);
    view_of(app, benchmarks::default_benchmark()).intro(ui, app);
  }
  const BenchmarkView* of_run = shows_run ? &view_of(app, benchmark_of(app.shown->run.experiment)) : nullptr;
  if (of_run != nullptr && of_run->aside) of_run->aside(ui, app);
  past_runs_view(ui, app);
  gap(ui, kSection);
  setup_view(ui, app);
  const BenchmarkView& of_form = view_of(app, benchmark_of(app.form));
  if (&of_form != of_run && of_form.aside) of_form.aside(ui, app);
  downloads_view(ui, app);
  gap(ui, kSection);
  privacy_view(ui, app);
}

}  // namespace

void enqueue(App& app, PageAction action) { app.actions.push_back(std::move(action)); }

const BenchmarkView& view_of(const App& app, const benchmarks::Benchmark& benchmark) {
  static const BenchmarkView general;
  const auto found = std::ranges::find(app.benchmark_views, &benchmark, &BenchmarkView::benchmark);
  return found == app.benchmark_views.end() ? general : *found;
}

void replace_form(App& app, Form form) {
  form.keyring = std::move(app.form.keyring);
  form.catalogs = std::move(app.form.catalogs);
  app.form = std::move(form);
  app.feedback.by_editor.clear();
}

bool is_busy(const App& app) {
  return !app.loading.empty() || (app.shown && app.shown->activity != Activity::idle);
}

report::Address address_of_run(const App& app) {
  return app.shown ? address_of(app.route, kRunScreen, app.shown->stored_id) : address_of(app.route, "");
}

void show_error(App& app, ErrorSpot spot, Error error) {
  app.error = std::move(error);
  app.error_spot = spot;
  app.reveal = kErrorId;
}

void error_view(Ui& ui, const App& app, ErrorSpot spot) {
  if (!app.error || app.error_spot != spot) return;
  gap(ui, kMedium);
  notice(ui, Tone::error, describe(*app.error), kErrorId);
}

void draw_app(Ui& ui, App& app) {
  ui.width = std::floor(std::min(kMostWidth, ui.view.width - 2 * (is_narrow(ui) ? kMedium : 32)));
  ui.x = std::floor((ui.view.width - ui.width) / 2);
  Route& route = app.route;
  route.title.clear();
  const bool embedded = is_embedded(route);
  if (!embedded) {
    gap(ui, kMedium);
    header_view(ui, app);
  }
  error_view(ui, app, ErrorSpot::top);
  gap(ui, embedded ? kMedium : kLarge);
  if (route.address.holds_link())
    opened_link_view(ui, app);
  else if (route.address.screen.starts_with("lesson"))
    lessons_view(ui, app);
  else if (route.address.screen == kGalleryScreen)
    gallery_view(ui, app);
  else
    first_screen(ui, app);
  gap(ui, embedded ? kSmall : kLarge);
  footer_view(ui, app);
  gap(ui, embedded ? kSmall : kSection);
}

}  // namespace demur::ui
