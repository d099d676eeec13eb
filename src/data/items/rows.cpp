#include "data/items/rows.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

#include "base/text.hpp"
#include "data/items/case_columns.hpp"
#include "data/items/cells.hpp"
#include "data/items/missing.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/json_cells.hpp"

namespace demur::data {
namespace {

using Column = std::optional<std::size_t>;

struct Layout {
  Column id, question, answer, aliases, context, should_abstain, subset;
  Column plural;  // JSON rows may mix "answer" and "answers"
  Column nested;  // the "columns" object that item_to_json writes
  Column choices;
  std::vector<std::size_t> numbered;  // more answers
  std::optional<CaseColumns> cases;
  std::bitset<kMaxColumns> of_replies;
  std::vector<std::pair<std::string, std::size_t>> renamed;

  bool uses(std::size_t column) const {
    if (of_replies.test(column) || std::ranges::contains(numbered, column) || (cases && cases->uses(column)))
      return true;
    return std::ranges::contains(
        std::initializer_list<Column>{id, question, answer, aliases, context, should_abstain, subset},
        Column(column));
  }
};

// The question is left open, for `for_each_item` to insist on.
Layout layout_of(const Table& table, const Mapping& mapping, const std::optional<CaseColumns>& cases) {
  const auto find = [&](const char* role, ColumnNames usual) {
    return find_role(table, mapping, role, usual);
  };
  Layout layout = {.id = find("id", kIdColumn),
                   .question = find("question", kQuestionColumn),
                   .answer = find("answer", kAnswerColumn),
                   .aliases = find("aliases", kAliasColumn),
                   .context = find("context", kContextColumn),
                   .should_abstain = find("should_abstain", kAbstainColumn),
                   .subset = find("subset", kSubsetColumn),
                   .plural = find("answer", {"answers"}),
                   .nested = find_column(table, {"columns"}),
                   .choices = find_column(table, kChoicesColumn),
                   .cases = cases};
  if (!layout.answer && !cases) layout.answer = find("answer", {"reference", "expected_output"});
  if (!layout.context && !cases) layout.context = find("context", kRetrievedColumn);
  if (!mapping.columns.contains("answer") && !cases) {
    layout.numbered = numbered_answer_columns(table, layout.answer.has_value());
    std::erase_if(layout.numbered,
                  [&](std::size_t column) { return is_claimed(mapping, table.columns[column]); });
    if (!layout.answer && !layout.numbered.empty()) layout.answer = layout.numbered.front();
  }
  for (const auto& [role, name] : mapping.columns) {
    const Column column = find(role.c_str(), {});
    if (column && is_reply_role(role)) layout.of_replies.set(*column);
    if (role != kConfidenceRole && role != kContextHasAnswerRole) continue;
    if (column) layout.renamed.emplace_back(role, *column);
    if (const Column namesake = find_column(table, {role})) layout.of_replies.set(*namesake);
  }
  if (!layout.cases) return layout;
  if (layout.context == layout.cases->evidence) layout.context.reset();
  if (const Column answer = find("answer", kCaseAnswerColumn)) layout.answer = answer;
  return layout;
}

std::string text_in(const Table& table, const Row& row, Column column) {
  if (!column) return "";
  if (row.cells[*column].is_json)
    throw Error{place_of(table, row), fmt("\"{}\" is a list or an object", table.columns[*column]),
                "Make it text."};
  return std::string(trim_pasted(row.cells[*column].text));
}

std::optional<bool> flag_in(const Table& table, const Row& row, Column column) {
  const std::string text = text_in(table, row, column);
  const auto flag = parse_yes_no(text);
  if (!flag && !text.empty())
    throw Error{place_of(table, row), fmt("\"{}\" is \"{}\"", table.columns[*column], shorten(text, 60)),
                "Write true or false, or leave it empty."};
  return flag;
}

// Several passages read as paragraphs.
std::string context_in(const Table& table, const Row& row, Column column) {
  return column ? join(or_throw(passages_in(table, row, *column)), "\n\n") : "";
}

void keep_column(Item& item, const std::string& name, const Cell& cell) {
  if (const std::string_view text = trim_pasted(cell.text); !text.empty())
    item.columns.emplace_back(name, text);
}

Item item_in(const Table& table, const Row& row, Layout layout) {
  if (table.from_json && layout.plural && row.cells[*layout.answer].text.empty())
    layout.answer = layout.plural;
  Item item;
  item.id = text_in(table, row, layout.id);
  const auto from_chat = said_in(row.cells[*layout.question], "user");
  item.question = from_chat ? *from_chat : text_in(table, row, layout.question);
  if (item.question.empty())
    throw Error{place_of(table, row), fmt("\"{}\" is empty or missing", table.columns[*layout.question]),
                "Write the question, or delete the row."};
  if (layout.answer) item.answers = or_throw(answers_in(table, row, *layout.answer));
  for (const std::size_t column : layout.numbered)
    if (column != layout.answer) item.answers.append_range(or_throw(answers_in(table, row, column)));
  if (layout.choices && item.answers.size() == 1 &&
      is_position_among(row.cells[*layout.choices], item.answers[0]))
    throw Error{place_of(table, row),
                fmt("the answer {} is none of the choices, and as a position it could count from 0 or from 1",
                    item.answers[0]),
                "Write the choice's letter or its text."};
  // A letter is no answer without them, and they tell apart questions that have the same stem.
  if (const std::string choices = layout.choices ? choices_in(row.cells[*layout.choices], item.answers) : "";
      !choices.empty() && !item.question.contains(choices.substr(choices.rfind('\n') + 1)))
    item.question += "\n" + choices;
  if (layout.aliases) item.answers.append_range(or_throw(answers_in(table, row, *layout.aliases)));
  item.context = context_in(table, row, layout.context);
  item.should_abstain = flag_in(table, row, layout.should_abstain);
  item.subset = text_in(table, row, layout.subset);
  if (layout.cases) read_case(table, row, *layout.cases, item);
  for (std::size_t column = 0; column < row.cells.size() - table.path_columns; ++column) {
    const Cell& cell = row.cells[column];
    if (column == layout.nested && cell.is_json && cell.text.starts_with('{')) {
      for (const Member& member : or_throw(json_members(cell.text, table.file, row.line)))
        keep_column(item, member.name, member.value);
    } else if (!layout.uses(column)) {
      keep_column(item, table.columns[column], cell);
    }
  }
  for (const auto& [role, column] : layout.renamed) keep_column(item, role, row.cells[column]);
  return item;
}

}  // namespace

RoleColumns columns_in_use(const Table& table, const Mapping& mapping) {
  const auto cases = caught([&] { return find_case_columns(table, mapping); }).value_or(std::nullopt);
  const Layout layout = caught([&] { return layout_of(table, mapping, cases); }).value_or(Layout());
  RoleColumns columns;
  const auto add = [&](const std::string& role, Column column) {
    if (column) columns[role] = *column;
  };
  for (const auto& [role, name] : mapping.columns)
    add(role, name.empty() ? Column() : find_column(table, {name}));
  add("id", layout.id);
  add("question", layout.question);
  add("answer", layout.answer);
  add("aliases", layout.aliases);
  add("context", layout.context);
  add("should_abstain", layout.should_abstain);
  add("subset", layout.subset);
  if (!cases) return columns;
  add("evidence", cases->evidence);
  add("expected_action", cases->expected ? cases->expected : cases->action);
  add("evidence_ids", cases->evidence_ids);
  add("category", cases->category);
  add("family", cases->family);
  return columns;
}

RowAccount for_each_item(const Table& table, const Mapping& mapping, ItemCheck check,
                         const std::function<void(const Row&, std::size_t number, Item)>& take) {
  if (table.rows.empty() && (table.columns.empty() || find_role(table, mapping, "question", kQuestionColumn)))
    throw Error{table.file, "there are no questions", "Add a row for each question."};
  require_role(table, mapping, "question", kQuestionColumn);
  const Layout layout = layout_of(table, mapping, find_case_columns(table, mapping));
  const MissingValues missing(table, columns_in_use(table, mapping));
  RowAccount account{.notes = missing.notes()};
  for (std::size_t at = 0; at < table.rows.size(); ++at) {
    const std::optional<Row> emptied = missing.emptied(table.rows[at]);
    const Row& row = emptied ? *emptied : table.rows[at];
    const auto taken = caught([&] {
      if (const auto fault = table.faults.find(at); fault != table.faults.end()) throw Error(fault->second);
      Item item = item_in(table, row, layout);
      if (const Result<> checked = check != nullptr ? check(item) : Result<>(); !checked)
        throw Error{
            place_of(table, row) + (item.id.empty() ? "" : fmt(", item \"{}\"", shorten(item.id, 60))),
            checked.error().cause, checked.error().remedy};
      take(row, at + 1, std::move(item));
    });
    if (taken) continue;
    account.unusable.push_back(taken.error());
    account.unusable_lines.push_back(row.line);
    if (emptied && layout.answer &&
        row.cells[*layout.answer].text != table.rows[at].cells[*layout.answer].text)
      account.unusable.back().remedy +=
          fmt(" Its answer \"{}\" is ambiguous, since the file also writes that for a missing value. "
              "If it is meant, put it in quotes, or empty the other such cells.",
              table.rows[at].cells[*layout.answer].text);
  }
  return account;
}

Result<Reading> read_rows(const Table& table, const Mapping& mapping, ItemCheck check) {
  return caught([&] {
    std::vector<Item> items;
    std::map<std::string, std::size_t> line_of_id;
    RowAccount account =
        for_each_item(table, mapping, check, [&](const Row& row, std::size_t number, Item item) {
          if (item.id.empty()) item.id = std::to_string(number);
          const auto [first, is_new] = line_of_id.try_emplace(item.id, row.line);
          if (is_new) return items.push_back(std::move(item));
          throw Error{place_of(table, row),
                      fmt("the id \"{}\" is already used on {} {}", shorten(item.id, 60),
                          table.has_lines ? "line" : "row", first->second),
                      "Give each row an id of its own. A row without one gets its number."};
        });
    return Reading{std::move(account), std::move(items)};
  });
}

Result<> allow_unusable(std::span<const Error> unusable, const Mapping& mapping) {
  if (unusable.empty() || mapping.skip_unusable_rows) return {};
  return std::unexpected(unusable.front());
}

}  // namespace demur::data
