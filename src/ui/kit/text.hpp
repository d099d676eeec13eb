// Text. Whatever the font cannot show, such as a model's name in another script, is left to the browser.
// Nothing here goes through ImGui's format strings or labels, so "%" and "##" are only text.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ui/kit/ui.hpp"

namespace demur::ui {

float text_width(const Ui& ui, std::string_view words, TextStyle style);

// The same, allowing for the scripts that the browser draws, in which a letter takes about one em.
float widest_width(const Ui& ui, std::string_view words, TextStyle style);

// Each cut to that width, keeping what tells it from the others.
std::vector<std::string> names_within(const Ui& ui, std::span<const std::string> names, TextStyle style,
                                      float width);

// With its first letter in upper case, if that is a to z.
std::string capitalised(std::string_view words);

// One line in the middle of `rect`, for a control or a chart whose own node already says it.
void draw_label(Ui& ui, Rect rect, std::string_view words, TextStyle style);

// For a control that draws several lines with `draw_label`. A word that is too long is broken, never cut.
std::vector<std::string> lines_of(const Ui& ui, std::string_view words, TextStyle style, float width);

// A paragraph that wraps in the column.
void text(Ui& ui, std::string_view words, TextStyle style = kBody, const std::string& id = {});

void heading(Ui& ui, int level, std::string_view words, TextStyle style = kHeading,
             const std::string& id = {});

// A short word on a tinted pill.
void badge(Ui& ui, std::string_view words, Colour Theme::* colour);

enum class Tone { warning, error, news };

// A message on a tinted panel. Screen readers announce an error, and news.
void notice(Ui& ui, Tone tone, std::string_view words, const std::string& id = {});

// Content for the browser to lay out, in any script.
void document(Ui& ui, const std::string& id, Markup markup);

// Text to copy, in a fixed-width face. One click selects it all.
void code_block(Ui& ui, const std::string& id, const std::string& words);

// For screen readers alone: they speak it whenever it changes.
void announce(Ui& ui, const std::string& id, const std::string& words);

// Says in words what the picture in `rect` shows.
void describe_picture(Ui& ui, Rect rect, const std::string& words);

}  // namespace demur::ui
