#include "ui/setup/grader_form.hpp"

#include "base/text.hpp"
#include "run/experiment/typed_grader.hpp"

namespace demur::ui {

const std::string& keyless_choice(const GraderForm& form) {
  return form.choice == kByJudge ? form.before_judge : form.choice;
}

GraderForm without_judge(GraderForm form) {
  form.choice = keyless_choice(form) == kByReader ? kByReader : kByRules;
  return form;
}

void do_without_reader(GraderForm& form) {
  for (std::string* choice : {&form.choice, &form.before_judge})
    if (*choice == kByReader) *choice = kByRules;
}

run::Grader grader_of(const GraderForm& form, const Catalogs& catalogs) {
  run::Grader grader{.by_reader = keyless_choice(form) == kByReader};
  if (!keyless_choice(form).empty())
    grader.rules = {run::typed_phrases(form.refusal_phrases),
                    run::typed_tolerance(form.tolerance, "Tolerance")};
  if (form.choice != kByJudge) return grader;
  grader.judge = or_throw(model_of(form.judge, catalogs, "Judge"));
  grader.only_doubtful = !form.before_judge.empty();
  if (!trim(form.judge_prompt).empty())
    grader.judge_prompt = {form.judge_prompt, run::typed_verdict_words(form.judge_verdicts, "Verdict words")};
  return grader;
}

GraderForm form_of(const run::Grader& grader) {
  const char* keyless = grader.by_reader ? kByReader : kByRules;
  return {.choice = grader.judge ? kByJudge : keyless,
          .before_judge = grader.only_doubtful ? keyless : "",
          .judge = grader.judge ? form_of(*grader.judge) : ModelForm(),
          .more_open = grader.rules != grade::RuleOptions() || !grader.judge_prompt.text.empty(),
          .refusal_phrases = join(grader.rules.refusal_phrases, "\n"),
          .tolerance = grader.rules.tolerance > 0 ? fmt("{:g}%", 100 * grader.rules.tolerance) : "",
          .judge_prompt = grader.judge_prompt.text,
          .judge_verdicts = run::verdict_words_as_typed(grader.judge_prompt.words)};
}

}  // namespace demur::ui
