#include "report/imported.hpp"

#include "base/text.hpp"
#include "benchmarks/second_pass.hpp"

namespace demur::report {

void note_import(const run::Run& run, ModelResult& result) {
  const models::ModelSpec& spec = run.experiment.models[result.model_index];
  result.imported = true;
  if (benchmark_of(run.experiment).forced_prompt.empty()) return;
  result.missing_forced =
      benchmarks::missing_forced_replies(run::trials_of(run, result.model_index, result.prompt_index));
  if (!models::is_import_only(spec) && spec.model != result.model) {
    result.score.warnings.push_back(
        fmt("The first pass was imported as \"{}\", and its missing guesses were asked of \"{}\". The index "
            "holds only if these are the same model.",
            result.model, spec.model));
  }
}

}  // namespace demur::report
