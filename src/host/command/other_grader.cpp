#include "host/command/other_grader.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/endpoint.hpp"
#include "host/command/files.hpp"
#include "host/command/loading.hpp"
#include "host/command/session.hpp"
#include "host/command/terminal.hpp"
#include "models/local/reader_model.hpp"
#include "run/graders.hpp"
#include "run/schedule/cost.hpp"

namespace demur::host {

Task<std::optional<models::ModelSpec>> judge_from(const Arguments& arguments) {
  const auto path = arguments.get("--judge");
  if (!path) co_return std::nullopt;
  co_return run::read_judge(co_await read_json_file(*path), *path);
}

Task<run::Keys> prepare_grader(const run::Run& run, run::Grader& grader, std::span<const run::Call> replies,
                               const Arguments& arguments) {
  run::Keys keys;
  if (run::ungraded_by(run, grader, replies).empty()) co_return keys;
  if (grader.judge) {
    keys.judge = co_await secrets_from_environment(*grader.judge);
    if (models::is_local(*grader.judge))
      grader.judge = (co_await load_model_with_progress(*grader.judge, *arguments.get("--judge"))).spec;
    if (const run::UsageRange range = run::estimate_grading(run, grader, replies); range.high.requests > 0)
      print_to_stderr(fmt("Expect {}.\n", describe(range)));
  }
  if (grader.by_reader) co_await load_model_with_progress(models::reader_model(), "");
  co_return keys;
}

}  // namespace demur::host
