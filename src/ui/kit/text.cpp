#include "ui/kit/text.hpp"

#include <imgui.h>

#include <cfloat>
#include <cmath>

#include "base/text.hpp"
#include "report/short_names.hpp"
#include "ui/kit/layout.hpp"

namespace demur::ui {
namespace {

ImFont* font_of(const Ui& ui, TextStyle style) { return ui.fonts[static_cast<std::size_t>(style.face)]; }

bool font_covers(const Ui& ui, std::string_view words) {
  for (std::size_t offset = 0; offset < words.size();) {
    const char32_t letter = next_code_point(words, offset);
    if (letter < ' ' || (letter > '~' && !ui.fonts[0]->IsGlyphInFont(letter))) return false;
  }
  return true;
}

void draw_line(Ui& ui, Rect rect, std::string_view words, TextStyle style) {
  if (words.empty() || !is_on_canvas(ui, rect)) return;
  constexpr float kHalfCapitalHeight = 0.364F;  // of Inter, in ems
  ImFont* font = font_of(ui, style);
  const float spare = rect.width - text_width(ui, words, style);
  const float x = rect.x + spare * static_cast<float>(style.align) / 2;
  const float baseline = rect.middle() + kHalfCapitalHeight * style.size;
  ui.draw->AddText(font, style.size,
                   {std::round(x), std::round(baseline - font->GetFontBaked(style.size)->Ascent)},
                   ui.theme.*style.colour, words.data(), words.data() + words.size());
}

// Breaks at spaces. None where only the browser can lay the text out.
std::optional<std::vector<std::string_view>> wrap(const Ui& ui, std::string_view words, TextStyle style) {
  if (!font_covers(ui, words)) return std::nullopt;
  const float space = text_width(ui, "  ", style) / 2;
  std::vector<std::string_view> lines;
  float used = 0;
  for (const std::string_view word : split(words, ' ')) {
    const float width = text_width(ui, word, style);
    if (width > ui.width) return std::nullopt;
    if (lines.empty() || used + space + width > ui.width) {
      lines.push_back(word);
      used = width;
    } else {
      lines.back() = {lines.back().data(), lines.back().size() + 1 + word.size()};
      used += space + width;
    }
  }
  return lines;
}

void paragraph(Ui& ui, const std::string& kind, std::string_view words, TextStyle style,
               const std::string& id) {
  if (words.empty()) return;
  const auto lines = wrap(ui, words, style);
  Node& node = add_node(ui, {.kind = kind, .id = id, .label = std::string(words), .style = style});
  node.visible = node.measured = !lines;
  node.rect = take(ui, lines ? style.leading * static_cast<float>(lines->size())
                             : measured_height(ui, node, style.leading));
  if (!lines) return;
  Rect line{ui.x, node.rect.y, ui.width, style.leading};
  for (const std::string_view part : *lines) {
    draw_line(ui, line, part, style);
    line.y += style.leading;
  }
}

}  // namespace

float text_width(const Ui& ui, std::string_view words, TextStyle style) {
  if (words.empty()) return 0;
  return font_of(ui, style)
      ->CalcTextSizeA(style.size, FLT_MAX, 0, words.data(), words.data() + words.size())
      .x;
}

float widest_width(const Ui& ui, std::string_view words, TextStyle style) {
  float width = text_width(ui, words, style);
  for (std::size_t offset = 0; offset < words.size();)
    if (next_code_point(words, offset) >= 0x2E80) width += style.size / 2;
  return width;
}

std::vector<std::string> names_within(const Ui& ui, std::span<const std::string> names, TextStyle style,
                                      float width) {
  return report::short_names(names,
                             [&](std::string_view name) { return widest_width(ui, name, style) <= width; });
}

std::string capitalised(std::string_view words) {
  std::string result(words);
  if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') result[0] -= 'a' - 'A';
  return result;
}

void draw_label(Ui& ui, Rect rect, std::string_view words, TextStyle style) {
  if (font_covers(ui, words) && text_width(ui, words, style) <= rect.width + 1)
    return draw_line(ui, rect, words, style);
  style.leading = rect.height;
  add_node(ui,
           {.kind = "caption", .label = std::string(words), .rect = rect, .visible = true, .style = style});
}

std::vector<std::string> lines_of(const Ui& ui, std::string_view words, TextStyle style, float width) {
  std::vector<std::string> lines;
  for (const std::string_view word : split(words, ' ')) {
    if (lines.empty() || text_width(ui, fmt("{} {}", lines.back(), word), style) > width)
      lines.emplace_back();
    else
      lines.back() += ' ';
    for (std::size_t at = 0; at < word.size();) {
      std::string letter;
      append_utf8(letter, next_code_point(word, at));
      if (text_width(ui, lines.back() + letter, style) > width + 1) lines.emplace_back();
      lines.back() += letter;
    }
  }
  return lines;
}

void text(Ui& ui, std::string_view words, TextStyle style, const std::string& id) {
  paragraph(ui, "text", words, style, id);
}

void heading(Ui& ui, int level, std::string_view words, TextStyle style, const std::string& id) {
  paragraph(ui, fmt("h{}", level), words, style, id);
}

void badge(Ui& ui, std::string_view words, Colour Theme::* colour) {
  const TextStyle style = TextStyle{12, 24, Face::strong, colour, Align::centre};
  const Rect rect = place(ui, text_width(ui, words, style) + 20, style.leading);
  fill(ui, rect, faded(ui.theme.*colour, 0.13F), rect.height / 2);
  draw_label(ui, rect, words, style);
  add_node(ui, {.kind = "text", .label = std::string(words), .rect = rect, .style = style});
}

void notice(Ui& ui, Tone tone, std::string_view words, const std::string& id) {
  const bool is_error = tone == Tone::error;
  const bool is_news = tone == Tone::news;
  const TextStyle style{14, 21, Face::regular,
                        is_error  ? &Theme::danger
                        : is_news ? &Theme::accent
                                  : &Theme::warning};
  panel(ui, faded(ui.theme.*style.colour, 0.1F), [&] {
    paragraph(ui, is_error ? "alert" : is_news ? "news" : "text", words, style, id);
  });
}

void document(Ui& ui, const std::string& id, Markup markup) {
  Node& node = add_node(
      ui, {.kind = "document", .id = id, .visible = true, .measured = true, .markup = std::move(markup)});
  node.rect = take(ui, measured_height(ui, node, kSection));
}

void code_block(Ui& ui, const std::string& id, const std::string& words) {
  document(ui, id, {.style = "code", .children = {{.tag = "code", .text = words}}});
}

void announce(Ui& ui, const std::string& id, const std::string& words) {
  add_node(ui, {.kind = "announcement", .id = id, .label = words, .rect = {ui.x, ui.y, 1, 1}});
}

void describe_picture(Ui& ui, Rect rect, const std::string& words) {
  add_node(ui, {.kind = "picture", .label = words, .rect = rect});
}

}  // namespace demur::ui
