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

std::vector<Option> those_possible(std::vector<Option> options, const Device& device) {
  if (!keeps_downloads(device))
    std::erase_if(options, [](const Option& one) { return one.value == kByReader; });
  return options;
}

void keyless_note(Ui& ui, const Device& device, const std::string& choice,
                  const benchmarks::Benchmark& benchmark) {
  gap(ui, kSmall);
  text(ui, note_on(choice, benchmark) + (keeps_downloads(device) ? "" : " " + why_no_reader(device)), kNote);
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
  if (!keeps_downloads(app.device)) do_without_reader(form);
  segmented(ui, judge.id + "/grader", label,
            those_possible({{kByRules, "Rules"}, {kByReader, "Reader"}, {kByJudge, "A judge"}}, app.device),
            form.choice);
  if (form.choice == kByJudge) {
    gap(ui, 12);
    select(ui, judge.id + "/sees", "The judge sees",
           those_possible({{"", "Every reply"},
                           {kByRules, "Only what the rules doubt"},
                           {kByReader, "Only what the reader doubts"}},
                          app.device),
           form.before_judge);
    gap(ui, 12);
    judge_editor(ui, app, form.judge, judge);
  } else {
    keyless_note(ui, app.device, form.choice, benchmark);
  }
  settings_view(ui, app, form, judge.id);
}

void keyless_grader_view(Ui& ui, App& app, const benchmarks::Benchmark& benchmark, GraderForm& form,
                         const std::string& id) {
  if (!keeps_downloads(app.device)) do_without_reader(form);
  // A judge that was chosen for a live run stays chosen, unless the user picks another grader here.
  GraderForm shown = without_judge(form);
  const bool picked =
      segmented(ui, id + "/grader", "Grader",
                those_possible({{kByRules, "Rules"}, {kByReader, "Reader"}}, app.device), shown.choice);
  keyless_note(ui, app.device, shown.choice, benchmark);
  settings_view(ui, app, shown, id);
  if (!picked) shown.choice = form.choice;
  form = std::move(shown);
}

std::string why_no_reader(const Device& device) {
  return fmt(
      "The reader is not offered, since {}. For it, open Demur at an https:// address or with “demur serve”.",
      why_no_downloads(device));
}

}  // namespace demur::ui
