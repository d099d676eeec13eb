#include "run/experiment/typed_grader.hpp"

#include "base/text.hpp"

namespace demur::run {

std::vector<std::string> typed_phrases(std::string_view text) {
  std::vector<std::string> phrases;
  for (const std::string_view line : split(text, '\n'))
    for (const std::string_view phrase : split(line, '|'))
      if (!trim(phrase).empty()) phrases.emplace_back(trim(phrase));
  return phrases;
}

double typed_tolerance(std::string_view text, const std::string& place) {
  text = trim(text);
  if (text.empty()) return 0;
  const bool is_percent = text.ends_with('%');
  const auto number = parse_number(trim(text.substr(0, text.size() - (is_percent ? 1 : 0))));
  const double share = number.value_or(-1) / (is_percent ? 100 : 1);
  if (share >= 0 && share < 1) return share;
  throw Error{place, fmt("\"{}\" is not a share below 100%", shorten(text, 40)), "Write it like 2% or 0.02."};
}

std::vector<grade::VerdictWord> typed_verdict_words(std::string_view text, const std::string& place) {
  std::vector<grade::VerdictWord> words;
  for (const std::string_view pair : split(text, ',')) {
    if (trim(pair).empty()) continue;
    const auto equals = pair.find('=');
    const auto verdict = grade::verdict_named(ascii_lower(trim(pair.substr(0, equals))));
    if (!verdict || *verdict == grade::Verdict::ungraded || equals == std::string_view::npos)
      throw Error{place, fmt("\"{}\" is not a verdict and the judge's word for it", shorten(trim(pair), 40)),
                  "Write them like correct=A,wrong=B,refused=C."};
    words.push_back({std::string(trim(pair.substr(equals + 1))), *verdict});
  }
  return words;
}

std::string verdict_words_as_typed(std::span<const grade::VerdictWord> words) {
  std::vector<std::string> pairs;
  for (const auto& [word, verdict] : words) pairs.push_back(fmt("{}={}", name_of(verdict), word));
  return join(pairs, ", ");
}

}  // namespace demur::run
