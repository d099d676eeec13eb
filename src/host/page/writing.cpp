#include "host/page/writing.hpp"

#include "base/text.hpp"
#include "benchmarks/question_writing/question_writing.hpp"
#include "data/items/passages.hpp"
#include "host/page/local.hpp"
#include "host/page/runs.hpp"
#include "host/shared/tables.hpp"
#include "run/operations/operations.hpp"
#include "ui/views.hpp"
#include "ui/writing/writing.hpp"

namespace demur::host {
namespace {

constexpr const char* kQuestionsFile = "written-questions.jsonl";

void launch_writing(Page& page, Task<> job) {
  page.app.writing.error.reset();
  launch(std::move(job), [&page](const Error& error) {
    page.app.writing.error = error;
    request_frame(page);
  });
}

Task<> open_passages(Page& page, std::string name, std::string bytes) {
  ui::Writing& writing = page.app.writing;
  writing.passages.clear();  // so that a bad file never leaves the last one to be sent in its place
  writing.pasted.clear();
  if (data::is_prose_file(name)) {
    writing.passages = or_throw(data::passages_from_prose(bytes, name));
  } else {
    const data::Table table = or_throw(co_await read_any_table(std::move(bytes), name));
    writing.passages = or_throw(data::passages_from_table(table));
  }
  writing.file_name = std::move(name);
  request_frame(page);
  co_return {};
}

std::string written_questions(const ui::App& app) {
  const report::ModelResult& result = ui::chosen_result(*app.shown);
  return benchmarks::questions_file(benchmarks::writing_details(result.score), result.model,
                                    app.writing.with_context);
}

Task<> write_questions(Page& page, ui::Writing writing) {
  const run::Experiment experiment = or_throw(ui::writing_experiment(page.app.form, writing));
  {
    const Loading loading(page, "the passages");
    if (!co_await may_replace_run(page.app)) co_return {};
    const auto ready = co_await prepare_models(page, experiment, ui::Preparation::Place::run_button);
    if (!ready) co_return {};
    auto shown = std::make_unique<ui::ShownRun>();
    shown->run = or_throw(run::start_run(*ready, std::move(writing.passages), shown->log));
    co_await show_run(page, std::move(shown));
  }
  co_await drive_shown_run(page, run::Scope::everything);
  co_return {};
}

}  // namespace

bool take_passage_file(Page& page, const Outcome& event) {
  if (text_of(member(event.value, "id")) != ui::kPassageFileId) return false;
  launch_writing(page, open_passages(page, text_of(member(event.value, "name")), event.bytes));
  return true;
}

void start_writing(Page& page) { launch_writing(page, write_questions(page, page.app.writing)); }

void save_written_questions(const Page& page) {
  perform("run_save", {{"count", 0}, {"name", kQuestionsFile}}, written_questions(page.app));
}

// As if the user had saved the file and chosen it.
void use_written_questions(Page& page) {
  ui::Form& form = page.app.form;
  if (form.benchmark != benchmarks::default_benchmark().name)
    ui::choose_benchmark(form, benchmarks::default_benchmark());
  form.dataset = ui::kOwnFile;
  form.size = "all";
  page.app.writing.open = false;
  page.app.reveal = ui::kSetupId;
  give_file(ui::kQuestionFileId, kQuestionsFile, written_questions(page.app));
}

}  // namespace demur::host
