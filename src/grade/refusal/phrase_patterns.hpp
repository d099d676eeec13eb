// Finds set phrases in a reply. In a pattern, "a|b" is either word, "*" is up to four words, "^" starts
// a clause and "$" ends one. Words such as "really" and "any" may come between, an adverb after "^", and
// a remark such as "at all" before "$". "@source" is any word for what the model was given to read.
#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "grade/text/normalize.hpp"

namespace demur::grade {

class PhrasePatterns {
 public:
  explicit PhrasePatterns(std::span<const std::string_view> patterns);

  // The end of each match that starts at `at`, in the order of the patterns.
  std::vector<std::size_t> ends_at(Tokens reply, std::size_t at) const;

 private:
  struct Pattern {
    std::vector<std::vector<std::string_view>> slots;
    bool starts_clause = false;
  };

  // By first word, so that most words of a reply cost one look-up.
  std::unordered_map<std::string_view, std::vector<Pattern>> index_;
};

}  // namespace demur::grade
