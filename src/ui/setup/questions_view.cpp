// The form's questions: which dataset, the files that it needs from the user, and how many to ask.
#include "base/text.hpp"
#include "data/recipes/recipe.hpp"
#include "ui/files/own_file_view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/setup/download_view.hpp"
#include "ui/setup/forecast.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr TextStyle kSmallPrint{12, 18, Face::regular, &Theme::muted};

std::string terms_of(const data::Recipe& recipe) {
  return fmt("Licence: {}. Credit: {}", recipe.licence, recipe.credit);
}

void about_recipe(Ui& ui, Form& form, const data::Recipe& recipe) {
  text(ui, recipe.description, kNote.in(&Theme::ink));
  gap(ui, kTight);
  text(ui, terms_of(recipe), kSmallPrint);
  if (recipe.parts.empty() ||
      !disclosure(ui, "parts", fmt("Its {} subsets and their licences", recipe.parts.size()),
                  form.parts_open))
    return;
  for (const data::Recipe* part : data::parts_of(recipe)) {
    gap(ui, kTight);
    text(ui, part->title, {12, 18, Face::strong});
    text(ui, terms_of(*part), kSmallPrint);
  }
}

}  // namespace

void questions_view(Ui& ui, App& app) {
  Form& form = app.form;
  std::vector<Option> datasets;
  for (const data::Recipe& recipe : data::all_recipes()) {
    if (!suits(recipe, benchmark_of(form))) continue;
    const auto count = static_cast<std::int64_t>(count_of(recipe));
    datasets.insert(
        recipe.name == benchmark_of(form).default_dataset ? datasets.begin() : datasets.end(),
        {recipe.name, count > 0 ? fmt("{} ({})", recipe.title, with_commas(count)) : recipe.title});
  }
  datasets.push_back({kOwnFile, "Your own file"});
  select(ui, "dataset", "Dataset", datasets, form.dataset);
  gap(ui, kSmall);
  if (const data::Recipe* recipe = data::find_recipe(form.dataset)) {
    about_recipe(ui, form, *recipe);
    parts_left_out_view(ui, form);
    supplied_files_view(ui, form, *recipe, kSuppliedFileId);
  } else {
    file_choice_view(ui, app);
  }
  error_view(ui, app, ErrorSpot::question_file);
  if (shows_imported_replies(app)) return;
  gap(ui, kMedium);
  size_view(ui, app);
  if (offers_quick_mode(form)) {
    gap(ui, kSmall);
    checkbox(ui, "even-subsets", "Quick mode: as many from each subset", form.even_subsets);
  }
  const BenchmarkView& view = view_of(app, benchmark_of(form));
  if (view.question_settings) view.question_settings(ui, app);
  if (!view.features_repeats) return;
  gap(ui, kSmall);
  field(ui, "repeats", "Repeats", form.repeats, "1");
}

void supplied_files_view(Ui& ui, const Form& form, const data::Recipe& recipe, const std::string& id_prefix) {
  for (const data::RecipeFile* file : data::files_of(recipe)) {
    if (!can_be_supplied(recipe, *file)) continue;
    const std::string name(split(file->path, '/').back());
    gap(ui, 12);
    text(ui, file->urls.empty() ? "Needs a file from you" : "If the download fails", kLabel);
    text(ui, file->directions, kNote);
    gap(ui, kSmall);
    file_button(ui, id_prefix + file->path, "Choose the file", "");
    ui.frame.nodes.back().label += " " + name;
    if (const auto chosen = form.supplied.find(file->path); chosen != form.supplied.end()) {
      gap(ui, kSmall);
      text(ui, "Chosen: " + chosen->second.name, kLabel);
    }
  }
}

}  // namespace demur::ui
