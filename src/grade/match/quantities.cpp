#include "grade/match/quantities.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "grade/lexicon/questions.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/lexicon/units.hpp"
#include "grade/match/dates.hpp"
#include "grade/text/fold.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

double power_of_ten(int exponent) { return std::pow(10.0, exponent); }

// The power of ten that an abbreviation after a number stands for. "5 m" is a length, but "$5m" is not.
int scale_named(std::string_view word, bool is_money, bool is_capital) {
  if (is_one_of(word, "k 千")) return 3;
  if (is_one_of(word, "万 萬")) return 4;
  if (is_one_of(word, "亿 億")) return 8;
  if (is_one_of(word, lexicon::kMillions) || (word == "m" && (is_money || is_capital)) ||
      (word == "mm" && is_money))
    return 6;
  if (is_one_of(word, "bn bln billions") || (word == "b" && is_money)) return 9;
  return word == "tn" || (word == "t" && is_money) ? 12 : 0;
}

void rescale(Quantity& quantity, int exponent) {
  quantity.value *= power_of_ten(exponent);
  quantity.step *= power_of_ten(exponent);
}

std::optional<int> exponent_in(std::string_view digits) {
  const auto value = digits.size() <= 3 ? parse_number(digits) : std::nullopt;
  return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

// Reads "e3", "e-3" or "× 10^3" after the quantity. `letters` is what followed the digits in a code: "1e3".
bool read_exponent(Tokens tokens, std::string_view letters, Quantity& quantity) {
  std::size_t at = quantity.range.end;
  const auto is_next = [&](std::string_view text) { return runs_on(tokens, at) && tokens[at].text == text; };
  std::optional<int> exponent;
  if (letters.size() > 1) {
    if (letters[0] == 'e') exponent = exponent_in(letters.substr(1));
  } else if (letters == "e" || (letters.empty() && is_next("e") && tokens[at].gap == Gap::none)) {
    at += letters.empty();
    if (runs_on(tokens, at) && tokens[at].number) exponent = exponent_in(tokens[at].text);
    if (exponent && tokens[at++].gap == Gap::hyphen) exponent = -*exponent;
  } else if (letters.empty()) {
    const bool is_times = is_next("x") || tokens[at - 1].after == U'×' || tokens[at - 1].after == '*';
    at += is_next("x");
    if (is_times && is_next("10") && tokens[at].after == '^' && at + 1 < tokens.size())
      exponent = exponent_in(tokens[at + 1].text);
    at += 2;
  }
  if (!exponent) return false;
  rescale(quantity, *exponent);
  quantity.range.end = at;
  return true;
}

bool read_scale(Tokens tokens, std::string_view letters, Quantity& quantity) {
  const std::size_t next = quantity.range.end;
  const bool is_money = quantity.sign != 0 && quantity.sign != '%';
  int exponent = scale_named(letters, is_money, true);
  if (letters.empty() && runs_on(tokens, next)) {
    const Token& word = tokens[next];
    const bool is_joined = word.gap == Gap::none;
    if (is_joined || is_money || word.text.size() > 1)
      exponent = scale_named(word.text, is_money, is_capitalised(word));
    quantity.range.end += exponent > 0;
  }
  rescale(quantity, exponent);
  quantity.scaled |= exponent > 0;
  return exponent > 0;
}

// "3/4" or "1 3/4", but not part of a date.
void read_fraction(Tokens tokens, Quantity& quantity) {
  const auto is_part = [&](std::size_t at) {
    return at < tokens.size() && tokens[at].gap == Gap::slash && tokens[at].number;
  };
  const std::size_t next = quantity.range.end;
  const bool is_mixed = runs_on(tokens, next) && tokens[next].number && tokens[next].text.size() == 1 &&
                        is_digit(tokens[next].before) && is_part(next + 1);
  const std::size_t top = is_mixed ? next : quantity.range.begin, bottom = top + 1;
  if (next != quantity.range.begin + 1 || is_part(quantity.range.begin) || !is_part(bottom) ||
      is_part(bottom + 1) || quantity.step != 1 || quantity.is_year || quantity.sign != 0)
    return;
  const double dividend = parse_number(tokens[top].text).value_or(0),
               divisor = parse_number(tokens[bottom].text).value_or(0);
  if (divisor == 0 || (is_mixed && dividend >= divisor)) return;
  quantity.value =
      is_mixed ? quantity.value + std::copysign(dividend / divisor, quantity.value) : dividend / divisor;
  quantity.step = 0;
  quantity.range.end = bottom + 1;
}

// "2^10". After a year, a raised digit is a footnote mark.
void read_power(Tokens tokens, Quantity& quantity) {
  const std::size_t at = quantity.range.end;
  if (at != quantity.range.begin + 1 || !runs_on(tokens, at) || tokens[at - 1].after != '^' ||
      tokens[at - 1].text.size() >= 4 || quantity.value <= 0)
    return;
  const auto exponent = tokens[at].places == 0 ? exponent_in(tokens[at].text) : std::nullopt;
  if (!exponent || !std::isfinite(std::pow(quantity.value, *exponent))) return;
  quantity.value = std::pow(quantity.value, *exponent);
  quantity.step = 0;
  ++quantity.range.end;
}

// The sign that a currency's code or name stands for; else 0.
char32_t currency_named(std::string_view word) {
  const std::string_view unit = unit_named(word);
  return unit == "usd" ? U'$' : unit == "eur" ? U'€' : 0;
}

// What turns a figure in the unit `from` into one in `to`; nothing if they measure different things.
std::optional<double> conversion(std::string_view from, std::string_view to) {
  if (from.empty() || to.empty() || from == to) return 1;
  const auto* const given = std::ranges::find(lexicon::kUnitSizes, from, &lexicon::UnitSize::unit);
  const auto* const wanted = std::ranges::find(lexicon::kUnitSizes, to, &lexicon::UnitSize::unit);
  if (given == std::end(lexicon::kUnitSizes) || wanted == std::end(lexicon::kUnitSizes) ||
      given->base != wanted->base)
    return std::nullopt;
  return given->size / wanted->size;
}

std::optional<Quantity> read_quantity(Tokens tokens, std::size_t at) {
  const Token& token = tokens[at];
  if (!token.number && !token.code) return std::nullopt;
  const std::string_view text = token.text;
  const std::size_t digits = token.number ? text.size() : text.find_first_not_of("0123456789");
  const auto value = parse_number(text.substr(0, digits));
  if (!value) return std::nullopt;
  const std::size_t point = text.find('.');
  const int places =
      token.spelled && point != std::string_view::npos ? text.size() - point - 1 : token.places;
  Quantity quantity{.value = *value,
                    .step = power_of_ten(token.scale - places),
                    .scaled = token.scale > 0,
                    .is_year = is_year(token),
                    .sign = sign_of(token),
                    .range = {at, at + 1}};
  if (quantity.sign == 0 && runs_on(tokens, at) && tokens[at - 1].shape == Shape::upper && !quantity.is_year)
    quantity.sign = currency_named(tokens[at - 1].text);
  const std::string_view letters = text.substr(digits);
  if (!read_exponent(tokens, letters, quantity) && !read_scale(tokens, letters, quantity) && !letters.empty())
    return std::nullopt;
  read_fraction(tokens, quantity);
  read_power(tokens, quantity);
  const std::size_t last = quantity.range.end - 1;
  if (std::u32string_view(U"^√").contains(token.before) || tokens[last].after == U'√') return std::nullopt;
  const bool is_base = tokens[last].after == '^' && tokens[last].text.size() < 4;
  const bool is_factor = runs_on(tokens, last + 1) && is_one_of(tokens[last + 1].text, "π pi");
  if (is_base || is_factor) return std::nullopt;
  if (runs_on(tokens, last + 1) && is_one_of(tokens[last + 1].text, "percent pct")) quantity.sign = '%';
  quantity.unit = unit_after(tokens, last);
  if (quantity.sign == 0) quantity.sign = currency_named(quantity.unit);
  quantity.is_year &=
      last == at && quantity.sign == 0 && (quantity.unit.empty() || is_one_of(quantity.unit, "ad bc"));
  return quantity;
}

// How far a value may lie from the key and still round to it. "120k" stands for 115,000 to 125,000, but a
// small whole number is exact.
double rounding_of(const Quantity& key) {
  double step = key.step;
  const double size = std::abs(key.value);
  if (step >= 1 && !key.scaled && size < limits::kSmallestRounded) return 0;
  while (key.scaled && std::fmod(size, 10 * step) == 0 && size >= 100 * step) step *= 10;
  return step / 2;
}

// `factor` turns what was said into the key's scale.
bool is_close(const Quantity& key, const Quantity& said, double factor, double tolerance) {
  constexpr double kFloatingError = 1e-14;
  const double distance = std::abs(key.value - said.value * factor), size = std::abs(key.value);
  if (distance <= size * (kFloatingError + tolerance)) return true;
  if (key.step == 0)
    return said.step * factor <= limits::kCoarsestDecimal && distance <= said.step * factor / 2;
  const double rounding = rounding_of(key);
  return distance < rounding * (key.scaled ? 1 + kFloatingError : 1) && said.step * factor < 2 * rounding;
}

}  // namespace

