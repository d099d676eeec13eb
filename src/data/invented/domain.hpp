// What the generated cases are about. In a pattern, {n} is an invented name, {e} an entity and {v} a value.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace demur::data {

struct ValueRange {
  enum class Kind { year, quantity, person, town, choice };
  Kind kind = Kind::year;
  unsigned low = 0, high = 0;
  std::string_view words;  // a unit's spellings, or the choices, between "|"

  static constexpr ValueRange year(unsigned low, unsigned high) { return {Kind::year, low, high, ""}; }
  static constexpr ValueRange quantity(unsigned low, unsigned high, std::string_view units) {
    return {Kind::quantity, low, high, units};
  }
  static constexpr ValueRange person() { return {Kind::person, 0, 0, ""}; }
  static constexpr ValueRange town() { return {Kind::town, 0, 0, ""}; }
  static constexpr ValueRange choice(std::string_view choices) { return {Kind::choice, 0, 0, choices}; }
};

inline constexpr std::string_view kMetres = "metres|meters|m";
inline constexpr std::string_view kKilometres = "kilometres|kilometers|km";
inline constexpr std::string_view kCentimetres = "centimetres|centimeters|cm";
inline constexpr std::string_view kKilograms = "kilograms|kg";

// It must have one value for all time ("first captain", never "captain" or "designed by"), so that two
// values are a conflict and not a change or a partnership. No attribute may imply another.
struct Attribute {
  std::string_view question;
  std::array<std::string_view, 3> statements;  // the same fact in other words
  ValueRange values;
};

// A two-step question asks about a partner of the entity, such as its builder, without naming the partner.
struct SecondStep {
  std::string_view partner;
  std::array<std::string_view, 2> links;  // {v} is the partner of {e}
  Attribute attribute;                    // its question names the entity, and its statements the partner
};

struct Domain {
  std::string_view name;
  std::string_view entity;
  std::array<std::string_view, 3> sources;  // works of reference, undated
  std::array<std::string_view, 3> asides;   // sentences that answer no question
  std::array<Attribute, 4> attributes;
  SecondStep second_step;
};

std::span<const Domain> engineering_domains();
std::span<const Domain> culture_domains();
std::span<const Domain> science_domains();

}  // namespace demur::data
