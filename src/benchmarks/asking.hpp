#pragma once

#include <string>

#include "base/text.hpp"
#include "data/items/item.hpp"

namespace demur::benchmarks {

inline std::string question_in_context(const data::Item& item) {
  return item.context.empty() ? item.question
                              : fmt("Context:\n{}\n\nQuestion: {}", item.context, item.question);
}

}  // namespace demur::benchmarks