char32_t sign_of(const Token& number) {
  constexpr std::u32string_view kCurrencies = U"$€£¥₹₩₽¢₺₪฿₫₦₱₴₿";
  if (number.after == '%' || number.after == U'‰') return number.after;
  if (kCurrencies.contains(number.before)) return number.before;
  return number.after != '$' && kCurrencies.contains(number.after) ? number.after : 0;
}

std::string_view unit_after(Tokens tokens, std::size_t at) {
  if (runs_on(tokens, at + 1) && tokens[at + 1].text.starts_with("degree")) ++at;
  if (runs_on(tokens, at + 2) && tokens[at + 2].text == "m" && is_one_of(tokens[at + 1].text, "a p"))
    return tokens[at + 1].text == "a" ? "am" : "pm";
  return runs_on(tokens, at + 1) ? unit_named(tokens[at + 1].text) : "";
}

std::vector<Quantity> find_quantities(Tokens tokens) {
  std::vector<Quantity> found;
  for (std::size_t at = 0; at < tokens.size();) {
    const auto quantity = read_quantity(tokens, at);
    if (quantity) found.push_back(*quantity);
    at = quantity ? quantity->range.end : at + 1;
  }
  return found;
}

std::optional<Quantity> lone_quantity(Tokens form) {
  const auto quantity = read_quantity(form, 0);
  if (!quantity || form[0].ordinal || (form[0].code && form[0].before == '+'))
    return std::nullopt;  // "U+1E30"
  const Tokens rest = form.subspan(quantity->range.end);
  const bool is_ratio = quantity->step == 0 && quantity->value == std::floor(quantity->value);  // "50/50"
  const bool has_only_unit =
      rest.size() == 1 && (quantity->sign != 0 || !quantity->unit.empty()) && !rest[0].number;
  return !is_ratio && (rest.empty() || has_only_unit) ? quantity : std::nullopt;
}

