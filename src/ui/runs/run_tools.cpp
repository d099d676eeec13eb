#include "ui/runs/run_tools.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ui/setup/typed.hpp"

namespace demur::ui {

RunTools tools_for(const run::Run& run, std::string tool) {
  const run::Budget& budget = run.experiment.budget;
  GraderForm grader = form_of(run::grader_in(run.experiment));
  grader.choice = run.experiment.settings.by_reader ? kByReader : kByRules;
  return {
      .open = true,
      .tool = std::move(tool),
      .limit = with_commas(static_cast<std::int64_t>(std::min(2 * run::wanted_items(run), run.dataset.size))),
      .grader = std::move(grader),
      .usd = budget.usd ? fmt("{}", *budget.usd) : "",
      .tokens = budget.tokens ? with_commas(*budget.tokens) : "",
      .requests = budget.requests ? with_commas(*budget.requests) : ""};
}

Result<std::size_t> typed_limit(const run::Run& run, const RunTools& tools) {
  return caught([&]() -> std::size_t {
    const auto most = static_cast<int>(std::min<std::size_t>(run.dataset.size, kLargestTyped));
    return typed_whole(tools.limit, "Questions in all", static_cast<int>(run.items.size()) + 1, most);
  });
}

Result<run::Budget> typed_budget(const RunTools& tools) {
  return caught([&] {
    return run::Budget{typed_amount(tools.usd, "Dollars in all"), typed_count(tools.tokens, "Tokens in all"),
                       typed_count(tools.requests, "Requests in all")};
  });
}

}  // namespace demur::ui
