#include "host/command/session.hpp"

#include <memory>

#include "base/text.hpp"
#include "host/command/endpoint.hpp"
#include "host/command/report_text.hpp"
#include "host/command/terminal.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/driver.hpp"
#include "host/shared/network.hpp"
#include "run/graders.hpp"

namespace demur::host {
namespace {

void explain_incomplete(const run::Run& run, const std::vector<Error>& problems) {
  for (const Error& problem : problems) print_to_stderr(fmt("demur: {}\n", describe(problem)));
  for (const auto& [call, exchange] : run.exchanges) {
    if (!problems.empty()) break;
    if (!benchmarks::has_failed(exchange)) continue;
    const Reply& failed = exchange.judge_replies.empty() ? exchange.reply : exchange.judge_replies.back();
    print_to_stderr(fmt("demur: some requests failed, such as for item \"{}\": {}\n", run.items[call.item].id,
                        failed.error));
    break;
  }
  print_to_stderr(
      fmt("demur: the run is incomplete. `demur {}` on the same file asks for just what is missing.\n",
          run.experiment.models.front().imported ? "second-pass" : "run"));
}

void explain_unfinished(const run::Run& run, run::Role role, const std::vector<Error>& problems) {
  for (const Error& problem : problems) print_to_stderr(fmt("demur: {}\n", describe(problem)));
  for (const auto& [call, exchange] : run.exchanges) {
    const std::span<const Reply> replies = run::judge_replies_for(run, role, call);
    if (!problems.empty() || replies.empty() || replies.back().status != ReplyStatus::failed) continue;
    print_to_stderr(fmt("demur: some of the judge’s requests failed, such as for item \"{}\": {}\n",
                        run.items[call.item].id, replies.back().error));
    break;
  }
  print_to_stderr(
      role == run::Role::regrade
          ? "demur: the regrade is incomplete, so the earlier grades stand. The same command asks for "
            "just what is missing, and with --partial it switches without that.\n"
          : "demur: the check is incomplete. The same command asks for just what is missing.\n");
}

// A run that is held up takes no step, and its line must still say so.
void keep_showing(const std::weak_ptr<Driver>& weak) {
  perform("sleep", {{"ms", 1000}}, {}, [weak](const Outcome&) {
    const auto driver = weak.lock();
    if (!driver || !driver->step) return;
    driver->on_change();
    keep_showing(weak);
  });
}

void pause(const std::weak_ptr<Driver>& weak) {
  const auto driver = weak.lock();
  if (!driver || !driver->step) return;
  driver->runner->stop();
  driver->step();
}

}  // namespace

Task<run::Keys> keys_from_environment(const run::Experiment& experiment) {
  run::Keys keys;
  for (const models::ModelSpec& spec : experiment.models)
    keys.models.push_back(co_await secrets_from_environment(spec));
  if (experiment.judge) keys.judge = co_await secrets_from_environment(*experiment.judge);
  co_return keys;
}

Task<ExitStatus> run_session(run::Run& run, RunFile& file, run::Keys keys, run::Scope scope,
                             const Arguments& arguments, ShowRun show) {
  const run::Role role = run::role_in(scope);
  allow_hosts(run::experiment_for(run, role));
  ProgressLine progress;
  const auto driver = std::make_shared<Driver>(
      std::make_unique<run::Runner>(run, std::move(keys), run::RunnerOptions{.scope = scope}));
  const std::weak_ptr<Driver> weak = driver;
  driver->store = [&file, weak](std::string lines) {
    append(file, std::move(lines), [weak] { pause(weak); });
  };
  driver->on_change = [&progress, &run, &runner = *driver->runner] { progress.show(runner, run); };
  perform("await_interrupt", {}, {}, [weak](const Outcome&) {
    print_to_stderr("\nPausing: waiting for the replies on their way. Ctrl-C again leaves without them.\n");
    pause(weak);
  });
  keep_showing(weak);
  co_await drive(driver);
  progress.clear();

  const report::Report report = report::make_report(run);
  if (show)
    show(run);
  else
    print_report(report, arguments);
  if (!co_await flush_run_file(file)) co_return ExitStatus::incomplete;
  if (!run::progress_of(run, role).is_whole()) {
    explain_unfinished(run, role, driver->runner->problems());
    co_return ExitStatus::incomplete;
  }
  if (report.complete || role == run::Role::sample) co_return ExitStatus::done;
  explain_incomplete(run, driver->runner->problems());
  co_return ExitStatus::incomplete;
}

}  // namespace demur::host
