// Colours, type and spacing. Every length in the kit is in CSS pixels.
#pragma once

#include <array>
#include <cstdint>

namespace demur::ui {

using Colour = std::uint32_t;  // as Dear ImGui packs it: red in the lowest byte

struct Theme {
  Colour page, card, well, line, edge;  // surfaces, then a quiet border and a control's border
  Colour ink, muted;
  Colour accent, on_accent;
  Colour warning, danger;
  std::array<Colour, 4> series;  // Okabe and Ito's hues, which colour-blind readers can tell apart
};

const Theme& theme_for(bool dark);
Colour faded(Colour colour, float opacity);

enum class Face { regular, strong, display };
enum class Align { left, centre, right };

struct TextStyle {
  float size = 15;
  float leading = 23;
  Face face = Face::regular;
  Colour Theme::* colour = &Theme::ink;
  Align align = Align::left;

  constexpr TextStyle in(Colour Theme::* other) const { return {size, leading, face, other, align}; }
  constexpr TextStyle to(Align other) const { return {size, leading, face, colour, other}; }
};

inline constexpr TextStyle kHuge{52, 58, Face::display};
inline constexpr TextStyle kDisplay{34, 40, Face::display};
inline constexpr TextStyle kTitle{24, 32, Face::strong};
inline constexpr TextStyle kHeading{17, 24, Face::strong};
inline constexpr TextStyle kLead{18, 28, Face::regular, &Theme::muted};
inline constexpr TextStyle kBody{};
inline constexpr TextStyle kControl{14, 20, Face::strong};
inline constexpr TextStyle kLabel{13, 20, Face::strong};
inline constexpr TextStyle kNote{13, 20, Face::regular, &Theme::muted};

inline constexpr float kTight = 4, kSmall = 8, kMedium = 16, kLarge = 24, kSection = 48;
inline constexpr float kControlRadius = 8, kCardRadius = 14;

}  // namespace demur::ui
