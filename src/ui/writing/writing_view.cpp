// Writing questions from passages: the form, and what came of it.
#include "ui/writing/writing.hpp"

#include "base/text.hpp"
#include "benchmarks/question_writing/question_writing.hpp"
#include "data/items/passages.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kMostShown = 4;

void forecast(Ui& ui, const App& app, const Writing& writing) {
  const auto experiment = writing_experiment(app.form, writing);
  if (!experiment) return;
  const models::ModelSpec& writer = experiment->models[0];
  gap(ui, kSmall);
  text(ui,
       fmt("{}{}. {}", counted(std::ssize(writing.passages), "passage"),
           writing.file_name.empty() ? "" : " in " + writing.file_name,
           models::is_simulated(writer)
               ? "The simulated model only blanks a word: choose a real one for real questions."
               : fmt("They go to {}: {}.", models::label_of(writer),
                     describe(run::estimate_usage(*experiment, writing.passages.size(), writing.passages)))),
       kNote, "writing-estimate");
}

Markup first_questions(const benchmarks::WritingDetails& details) {
  Markup list{"ol", "trials"};
  for (const data::Item& item : std::span(details.kept).first(std::min(details.kept.size(), kMostShown))) {
    list.children.push_back({"li",
                             "trial",
                             "",
                             {{"p", "question", shorten(item.question, 400)},
                              {"p", "reason", "Answer: " + shorten(item.answers.front(), 200)}}});
  }
  return list;
}

void outcome_card(Ui& ui, App& app, const report::ModelResult& result,
                  const benchmarks::WritingDetails& details) {
  Writing& writing = app.writing;
  card_title(ui, "The questions", result);
  gap(ui, kSmall);
  text(ui, result.score.reading, kLead.in(&Theme::ink), "written");
  if (details.kept.empty()) return;
  gap(ui, kSmall);
  text(ui, join(result.score.warnings, " "), kNote);
  gap(ui, 12);
  checkbox(ui, "with-context", "Show each question with its passage when it is run", writing.with_context);
  gap(ui, 12);
  row(ui, [&] {
    if (button(ui, "use-questions", "Use these questions", {.primary = true, .disabled = is_busy(app)}))
      enqueue(app, UseWrittenQuestions{});
    if (button(ui, "save-questions", "Save the questions")) enqueue(app, SaveWrittenQuestions{});
  });
  gap(ui, kMedium);
  document(ui, "first-questions", first_questions(details));
}

TrialTest kept_is(bool kept) {
  return [kept](const benchmarks::Trial& trial) {
    return kept == (benchmarks::standing_of(trial.first) == benchmarks::Standing::graded &&
                    trial.first->grade->verdict == grade::Verdict::correct);
  };
}

}  // namespace

void writing_form_view(Ui& ui, App& app) {
  Writing& writing = app.writing;
  gap(ui, kSmall);
  if (!disclosure(ui, "writing", "Write questions from passages", writing.open)) return;
  gap(ui, kSmall);
  text(ui, "The chosen model writes one short question from each passage. Its answer must be in the passage.",
       kNote);
  gap(ui, 12);
  if (field(ui, "passages", "Passages", writing.pasted, "Leave a blank line between them.",
            FieldKind::lines)) {
    writing.passages =
        data::passages_from_prose(writing.pasted, "Passages").value_or(std::vector<data::Item>());
    writing.file_name.clear();
    writing.error.reset();
  }
  gap(ui, kSmall);
  file_button(ui, kPassageFileId, "Or open passages", ".txt,.md,.csv,.tsv,.jsonl,.json,.xlsx,.parquet");
  if (!app.form.models[app.form.edited].simulated) {
    gap(ui, kSmall);
    checkbox(ui, "writing-check", "Check each by a second reading", writing.check);
  }
  forecast(ui, app, writing);
  if (writing.error) {
    gap(ui, kSmall);
    notice(ui, Tone::error, describe(*writing.error), "writing-error");
  }
  gap(ui, 12);
  if (button(ui, "write", "Write the questions", {.disabled = is_busy(app)})) enqueue(app, StartWriting{});
}

void writing_result_view(Ui& ui, App& app) {
  const report::ModelResult& result = chosen_result(*app.shown);
  const auto& details = benchmarks::writing_details(result.score);
  const auto checks = [&] {
    card_title(ui, "The checks", result);
    gap(ui, kSmall);
    if (details.rejects.empty()) text(ui, "Nothing has been rejected.", kNote);
    for (const benchmarks::FigureTable& table : benchmarks::kQuestionWriting.tables(result.score))
      figures_view(ui, "rejects", table);
    gap(ui, kMedium);
    row(ui, [&] {
      if (button(ui, "passed", "Read those that passed"))
        open_listing(app, {"passed", "Replies that passed the checks", kept_is(true)});
      if (button(ui, "rejected", "Read the rejects", {.disabled = details.rejects.empty()}))
        open_listing(app, {"rejected", "Replies that did not pass", kept_is(false)});
    });
  };
  cards(ui, {{[&] { outcome_card(ui, app, result, details); }}, {checks}}, kPair);
  listing_view(ui, app);
}

}  // namespace demur::ui
