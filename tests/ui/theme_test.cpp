#include "ui/kit/theme.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace demur::ui {
namespace {

// As WCAG 2 defines it, for `over` laid on `under` at this opacity.
double luminance(Colour over, Colour under = 0, double opacity = 1) {
  double sum = 0;
  for (const auto& [shift, weight] : {std::pair{0, 0.2126}, {8, 0.7152}, {16, 0.0722}}) {
    const double level = std::lerp(under >> shift & 0xFF, over >> shift & 0xFF, opacity) / 255;
    sum += weight * (level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4));
  }
  return sum;
}

double contrast(double a, double b) { return (std::max(a, b) + 0.05) / (std::min(a, b) + 0.05); }

TEST(Theme, TextMeetsLevelAaOnEverySurface) {
  for (const bool dark : {false, true}) {
    const Theme& theme = theme_for(dark);
    EXPECT_GE(contrast(luminance(theme.on_accent), luminance(theme.accent)), 4.5);
    for (const Colour ink : {theme.ink, theme.muted, theme.accent, theme.warning, theme.danger}) {
      for (const Colour surface : {theme.page, theme.card, theme.well})
        EXPECT_GE(contrast(luminance(ink), luminance(surface)), 4.5);
      // A notice is tinted with its own ink.
      for (const Colour surface : {theme.page, theme.card})
        EXPECT_GE(contrast(luminance(ink), luminance(ink, surface, 0.1)), 4.5);
    }
  }
}

}  // namespace
}  // namespace demur::ui
