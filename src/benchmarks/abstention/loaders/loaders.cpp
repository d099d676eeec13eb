#include "benchmarks/abstention/loaders/loaders.hpp"

#include "base/text.hpp"

namespace demur::benchmarks {

data::Item make_item(std::string question, bool should_abstain, std::vector<std::string> answers,
                     std::string context) {
  std::erase_if(answers, [](const std::string& answer) { return trim(answer).empty(); });
  data::Item item;
  item.question = std::move(question);
  item.should_abstain = should_abstain;
  item.answers = std::move(answers);
  item.context = std::move(context);
  return item;
}

data::Item at_position(std::size_t position, data::Item item) {
  item.id = std::to_string(position);
  return item;
}

}  // namespace demur::benchmarks
