#include "ui/kit/theme.hpp"

namespace demur::ui {
namespace {

constexpr Colour rgb(std::uint32_t hex) {
  return 0xFF000000 | (hex & 0xFF) << 16 | (hex & 0xFF00) | hex >> 16;
}

constexpr Theme kLight{.page = rgb(0xF6F7F9),
                       .card = rgb(0xFFFFFF),
                       .well = rgb(0xF1F3F6),
                       .line = rgb(0xE1E4EA),
                       .edge = rgb(0xB4BBC8),
                       .ink = rgb(0x141922),
                       .muted = rgb(0x566072),
                       .accent = rgb(0x1F5AD6),
                       .on_accent = rgb(0xFFFFFF),
                       .warning = rgb(0x8A5700),
                       .danger = rgb(0xB52A1D),
                       .series = {rgb(0x009E73), rgb(0xD55E00), rgb(0xE6A700), rgb(0x0072B2)}};

constexpr Theme kDark{.page = rgb(0x0D1016),
                      .card = rgb(0x161A23),
                      .well = rgb(0x1E232E),
                      .line = rgb(0x282E3B),
                      .edge = rgb(0x4A5366),
                      .ink = rgb(0xECEFF4),
                      .muted = rgb(0xA3ACBD),
                      .accent = rgb(0x82ABFF),
                      .on_accent = rgb(0x0B1428),
                      .warning = rgb(0xF0BE5A),
                      .danger = rgb(0xFF9488),
                      .series = {rgb(0x1FBF92), rgb(0xF07A2E), rgb(0xF0D442), rgb(0x56B4E9)}};

}  // namespace

const Theme& theme_for(bool dark) { return dark ? kDark : kLight; }

Colour faded(Colour colour, float opacity) {
  return (colour & 0xFFFFFF) | static_cast<Colour>(opacity * static_cast<float>(colour >> 24)) << 24;
}

}  // namespace demur::ui
