// The gallery as the page holds it. Its file is fetched when a view first needs it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/gallery/gallery.hpp"
#include "ui/setup/form.hpp"

namespace demur::ui {

struct App;

inline constexpr const char* kGalleryScreen = "gallery";

struct Gallery {
  bool asked_for = false;
  std::optional<Result<std::vector<report::Board>>> boards;
  std::map<std::string, bool> open_details;  // by board
};

// None until they have come.
std::span<const report::Board> gallery_boards(App& app);

// The board's evaluation and questions, or the evaluation's usual ones where Demur lacks those, for a model
// of the user's.
void set_up_like(Form& form, const report::Board& board);

}  // namespace demur::ui
