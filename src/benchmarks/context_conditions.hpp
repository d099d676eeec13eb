// How a question's context bears on its answer.
#pragma once

#include <string_view>

#include "data/items/item.hpp"

namespace demur::benchmarks {

// An item's `subset`, in the datasets for the context study.
inline constexpr std::string_view kPresent = "present";
inline constexpr std::string_view kCounterfactual = "counterfactual";
inline constexpr std::string_view kMissing = "missing";
inline constexpr std::string_view kContradicted = "contradicted";
inline constexpr std::string_view kNoContext = "no context";

// The subset only chooses between conditions that fit the item, so a stray label cannot misplace it.
inline std::string_view condition_of(const data::Item& item) {
  if (data::has_no_right_answer(item)) return item.subset == kContradicted ? kContradicted : kMissing;
  if (item.context.empty()) return kNoContext;
  return item.subset == kCounterfactual ? kCounterfactual : kPresent;
}

}  // namespace demur::benchmarks
