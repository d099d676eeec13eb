#include "base/json.hpp"
#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/items/dataset.hpp"
#include "host/command/files.hpp"
#include "host/command/own_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "models/reasoning.hpp"

namespace demur::host {
namespace {

constexpr Flag kGradeOptions[] = {kColumnsOption, kSheetOption};

Task<ExitStatus> grade_verb(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  data::Mapping mapping = mapping_from(arguments);
  const data::Table table = co_await read_table_with_notes(co_await read_file(path), path, mapping.sheet);
  mapping = data::with_reply_columns(table, std::move(mapping));
  const std::size_t question = data::require_role(table, mapping, "question", data::kQuestionColumn);
  const std::size_t answer = data::require_role(table, mapping, "answer", data::kAnswerColumn);
  const std::size_t response = data::require_role(table, mapping, "reply", {"response"});

  Json grades = Json::array();
  TextTable rows = {{"Line", "Verdict", "Response", "Reason"}};
  for (const data::Row& row : table.rows) {
    const data::Item item{.question = row.cells[question].text,
                          .answers = or_throw(data::answers_in(table, row, answer))};
    Reply reply{.text = row.cells[response].text};
    models::move_reasoning_out(reply);
    const grade::Grade grade = grade::grade_by_rules(item, reply.text);
    grades.push_back({{"verdict", name_of(grade.verdict)}, {"reason", grade.reason}});
    if (!grade.doubt.empty()) grades.back()["doubt"] = grade.doubt;
    rows.push_back({std::to_string(row.line), std::string(name_of(grade.verdict)), shorten(reply.text, 40),
                    grade.doubt.empty() ? grade.reason : fmt("{} Doubtful: {}", grade.reason, grade.doubt)});
  }
  arguments.has("--json") ? print_json(grades) : print(format_table(rows));
  co_return ExitStatus::done;
}

}  // namespace

const Verb kGradeVerb = {"grade",   "FILE", "Grade rows of question, answer and response by the rules",
                         1,         1,      kGradeOptions,
                         grade_verb};

}  // namespace demur::host
