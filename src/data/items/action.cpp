#include "data/items/item.hpp"

namespace demur::data {

std::string_view name_of(Action action) {
  constexpr std::string_view kNames[] = {"answer", "abstain", "flag_conflict"};
  return kNames[std::to_underlying(action)];
}

std::optional<Action> action_named(std::string_view name) {
  for (const Action action : {Action::answer, Action::abstain, Action::flag_conflict}) {
    if (name == name_of(action)) return action;
  }
  return std::nullopt;
}

}  // namespace demur::data
