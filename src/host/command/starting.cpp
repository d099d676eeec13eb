#include "host/command/starting.hpp"

#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/terminal.hpp"
#include "report/report.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {

void print_estimate(const run::UsageRange& range, const Arguments& arguments) {
  if (!arguments.has("--json")) return print(describe(range) + "\n");
  print_json({{"low", report::usage_to_json(range.low)}, {"high", report::usage_to_json(range.high)}});
}

Task<run::Run> start_or_resume(const RunFile& file, const run::Experiment& experiment,
                               LoadedDataset dataset) {
  std::optional<HeldRun> begun = co_await hold_run_if_begun(file);
  HeldRun held;
  if (!begun) {
    const run::UsageRange range = run::estimate_usage(experiment, dataset.items.size(), dataset.items);
    if (range.high.requests > 0) print_to_stderr(fmt("Expect {}.\n", describe(range)));
    held.run =
        run::start_checked_run(experiment, std::move(dataset.items), held.log, std::move(dataset.provenance));
  } else {
    held = std::move(*begun);
    or_throw(run::resume_run(held.run, experiment, std::move(dataset.items), file.path, held.log));
    print_to_stderr(
        fmt("Resuming {}, which holds {}.\n", file.path, counted(held.run.exchanges.size(), "reply")));
  }
  co_await first_append(file, held);
  co_return std::move(held.run);
}

}  // namespace demur::host
