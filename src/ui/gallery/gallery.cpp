#include "ui/gallery/gallery.hpp"

#include <utility>

#include "base/text.hpp"
#include "ui/app.hpp"

namespace demur::ui {

std::span<const report::Board> gallery_boards(App& app) {
  Gallery& gallery = app.gallery;
  if (!std::exchange(gallery.asked_for, true)) enqueue(app, FetchGallery{});
  if (!gallery.boards || !*gallery.boards) return {};
  return **gallery.boards;
}

void set_up_like(Form& form, const report::Board& board) {
  const Form usual = default_form();
  choose_benchmark(form, *board.benchmark);
  if (!board.dataset.empty()) form.dataset = board.dataset;
  if (!board.prompt.empty()) form.prompts = {board.prompt};
  form.size = board.limit > 0 ? "other" : usual.size;
  form.other_size = board.limit > 0 ? fmt("{}", board.limit) : "";
  form.seed = usual.seed;
  form.repeats = usual.repeats;
  form.switches = usual.switches;
  form.models[form.edited].simulated = false;
}

}  // namespace demur::ui
