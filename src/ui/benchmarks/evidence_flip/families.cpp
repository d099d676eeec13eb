#include "ui/benchmarks/evidence_flip/families.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

namespace demur::ui {

void refresh_families(FamilyBrowser& browser, std::span<const benchmarks::Trial> trials) {
  std::vector<std::vector<benchmarks::Trial>> families;
  std::map<std::string_view, std::size_t> positions;
  for (const benchmarks::Trial& trial : trials) {
    if (trial.repeat != browser.repeat || trial.item->family.empty()) continue;
    const auto [entry, is_new] = positions.emplace(trial.item->family, families.size());
    if (is_new) families.emplace_back();
    families[entry->second].push_back(trial);
  }
  const auto of_interest = [&](const benchmarks::Trial& trial) {
    const benchmarks::Standing standing = benchmarks::standing_of(trial.first);
    if (!browser.mistakes_only) return standing != benchmarks::Standing::pending;
    return standing == benchmarks::Standing::graded && trial.first->grade->verdict != grade::Verdict::correct;
  };
  std::erase_if(families, [&](const std::vector<benchmarks::Trial>& members) {
    return members.size() < 2 || std::ranges::none_of(members, of_interest);
  });
  browser.total = families.size();
  browser.position = std::min(browser.position, families.empty() ? 0 : families.size() - 1);
  browser.members =
      families.empty() ? std::vector<benchmarks::Trial>() : std::move(families[browser.position]);
}

}  // namespace demur::ui
