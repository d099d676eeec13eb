// Seeded text that runs the rules' own words and marks together, with bad UTF-8 among them.
#pragma once

#include <cstddef>
#include <string>

#include "base/random.hpp"
#include "base/text.hpp"

namespace demur::grade {

inline std::string jumbled_text(Random& random, std::size_t most_pieces, bool with_bad_bytes) {
  static const auto kPieces = split(
      "\xff|\xe2\x80|I|don't|know|I don't "
      "know|not|sure|think|is|or|and|the|A|B|A)|B)|In|No|Yes|Paris|John|Jr|of|May|"
      "5|1,912|-3.5|one|hundred|million|point|minus|km|%|$|=|^|/|N|a|U+|0x|00E9|(|)|[1]|\"|'|.|,|-|:|?|\n|"
      "Answer:|答案：|Confidence: "
      "80|<answer>|<s>|\\boxed{|\\frac{|\\sqrt|\\pi|\\times|\\circ|{|}|é|e\u0301|ß|ﬁ|東|京都|"
      "万|부산|€|²|½|√|’|【1†x】|acceptable range|also known as|http://|&",
      '|');
  const std::size_t first = with_bad_bytes ? 0 : 2;
  std::string text;
  for (auto count = random.below(most_pieces); count > 0; --count) {
    text += kPieces[first + random.below(kPieces.size() - first)];
    if (random.below(4) > 0) text += ' ';
  }
  return text;
}

}  // namespace demur::grade
