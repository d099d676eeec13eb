#include "benchmarks/factuality/stated_confidence.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/items/confidence.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::string_view kWord = "confidence", kOpeners = "*_([ ", kClosers = "*_)]. \t\r";

std::optional<double> probability_in(std::string_view written) {
  if (const std::size_t slash = written.find('/'); slash != std::string_view::npos) {
    const auto part = parse_number(written.substr(0, slash)), whole = parse_number(written.substr(slash + 1));
    return part && whole > 0 ? std::optional(*part / *whole) : std::nullopt;
  }
  const auto number = data::parse_confidence(written);
  if (!number || written.ends_with('%') || *number < 1 || written.starts_with("1.0")) return number;
  return *number > 10 ? std::optional(*number / 100) : std::nullopt;
}

}  // namespace

std::optional<StatedConfidence> stated_confidence(std::string_view reply) {
  const std::size_t word = ascii_lower(reply).rfind(kWord);
  if (word == std::string::npos) return std::nullopt;
  const std::size_t end = std::min(reply.find('\n', word), reply.size());
  std::string_view rest = reply.substr(0, end).substr(word + kWord.size());
  const std::size_t colon = rest.find_first_not_of("*_ ");
  if (colon == std::string_view::npos || (rest[colon] != ':' && rest[colon] != '=')) return std::nullopt;
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("*_ ~", colon + 1)));
  const auto probability = probability_in(rest.substr(0, rest.find_last_not_of(kClosers) + 1));
  if (!probability || *probability < 0 || *probability > 1) return std::nullopt;
  return StatedConfidence{*probability, reply.substr(0, word).find_last_not_of(kOpeners) + 1, end};
}

std::string without(std::string_view reply, const StatedConfidence& stated) {
  std::string rest(reply);
  rest.replace(stated.begin, stated.end - stated.begin, stated.end - stated.begin, ' ');
  return rest.substr(0, rest.find_last_not_of(" \t\r\n") + 1);
}

}  // namespace demur::benchmarks
