#include "ui/runs/run_tools.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "run/graders.hpp"
#include "run/schedule/cost.hpp"
#include "ui/setup/typed.hpp"

namespace demur::ui {

RunTools tools_for(const run::Run& run, std::string tool) {
  const run::Budget& budget = run.experiment.budget;
  const run::Grader latest = run::grader_in(run::experiment_for(run, run::Role::regrade));
  GraderForm grader = form_of(latest);
  if (!latest.judge && !run.judges.empty()) grader.judge = form_of(*run.judges.back().as_asked.judge);
  const std::vector<std::size_t> silent = correctable_models(run);
  const std::size_t first = silent.empty() ? 0 : silent.front();
  return {
      .open = true,
      .tool = std::move(tool),
      .limit = with_commas(static_cast<std::int64_t>(std::min(2 * run::wanted_items(run), run.dataset.size))),
      .grader = std::move(grader),
      .usd = budget.usd ? fmt("{}", *budget.usd) : "",
      .tokens = budget.tokens ? with_commas(*budget.tokens) : "",
      .requests = budget.requests ? with_commas(*budget.requests) : "",
      .corrected = first,
      .model = form_of(run.experiment.models[first])};
}

std::vector<std::size_t> correctable_models(const run::Run& run) {
  std::vector<std::size_t> positions;
  for (std::size_t at = 0; at < run.experiment.models.size(); ++at) {
    const models::ModelSpec& spec = run.experiment.models[at];
    const bool has_replied = at < run.tallies.size() && run.tallies[at].requests > 0;
    if (!spec.base_url.empty() && !spec.imported && !has_replied) positions.push_back(at);
  }
  return positions;
}

std::string cost_of_grading(const run::Run& run, const run::Grader& grader,
                            std::span<const run::Call> replies) {
  if (!grader.judge) return "";
  const run::Grader priced = run::check_grader(run, grader, "").value_or(grader);
  const run::UsageRange range = run::estimate_grading(run, priced, replies);
  if (range.high.requests == 0) return "It costs nothing: the run holds every verdict that this needs.";
  return fmt("Expect {}.{}", describe(range),
             range.high.usd ? "" : " Type the judge’s prices to see dollars.");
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
