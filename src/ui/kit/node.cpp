#include "ui/kit/node.hpp"

#include <cmath>

#include "base/text.hpp"

namespace demur::ui {
namespace {

// Each value is followed by a comma, and `close` takes the last one back.
struct Writer {
  std::string out;

  void text(std::string_view words) {
    out += '"';
    std::size_t plain = 0;
    for (std::size_t at = 0; at < words.size(); ++at) {
      const auto byte = static_cast<unsigned char>(words[at]);
      if (byte >= ' ' && byte != '"' && byte != '\\') continue;
      out.append(words.substr(plain, at - plain)).append(fmt("\\u{:04x}", byte));
      plain = at + 1;
    }
    out.append(words.substr(plain)).append("\",");
  }
  void number(double value) {
    out.append(std::to_string(std::isfinite(value) ? std::llround(1000 * value) : 0)).append("e-3,");
  }
  void colour(Colour value) {
    text(fmt("#{:06x}", (value & 0xFF) << 16 | (value & 0xFF00) | (value >> 16 & 0xFF)));
  }

  Writer& name(const char* key) {
    out.append("\"").append(key).append("\":");
    return *this;
  }
  void flag(const char* key, bool on) {
    if (on) name(key).out += "true,";
  }
  void open(char bracket) { out += bracket; }
  void close(char bracket) {
    if (out.back() == ',') out.pop_back();
    (out += bracket) += ',';
  }
  void numbers(std::initializer_list<double> values) {
    open('[');
    for (const double value : values) number(value);
    close(']');
  }
};

void write_markup(Writer& json, const Markup& markup) {
  json.open('{');
  json.name("tag").text(markup.tag);
  json.name("style").text(markup.style);
  json.name("text").text(markup.text);
  json.name("children").open('[');
  for (const Markup& child : markup.children) write_markup(json, child);
  json.close(']');
  json.close('}');
}

void write_style(Writer& json, const TextStyle& style, const Theme& theme) {
  json.open('{');
  json.name("size").number(style.size);
  json.name("leading").number(style.leading);
  json.name("face").number(static_cast<int>(style.face));
  json.name("align").number(static_cast<int>(style.align));
  json.name("colour").colour(theme.*style.colour);
  json.close('}');
}

void write_options(Writer& json, const std::vector<Option>& options) {
  json.open('[');
  for (const Option& option : options) {
    json.open('[');
    json.text(option.value);
    json.text(option.label);
    json.close(']');
  }
  json.close(']');
}

void write_node(Writer& json, const Node& node, const Theme& theme) {
  json.open('{');
  json.name("kind").text(node.kind);
  json.name("id").text(node.id);
  json.name("label").text(node.label);
  json.name("value").text(node.value);
  json.name("hint").text(node.hint);
  json.name("group").text(node.group);
  json.name("box").numbers({node.rect.x, node.rect.y, node.rect.width, node.rect.height, node.radius});
  json.flag("on", node.on);
  json.flag("disabled", node.disabled);
  json.flag("visible", node.visible);
  json.flag("measured", node.measured);
  if (node.style) write_style(json.name("style"), *node.style, theme);
  if (node.range) json.name("range").numbers({node.range->low, node.range->high, node.range->step});
  if (!node.options.empty()) write_options(json.name("options"), node.options);
  if (!node.shortcut.empty()) json.name("shortcut").text(node.shortcut);
  if (node.markup) write_markup(json.name("markup"), *node.markup);
  json.close('}');
}

}  // namespace

std::string frame_to_text(const Frame& frame, const Theme& theme) {
  const std::pair<const char*, Colour> colours[] = {
      {"page", theme.page},        {"card", theme.card},       {"well", theme.well},
      {"line", theme.line},        {"edge", theme.edge},       {"ink", theme.ink},
      {"muted", theme.muted},      {"accent", theme.accent},   {"correct", theme.series[0]},
      {"wrong", theme.series[1]},  {"warning", theme.warning}, {"needless", theme.series[2]},
      {"refused", theme.series[3]}};
  Writer json;
  json.open('{');
  json.name("height").number(frame.height);
  json.flag("animating", frame.animating);
  json.name("colours").open('{');
  for (const auto& [name, colour] : colours) json.name(name).colour(colour);
  json.close('}');
  json.close('}');
  for (const Node& node : frame.nodes) {
    json.out.back() = '\n';
    write_node(json, node, theme);
  }
  json.out.pop_back();
  return std::move(json.out);
}

}  // namespace demur::ui
