#include "report/exports/svg.hpp"

#include "base/text.hpp"
#include "report/charts/drawing.hpp"
#include "report/exports/escape.hpp"

namespace demur::report {
namespace {

constexpr float kWidth = 640, kMargin = 12;

// The viewer chooses the font, so this errs on the wide side.
float text_width(std::string_view words) {
  float ems = 0;
  for (std::size_t at = 0; at < words.size();) {
    const char32_t letter = next_code_point(words, at);
    const bool is_thin =
        letter < 128 && std::string_view(" .,:;'ijlt1()").contains(static_cast<char>(letter));
    ems += letter >= 0x2E80                                                   ? 1
           : is_thin                                                          ? 0.36F
           : letter >= 'a' && letter <= 'z' && letter != 'm' && letter != 'w' ? 0.58F
                                                                              : 0.72F;
  }
  return ems * kChartTextSize;
}

// Okabe and Ito's hues.
std::string paint(const char* what, Ink ink) {
  constexpr const char* kSeries[] = {"#0072b2", "#d55e00", "#009e73", "#e69f00", "#566072"};
  const char* const by_role[] = {"#141922", "#566072", "#dde1e7", kSeries[ink.series % std::size(kSeries)]};
  return fmt(R"({}="{}"{})", what, by_role[std::to_underlying(ink.role)],
             ink.opacity < 1 ? fmt(R"( {}-opacity="{:.2f}")", what, ink.opacity) : "");
}

std::string points_of(const std::vector<Spot>& spots) {
  std::string text;
  for (const Spot spot : spots) text += fmt("{:.1f},{:.1f} ", spot.x, spot.y);
  return text;
}

struct Element {
  std::string operator()(const Stroke& stroke) const {
    return fmt(R"(<polyline points="{}" fill="none" {} stroke-width="{}"{}/>)", points_of(stroke.spots),
               paint("stroke", stroke.ink), stroke.width, stroke.dashed ? R"( stroke-dasharray="5 4")" : "");
  }
  std::string operator()(const Band& band) const {
    return fmt(R"(<polygon points="{}{}" {}/>)", points_of(band.upper),
               points_of({band.lower.rbegin(), band.lower.rend()}), paint("fill", band.ink));
  }
  std::string operator()(const Marker& marker) const {
    if (marker.corners > 0)
      return fmt(R"(<polygon points="{}" {}/>)", points_of(corners_of(marker)), paint("fill", marker.ink));
    return fmt(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" {}/>)", marker.centre.x, marker.centre.y,
               marker.radius, paint("fill", marker.ink));
  }
  // Short ones, such as ticks, are centred in their room, so that a narrower font leaves them in place.
  std::string operator()(const Caption& caption) const {
    const bool centred = caption.text.size() <= 7 && caption.ink.role == Ink::Role::quiet;
    return fmt(R"(<text x="{:.1f}" y="{:.1f}"{} {}>{}{}</text>)",
               caption.corner.x + (centred ? caption.width / 2 : 0), caption.corner.y + kChartTextSize,
               centred ? R"( text-anchor="middle")" : "", paint("fill", caption.ink), xml_text(caption.text),
               caption.whole.empty() ? "" : fmt("<title>{}</title>", xml_text(caption.whole)));
  }
};

// Moves `y` past it.
std::string paragraph(std::string_view words, float& y) {
  std::vector<std::string> lines;
  for (const std::string_view word : split(words, ' ')) {
    if (lines.empty() || text_width(lines.back()) + text_width(word) > kWidth - 2 * kMargin)
      lines.emplace_back();
    lines.back().append(word).append(" ");
  }
  std::string elements;
  for (const std::string& line : lines) {
    if (trim(line).empty()) continue;
    y += kChartLeading;
    elements += fmt("<text x=\"{}\" y=\"{:.0f}\" {}>{}</text>\n", kMargin, y - 4,
                    paint("fill", {Ink::Role::quiet}), xml_text(trim(line)));
  }
  return elements;
}

}  // namespace

std::string chart_svg(const Chart& chart, bool simulated, const std::string& basis) {
  const std::string title = xml_text(fmt("{}{}", simulated ? "Simulated: " : "", shorten(chart.title, 70)));
  float y = 34;
  std::string body =
      fmt("<text x=\"{}\" y=\"25\" font-size=\"15\" font-weight=\"600\" fill=\"#141922\">{}</text>\n",
          kMargin, title);
  body += paragraph(chart.caption, y);
  const Drawing drawing = lay_out(chart, kWidth - 2 * kMargin, text_width);
  body += fmt("<g transform=\"translate({} {})\">\n", kMargin, y + 10);
  for (const Shape& shape : drawing.shapes) body += std::visit(Element(), shape) + "\n";
  y += 16 + drawing.height;
  body += "</g>\n" + paragraph(basis, y);
  return fmt(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1:.0f}" viewBox="0 0 {0} {1:.0f}" role="img" )"
      R"(font-family="Inter, Helvetica, Arial, sans-serif" font-size="{2}"><title>{3}</title><rect width="100%" height="100%" fill="#fff"/>)"
      "\n{4}</svg>\n",
      kWidth, y + kMargin, kChartTextSize, title, body);
}

std::string chart_basis(std::string_view model, std::string_view prompt, std::int64_t n,
                        std::string_view grader) {
  return fmt("{}; prompt: {}; n = {}; graded by {}.", model, prompt, with_commas(n), grader);
}

}  // namespace demur::report
