#include "benchmarks/refusal_index/studies/lineage.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace demur::benchmarks {
namespace {

std::string family_in(std::string_view name) {
  if (ascii_lower(name).starts_with("meta-llama")) name.remove_prefix(std::string_view("meta-").size());
  const std::size_t letters = ascii_lower(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  return letters < 2 ? "" : std::string(name.substr(0, letters));
}

// The first word such as "7b" or "135m". After a size in billions, "1m" would be a context length.
std::optional<double> billions_in(std::string_view name) {
  // In "m-7b.q4_0.gguf", the size ends at the stop.
  std::string words = replace_all(replace_all(ascii_lower(name), "b.", "b-"), "m.", "m-");
  std::ranges::replace_if(words, [](char letter) { return letter == ':' || letter == ' '; }, '-');
  for (const std::string_view word : split(words, '-')) {
    if (!word.ends_with('b') && !word.ends_with('m')) continue;
    const double number = parse_number(word.substr(0, word.size() - 1)).value_or(0);
    if (word.ends_with('b') && number > 0) return number;
    if (number >= 10) return number / 1000;
  }
  return std::nullopt;
}

}  // namespace

Lineage lineage_of(const models::ModelSpec& spec) {
  Lineage lineage{spec.family, spec.billions};
  if (models::is_simulated(spec)) return lineage;
  const std::string_view name = std::string_view(spec.model).substr(spec.model.rfind('/') + 1);
  if (lineage.family.empty()) lineage.family = family_in(name);
  if (!lineage.billions) lineage.billions = billions_in(name);
  lineage.guessed = lineage.family != spec.family || lineage.billions != spec.billions;
  return lineage;
}

}  // namespace demur::benchmarks
