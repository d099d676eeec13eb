#include "ui/kit/controls.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"

namespace demur::ui {
namespace {

constexpr float kControlHeight = 40;
constexpr float kThumbRadius = 10;  // page.css gives the real slider a thumb of the same size

TextStyle button_style(ButtonOptions options) {
  const auto colour = options.disabled ? &Theme::muted : options.primary ? &Theme::on_accent : &Theme::ink;
  return {options.large ? 16.0F : 14.0F, 20, Face::strong, colour, Align::centre};
}

Rect draw_button(Ui& ui, const std::string& label, ButtonOptions options) {
  const Rect rect = place(ui, button_width(ui, label, options), options.large ? 48 : kControlHeight);
  if (options.disabled || options.primary) {
    fill(ui, rect, options.disabled ? ui.theme.line : ui.theme.accent, kControlRadius);
  } else {
    fill(ui, rect, ui.theme.card, kControlRadius);
    outline(ui, rect, faded(ui.theme.edge, 0.7F), kControlRadius);
  }
  draw_label(ui, rect, label, button_style(options));
  return rect;
}

// Words beside a control, which its own node does not cover.
void draw_title(Ui& ui, Rect rect, const std::string& words, TextStyle style) {
  if (ui.view.plain)
    add_node(ui, {.kind = "caption", .label = words, .rect = rect, .visible = true, .style = style});
  else
    draw_label(ui, rect, words, style);
}

// Draws a control's name, and returns the space under it.
Rect labelled(Ui& ui, const std::string& label, float height) {
  draw_title(ui, take(ui, kLabel.leading), label, kLabel);
  gap(ui, 6);
  return take(ui, height);
}

void draw_tick_box(Ui& ui, Rect box, bool on) {
  if (!on) return outline(ui, box, ui.theme.edge, 5, 1.5F);
  fill(ui, box, ui.theme.accent, 5);
  const ImVec2 tick[] = {
      {box.x + 4.5F, box.y + 9.5F}, {box.x + 7.5F, box.y + 12.5F}, {box.x + 13.5F, box.y + 5.5F}};
  ui.draw->AddPolyline(tick, 3, ui.theme.on_accent, 2.0F);
}

}  // namespace

float button_width(const Ui& ui, const std::string& label, ButtonOptions options) {
  return std::ceil(text_width(ui, label, button_style(options))) + (options.large ? 44 : 28);
}

bool hotspot(Ui& ui, Node node) {
  const Node& added = add_node(ui, std::move(node));
  return !added.disabled && input_for(ui, added.id);
}

bool button(Ui& ui, const std::string& id, const std::string& label, ButtonOptions options) {
  const Rect rect = draw_button(ui, label, options);
  return hotspot(ui,
                 {.kind = "button", .id = id, .label = label, .rect = rect, .disabled = options.disabled});
}

void link_button(Ui& ui, const std::string& id, const std::string& label, const std::string& fragment,
                 ButtonOptions options, bool apart) {
  const Rect rect = draw_button(ui, label, options);
  add_node(ui, {.kind = "link", .id = id, .label = label, .value = fragment, .rect = rect, .on = apart});
}

void text_link(Ui& ui, const std::string& id, const std::string& label, const std::string& address,
               bool apart) {
  const TextStyle style = kLabel.in(&Theme::accent).to(Align::centre);
  const Rect rect = place(ui, text_width(ui, label, style) + kSmall, 32);
  draw_label(ui, {rect.x - kTight, rect.y, rect.width, rect.height}, label, style);
  add_node(ui, {.kind = "link",
                .id = id,
                .label = label,
                .value = address,
                .rect = {rect.x - kTight, rect.y, rect.width, rect.height},
                .on = apart});
}

bool button_with_terms(Ui& ui, const std::string& id, const std::string& label, const std::string& terms,
                       bool disabled) {
  const TextStyle title = button_style({.primary = true, .large = true, .disabled = disabled});
  const TextStyle small = kNote.in(title.colour).to(Align::centre);
  const std::vector<std::string> lines = lines_of(ui, terms, small, ui.width - 2 * kMedium);
  const Rect rect = take(ui, 48 + small.leading * static_cast<float>(lines.size()));
  fill(ui, rect, disabled ? ui.theme.line : ui.theme.accent, kControlRadius);
  Rect line{rect.x + kMedium, rect.y + 12, rect.width - 2 * kMedium, 24};
  draw_label(ui, line, label, title);
  for (const std::string& words : lines) {
    line = {line.x, line.bottom(), line.width, small.leading};
    draw_label(ui, line, words, small);
  }
  return hotspot(
      ui,
      {.kind = "button", .id = id, .label = fmt("{}. {}", label, terms), .rect = rect, .disabled = disabled});
}

void file_button(Ui& ui, const std::string& id, const std::string& label, const std::string& accept,
                 ButtonOptions options) {
  const Rect rect = draw_button(ui, label, options);
  add_node(
      ui,
      {.kind = "file", .id = id, .label = label, .rect = rect, .hint = accept, .disabled = options.disabled});
}

void folder_button(Ui& ui, const std::string& id, const std::string& label) {
  file_button(ui, id, label, "");
  ui.frame.nodes.back().on = true;
}

void gguf_button(Ui& ui, const std::string& id, const std::string& label) {
  file_button(ui, id, label, ".gguf");
  ui.frame.nodes.back().on = true;
}

bool segmented(Ui& ui, const std::string& id, const std::string& label, const std::vector<Option>& options,
               std::string& chosen) {
  const Rect track = labelled(ui, label, kControlHeight);
  fill(ui, track, ui.theme.well, kControlRadius + 2);
  Rect cell = track.inset(3, 3);
  float spare = cell.width;
  for (const Option& option : options) spare -= text_width(ui, option.label, kLabel);
  bool changed = false;
  group(ui, id, label, [&] {
    for (const Option& option : options) {
      cell.width = text_width(ui, option.label, kLabel) + spare / static_cast<float>(options.size());
      const bool on = option.value == chosen;
      const Rect rect{std::round(cell.x), cell.y, std::round(cell.width), cell.height};
      if (on) {
        fill(ui, rect, ui.theme.card, kControlRadius - 1);
        outline(ui, rect, ui.theme.accent, kControlRadius - 1);
      }
      draw_label(ui, rect, option.label, kLabel.in(on ? &Theme::accent : &Theme::muted).to(Align::centre));
      if (hotspot(ui, {.kind = "radio",
                       .id = id + "/" + option.value,
                       .label = option.label,
                       .rect = rect,
                       .on = on})) {
        chosen = option.value;
        changed = true;
      }
      cell.x += cell.width;
    }
  });
  return changed;
}

bool tabs(Ui& ui, const std::string& id, const std::string& label, const std::vector<Option>& options,
          std::string& chosen) {
  bool changed = false;
  const auto tab = [&](const Option& option) {
    const bool on = option.value == chosen;
    const Rect rect =
        place(ui, text_width(ui, option.label, kControl) + (is_narrow(ui) ? 8 : 24), kControlHeight);
    if (is_narrow(ui)) ui.row->width -= kSmall;  // so that six fit on a phone
    draw_label(ui, rect, option.label, kControl.in(on ? &Theme::accent : &Theme::muted).to(Align::centre));
    if (on) fill(ui, {rect.x, rect.bottom() - 2, rect.width, 3}, ui.theme.accent, 1.5F);
    if (!hotspot(
            ui,
            {.kind = "radio", .id = id + "/" + option.value, .label = option.label, .rect = rect, .on = on}))
      return;
    chosen = option.value;
    changed = true;
  };
  group(ui, id, label, [&] { row(ui, [&] { std::ranges::for_each(options, tab); }); });
  rule(ui);
  return changed;
}

bool select(Ui& ui, const std::string& id, const std::string& label, const std::vector<Option>& options,
            std::string& chosen) {
  const std::string* picked = input_for(ui, id);
  const bool changed = picked && std::ranges::find(options, *picked, &Option::value) != options.end();
  if (changed) chosen = *picked;
  const Rect rect = labelled(ui, label, kControlHeight);
  add_node(ui,
           {.kind = "select", .id = id, .label = label, .value = chosen, .rect = rect, .options = options});
  return changed;
}

bool name_select(Ui& ui, const std::string& id, const std::string& label, std::vector<Option> options,
                 std::string& chosen) {
  constexpr float kPadding = 46;  // as in page.css, where a phone's menus also have larger text
  std::vector<std::string> names(options.size());
  std::ranges::transform(options, names.begin(), &Option::label);
  names = names_within(ui, names, {is_narrow(ui) ? 16.0F : 14.0F}, ui.width - kPadding);
  for (std::size_t at = 0; at < options.size(); ++at) options[at].label = std::move(names[at]);
  return select(ui, id, label, options, chosen);
}

void checklist(Ui& ui, const std::string& id, const std::string& label, const std::vector<Option>& options,
               std::set<std::string>& chosen) {
  labelled(ui, label, 0);
  group(ui, id, label, [&] {
    for (const Option& option : options) {
      const Rect rect = take(ui, 46);
      const bool on = chosen.contains(option.value);
      draw_tick_box(ui, {rect.x, rect.y + 4, 18, 18}, on);
      draw_label(ui, {rect.x + 28, rect.y + 3, rect.width - 28, 20}, option.label, kControl);
      draw_label(ui, {rect.x + 28, rect.y + 22, rect.width - 28, 20}, option.note, kNote);
      const Node node{.kind = "checkbox",
                      .id = id + "/" + option.value,
                      .label = option.label + ": " + option.note,
                      .rect = rect.inset(-6, 0),
                      .on = on};
      if (hotspot(ui, node) && chosen.erase(option.value) == 0) chosen.insert(option.value);
    }
  });
}

void checkbox(Ui& ui, const std::string& id, const std::string& label, bool& on) {
  const TextStyle style = kNote.in(&Theme::ink);
  const Rect rect = place(ui, 28 + text_width(ui, label, style), 32);
  draw_tick_box(ui, {rect.x, rect.y + 7, 18, 18}, on);
  draw_label(ui, {rect.x + 28, rect.y, rect.width - 28, rect.height}, label, style);
  if (hotspot(ui, {.kind = "checkbox", .id = id, .label = label, .rect = rect.inset(-6, 0), .on = on}))
    on = !on;
}

bool disclosure(Ui& ui, const std::string& id, const std::string& label, bool& open) {
  const TextStyle style = kLabel.in(&Theme::accent);
  const Rect rect = place(ui, 18 + text_width(ui, label, style), 36);
  const float x = rect.x + 5, y = rect.middle();
  const ImVec2 down[] = {{x - 4, y - 2}, {x, y + 2}, {x + 4, y - 2}};
  const ImVec2 right[] = {{x - 2, y - 4}, {x + 2, y}, {x - 2, y + 4}};
  ui.draw->AddPolyline(open ? down : right, 3, ui.theme.accent, 1.75F);
  draw_label(ui, {rect.x + 18, rect.y, rect.width - 18, rect.height}, label, style);
  if (hotspot(ui, {.kind = "disclosure", .id = id, .label = label, .rect = rect.inset(-6, 0), .on = open}))
    open = !open;
  return open;
}

bool slider(Ui& ui, const std::string& id, const std::string& label, double& value, SliderRange range,
            const std::string& shown) {
  const std::string* typed = input_for(ui, id);
  const auto number = typed ? parse_number(*typed) : std::nullopt;
  if (number) value = std::clamp(*number, range.low, range.high);

  const Rect title = take(ui, kLabel.leading);
  draw_title(ui, title, label, kLabel);
  draw_title(ui, title, shown, kLabel.in(&Theme::accent).to(Align::right));
  const Rect rect = take(ui, 30);
  const auto share = static_cast<float>((value - range.low) / (range.high - range.low));
  const float thumb = rect.x + kThumbRadius + share * (rect.width - 2 * kThumbRadius);
  fill(ui, {rect.x, rect.middle() - 2, rect.width, 4}, ui.theme.line, 2);
  fill(ui, {rect.x, rect.middle() - 2, thumb - rect.x, 4}, ui.theme.accent, 2);
  dot(ui, thumb, rect.middle(), kThumbRadius - 1, ui.theme.accent);
  dot(ui, thumb, rect.middle(), kThumbRadius - 3.5F, ui.theme.card);
  add_node(ui, {.kind = "range",
                .id = id,
                .label = label,
                .value = fmt("{:.3f}", value),
                .rect = rect,
                .hint = shown,
                .range = range});
  return number.has_value();
}

bool field(Ui& ui, const std::string& id, const std::string& label, std::string& value,
           const std::string& placeholder, FieldKind kind) {
  const std::string* typed = input_for(ui, id);
  if (typed) value = *typed;
  const auto lines =
      static_cast<float>(std::clamp<std::ptrdiff_t>(std::ranges::count(value, '\n') + 1, 4, 12));
  const Rect rect = labelled(ui, label,
                             kind == FieldKind::lines       ? 32 + 20 * lines
                             : kind == FieldKind::two_lines ? 60
                                                            : kControlHeight);
  const char* const kinds[] = {"line", "secret", "lines", "lines"};
  add_node(ui, {.kind = kinds[static_cast<int>(kind)],
                .id = id,
                .label = label,
                .value = value,
                .rect = rect,
                .hint = placeholder});
  return typed != nullptr;
}

bool suggesting_field(Ui& ui, const std::string& id, const std::string& label, std::string& value,
                      const std::string& placeholder, std::vector<Option> suggestions) {
  const bool changed = field(ui, id, label, value, placeholder);
  ui.frame.nodes.back().options = std::move(suggestions);
  return changed;
}

void progress_bar(Ui& ui, const std::string& label, double share) {
  const Rect rect = take(ui, 6);
  fill(ui, rect, ui.theme.line, 3);
  if (share > 0)
    fill(ui, {rect.x, rect.y, std::max(6.0F, rect.width * static_cast<float>(share)), 6}, ui.theme.accent, 3);
  add_node(
      ui,
      {.kind = "progress", .label = label, .value = fmt("{}", static_cast<int>(100 * share)), .rect = rect});
}

}  // namespace demur::ui