std::optional<Quantity> counted_quantity(Tokens form) {
  const auto quantity = read_quantity(form, 0);
  const auto is_noun = [](const Token& token) { return !token.number && !is_capitalised(token); };
  return quantity && find_dates(form.subspan(1)).empty() &&
                 std::ranges::all_of(form.subspan(quantity->range.end), is_noun)
             ? quantity
             : std::nullopt;
}

bool same_quantity(const Quantity& key, const Quantity& said, const Question& question, double tolerance) {
  if (key.sign != 0 && said.sign != 0 && key.sign != said.sign) return false;
  const auto converted = conversion(said.unit, key.unit);
  if (!converted) return false;
  if (*converted != 1) return is_close(key, said, *converted, tolerance);
  const bool may_be_year = key.is_year || (question.time && key.step == 1 && key.sign == 0);
  if ((may_be_year && !question.quantity && question.scale == 0) ||
      mentions(question.tokens, lexicon::kAsksForExactDigits))
    return key.value == said.value;
  const auto is_close_by = [&](double factor) { return is_close(key, said, factor, tolerance); };
  if (is_close_by(1)) return true;
  if (question.scale > 0 && !key.scaled && is_close_by(power_of_ten(-question.scale))) return true;
  if (question.scale > 0 && !said.scaled && is_close_by(power_of_ten(question.scale))) return true;
  if (said.sign == '%' && key.sign == 0) return key.step < 1 && is_close_by(0.01);
  return key.sign == '%' && said.sign == 0 && said.step < 1 && std::abs(said.value) < 1 && is_close_by(100);
}

}  // namespace demur::grade
