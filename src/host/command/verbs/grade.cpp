#include "base/json.hpp"
#include "base/text.hpp"
#include "data/items/cells.hpp"
#include "data/items/columns.hpp"
#include "grade/beyond.hpp"
#include "grade/reader/reader.hpp"
#include "host/command/files.hpp"
#include "host/command/grader_options.hpp"
#include "host/command/loading.hpp"
#include "host/command/own_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/shared/network.hpp"
#include "models/local/reader_model.hpp"
#include "models/reasoning.hpp"
#include "run/grading.hpp"

namespace demur::host {
namespace {

constexpr Flag kGradeOptions[] = {kGraderOption, kPhrasesOption, kToleranceOption, kColumnsOption,
                                  kSheetOption};

Task<grade::Grade> grade_reply(const run::Grader& grader, const data::Item& item, const std::string& reply) {
  if (!grader.by_reader) {
    grade::Grade grade = grade::grade_by_rules(item, reply, grader.rules);
    grade::mark_if_beyond_rules(grade, reply);
    co_return grade;
  }
  for (grade::Readings readings;;) {
    grade::Step step = grade::grade_by_reader(item, reply, grader.rules, readings);
    if (auto* grade = std::get_if<grade::Grade>(&step)) co_return std::move(*grade);
    const auto response = co_await fetch(run::request_to_reader(std::get<grade::ReaderRequest>(step)));
    or_throw(grade::take_reading(readings, parse_json(response.body).value_or(Json())));
  }
}

Json grade_to_json(const grade::Grade& grade, std::string_view reply) {
  Json object = {{"verdict", name_of(grade.verdict)}, {"reason", grade.reason}, {"rule", grade.rule}};
  if (!grade.span.empty())
    object["matched"] = reply.substr(grade.span.begin, grade.span.end - grade.span.begin);
  if (!grade.doubt.empty()) object["doubt"] = grade.doubt;
  return object;
}

Task<ExitStatus> grade_verb(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const run::Grader grader = grader_from(arguments);
  data::Mapping mapping = mapping_from(arguments);
  const data::Table table =
      or_throw(data::without_faults(co_await read_table_with_notes(co_await read_file(path), path, mapping)));
  mapping = data::with_reply_columns(table, std::move(mapping));
  const std::size_t question = data::require_role(table, mapping, "question", data::kQuestionColumn);
  const std::size_t answer = data::require_role(table, mapping, "answer", data::kAnswerColumn);
  const std::size_t response = data::require_role(table, mapping, "reply", {"response"});

  std::vector<data::Item> items;
  items.reserve(table.rows.size());
  for (const data::Row& row : table.rows)
    items.push_back(
        {.question = row.cells[question].text, .answers = or_throw(data::answers_in(table, row, answer))});
  if (grader.by_reader) co_await load_model_with_progress(models::reader_model(), "");

  Json grades = Json::array();
  TextTable rows = {{"Line", "Verdict", "Response", "Reason"}};
  for (const data::Row& row : table.rows) {
    Reply reply{.text = row.cells[response].text};
    models::move_reasoning_out(reply);
    const grade::Grade grade = co_await grade_reply(grader, items[grades.size()], reply.text);
    grades.push_back(grade_to_json(grade, reply.text));
    rows.push_back({std::to_string(row.line), std::string(name_of(grade.verdict)), shorten(reply.text, 40),
                    grade.doubt.empty() ? grade.reason : fmt("{} Doubtful: {}", grade.reason, grade.doubt)});
  }
  arguments.has("--json") ? print_json(grades) : print(format_table(rows));
  co_return ExitStatus::done;
}

}  // namespace

const Verb kGradeVerb = {"grade",   "FILE", "Grade rows of question, answer and response, with no judge",
                         1,         1,      kGradeOptions,
                         grade_verb};

}  // namespace demur::host
