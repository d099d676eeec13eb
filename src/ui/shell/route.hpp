// Which screen is in view. The address decides, so every screen has a link, and Back and Forward work.
#pragma once

#include "report/links/address.hpp"

namespace demur::ui {

inline constexpr const char* kScreenId = "screen";  // a screen's heading
inline constexpr const char* kTopId = "(top)";      // for App::reveal: the top of a new screen

// The first screen with the shown run at its head. A stored run's id follows, so that a reload opens it
// again.
inline constexpr const char* kRunScreen = "your-run";

struct Route {
  report::Address address;

  std::string site;   // the page's own address, without a fragment
  std::string title;  // of the tab; the view sets it
};

inline bool is_at_run(const Route& route) { return route.address.screen == kRunScreen; }

inline bool is_presenting(const Route& route) { return route.address.has("present"); }

// Never where a key could be typed or money spent: the page around a frame can disguise it.
inline bool is_embedded(const Route& route) {
  const report::Address& address = route.address;
  const bool only_shows = address.screen == "result" && !address.has("again") && !address.has("mine");
  return address.has("embed") && (only_shows || address.screen.starts_with("lesson"));
}

// Another screen, in the same mode.
inline report::Address address_of(const Route& route, std::string screen, std::string rest = {}) {
  report::Address address{std::move(screen), std::move(rest)};
  if (is_presenting(route)) address.settings["present"];
  if (is_embedded(route)) address.settings["embed"];
  return address;
}

// This screen, with a switch turned on or off.
inline std::string fragment_with(const Route& route, const std::string& name, bool on) {
  report::Address address = route.address;
  address.settings.erase(name);
  if (on) address.settings[name];
  return report::fragment_of(address);
}

}  // namespace demur::ui
