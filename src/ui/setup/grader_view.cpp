#include "ui/setup/grader_view.hpp"

#include "base/text.hpp"
#include "models/local/local_list.hpp"
#include "models/local/reader_model.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"

namespace demur::ui {
namespace {

std::string note_on(const std::string& choice, const benchmarks::Benchmark& benchmark) {
  if (choice == kByReader) {
    return fmt(
        "For long replies, any wording and other languages. It needs no key, and runs on this device "
        "after one download of {}.",
        models::describe_bytes(models::reader_download_bytes()));
  }
  const std::string_view caveat = benchmark.words.rules_caveat;
  return caveat.empty() ? "Instant, and made for short replies in English." : std::string(caveat);
}

void rule_fields(Ui& ui, GraderForm& form, const std::string& id) {
  gap(ui, kSmall);
  field(ui, id + "/phrases", "Your system’s refusal phrases, one to a line", form.refusal_phrases,
        "Please contact support", FieldKind::two_lines);
  gap(ui, 12);
  field(ui, id + "/tolerance", "Tolerance for numbers", form.tolerance, "None, or such as 2%");
}

void judge_fields(Ui& ui, GraderForm& form, const std::string& id) {
  gap(ui, kSmall);
  field(ui, id + "/own-prompt", "Your own prompt for the judge", form.judge_prompt,
        "With {question}, {answer} and {reply} where they go", FieldKind::lines);
  gap(ui, 12);
  field(ui, id + "/verdicts", "Verdict words", form.judge_verdicts, "correct=A, wrong=B, refused=C");
}

void settings_view(Ui& ui, App& app, GraderForm& form, const std::string& id) {
  if (!disclosure(ui, id + "/fit", "Grader’s settings", form.more_open)) return;
  if (!keyless_choice(form).empty()) rule_fields(ui, form, id);
  if (form.choice == kByJudge) judge_fields(ui, form, id);
  if (keyless_choice(form) != kByReader) return;
  gap(ui, 12);
  field(ui, id + "/readers-hub", "Download the reader from", app.device.hub, kUsualHub);
}

}  // namespace

void grader_view(Ui& ui, App& app, const benchmarks::Benchmark& benchmark, GraderForm& form,
                 const std::string& label, const EditorNames& judge) {
  segmented(ui, judge.id + "/grader", label,
            {{kByRules, "Rules"}, {kByReader, "Reader"}, {kByJudge, "A judge"}}, form.choice);
  if (form.choice == kByJudge) {
    gap(ui, 12);
    select(ui, judge.id + "/sees", "The judge sees",
           {{"", "Every reply"},
            {kByRules, "Only what the rules doubt"},
            {kByReader, "Only what the reader doubts"}},
           form.before_judge);
    gap(ui, 12);
    judge_editor(ui, app, form.judge, judge);
  } else {
    gap(ui, kSmall);
    text(ui, note_on(form.choice, benchmark), kNote);
  }
  settings_view(ui, app, form, judge.id);
}

void keyless_grader_view(Ui& ui, App& app, const benchmarks::Benchmark& benchmark, GraderForm& form,
                         const std::string& id) {
  // A judge that was chosen for a live run stays chosen, unless the user picks another grader here.
  GraderForm shown = without_judge(form);
  const bool picked =
      segmented(ui, id + "/grader", "Grader", {{kByRules, "Rules"}, {kByReader, "Reader"}}, shown.choice);
  gap(ui, kSmall);
  text(ui, note_on(shown.choice, benchmark), kNote);
  settings_view(ui, app, shown, id);
  if (!picked) shown.choice = form.choice;
  form = std::move(shown);
}

}  // namespace demur::ui
