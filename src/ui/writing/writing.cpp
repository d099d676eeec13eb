#include "ui/writing/writing.hpp"

#include "benchmarks/question_writing/question_writing.hpp"
#include "ui/app.hpp"
#include "ui/setup/typed.hpp"

namespace demur::ui {

Result<run::Experiment> writing_experiment(const Form& form, const Writing& writing) {
  return caught([&] {
    if (writing.passages.empty()) throw Error{"Passages", "there are none", "Paste some, or choose a file."};
    run::Experiment draft{.benchmark = std::string(benchmarks::kQuestionWriting.name),
                          .dataset = writing.file_name.empty() ? "pasted passages" : writing.file_name,
                          .models = {or_throw(model_of(form.models[form.edited], form.catalogs, "Model"))}};
    draft.concurrency = typed_count(form.concurrency, "Requests at once", 1000)
                            .value_or(run::default_concurrency(draft.models));
    draft.budget = {.usd = typed_amount(form.budget_usd, "Budget in dollars", 1'000'000),
                    .tokens = typed_count(form.budget_tokens, "Budget in tokens"),
                    .requests = typed_count(form.budget_requests, "Budget in requests")};
    if (writing.check && !models::is_simulated(draft.models[0])) draft.judge = draft.models[0];
    return or_throw(run::resolve_experiment(draft));
  });
}

bool is_writing_run(const run::Run& run) {
  return run.experiment.benchmark == benchmarks::kQuestionWriting.name;
}

}  // namespace demur::ui
