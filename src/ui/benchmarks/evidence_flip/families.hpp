// Which family of EvidenceFlip cases is in view, and its replies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "benchmarks/exchange.hpp"

namespace demur::ui {

struct FamilyBrowser {
  bool mistakes_only = false;
  std::uint32_t repeat = 0;
  std::size_t position = 0;

  std::size_t total = 0;                         // families of two or more with a reply, that pass the filter
  std::vector<benchmarks::Trial> members;        // of the one at `position`, its first case first
  std::pair<std::uint32_t, std::size_t> source;  // the edition of the report and the result behind `members`
};

void refresh_families(FamilyBrowser& browser, std::span<const benchmarks::Trial> trials);

}  // namespace demur::ui
