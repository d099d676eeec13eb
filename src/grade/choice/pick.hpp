// Which options of a multiple-choice question a reply picks, by label or by text. It sees no answer key.
#pragma once

#include <optional>
#include <set>
#include <span>

#include "grade/choice/options.hpp"
#include "grade/graded_text.hpp"

namespace demur::grade {

struct Pick {
  std::set<std::size_t> options;  // by index
  Span span;
  bool is_clear = false;  // it opens the reply or is called the answer, rather than merely being mentioned
  bool is_bare = false;   // the reply says nothing else
};

std::optional<Pick> find_pick(const GradedText& text, std::span<const Option> options,
                              const Question& question);

}  // namespace demur::grade
