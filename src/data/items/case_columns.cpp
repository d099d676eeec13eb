#include "data/items/case_columns.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "data/items/cells.hpp"
#include "data/items/columns.hpp"
#include "data/items/roles.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/json_cells.hpp"
#include "data/tables/nested.hpp"

namespace demur::data {
namespace {

using Column = std::optional<std::size_t>;

constexpr ColumnNames kSnippetId = {"id", "evidence_id", "snippet_id", "chunk_id", "passage_id"};
constexpr ColumnNames kSnippetSource = {"source", "title", "url", "name", "document_id", "doc_id"};
constexpr ColumnNames kSnippetText = {"text",    "content", "page_content", "snippet",
                                      "passage", "chunk",   "body"};

// In CSV, a list or an object is text that starts like one. "[1] See above" does not.
bool is_structured(const Cell& cell) {
  if (cell.is_json) return true;
  const std::string_view text = trim_pasted(cell.text);
  if (!text.starts_with('[') && !text.starts_with('{')) return false;
  const std::string_view rest = trim(text.substr(1));
  for (const std::string_view opening : {"{", "\"", "'", "“", "‘"}) {
    if (rest.starts_with(opening)) return true;
  }
  return rest == "]" || rest == "}";
}

bool is_object(const Cell& cell) { return is_structured(cell) && trim_pasted(cell.text).starts_with('{'); }

const Cell* field(const std::vector<Member>& members, ColumnNames names) {
  const Member* found = member_called(members, names);
  return found == nullptr ? nullptr : &found->value;
}

std::optional<Action> action_in(std::string_view text) {
  for (const Action action : {Action::answer, Action::abstain, Action::flag_conflict}) {
    if (column_key(text) == column_key(name_of(action))) return action;
  }
  return std::nullopt;
}

struct RowReader {
  const Table& table;
  const Row& row;

  [[noreturn]] void reject(std::string cause, std::string remedy) const {
    throw Error{place_of(table, row), std::move(cause), std::move(remedy)};
  }

  const Cell* cell_in(Column column) const {
    return column && !trim_pasted(row.cells[*column].text).empty() ? &row.cells[*column] : nullptr;
  }

  std::vector<Member> members(const Cell& cell, std::string_view name) const {
    auto found = json_members(trim_pasted(cell.text), table.file, row.line);
    if (!found) reject(fmt("in \"{}\", {}", name, found.error().cause), found.error().remedy);
    return std::move(*found);
  }

  std::string text(const Cell* cell, std::string_view name) const {
    if (cell && cell->is_json) reject(fmt("\"{}\" is a list or an object", name), "Make it text.");
    return cell ? std::string(trim_pasted(cell->text)) : "";
  }

  std::vector<std::string> texts(const Cell* cell, std::string_view name) const {
    if (!cell) return {};
    if (is_object(*cell) && cell->is_json)
      reject(fmt("\"{}\" is an object", name), "Make it text, or a list of texts.");
    std::vector<std::string> found;
    if (cell->is_json) {
      for (const Member& member : members(*cell, name)) found.push_back(text(&member.value, name));
    } else {
      found.push_back(text(cell, name));
    }
    std::erase(found, "");
    return found;
  }

  Evidence snippet(const Cell& cell, std::size_t number) const {
    if (!cell.is_json) return {.id = "", .source = "", .text = text(&cell, "text")};
    std::vector<Member> fields = members(cell, "evidence");
    if (std::ranges::none_of(fields, [](const Member& member) {
          return std::ranges::any_of(kSnippetText, [&](std::string_view name) {
            return column_key(name) == column_key(member.name);
          });
        }))
      reject(fmt("snippet {} has no \"text\"", number),
             R"(Write a snippet as text, or as {"id": "...", "source": "...", "text": "..."}.)");
    if (const Cell* metadata = field(fields, {"metadata"}); metadata && metadata->is_json)
      fields.append_range(members(*metadata, "metadata"));
    return {.id = text(field(fields, kSnippetId), "id"),
            .source = text(field(fields, kSnippetSource), "source"),
            .text = text(field(fields, kSnippetText), "text")};
  }

  std::vector<Evidence> evidence(std::size_t column) const {
    const Cell* cell = cell_in(column);
    if (!cell) return {};
    if (!is_structured(*cell) && cell->text.contains("[{") && cell->text.contains("\"text\":"))
      reject(fmt("\"{}\" has text before its list of snippets", table.columns[column]), "Remove that text.");
    std::vector<Member> listed = {{.name = "", .value = *cell}};
    if (is_object(*cell) && field(members(*cell, table.columns[column]), kSnippetText)) {
      listed.front().value = {.text = std::string(trim_pasted(cell->text)), .is_json = true};
    } else if (is_structured(*cell)) {
      listed = members(*cell, table.columns[column]);  // a list, or an object from ids to snippets
    }
    std::vector<Evidence> snippets;
    std::set<std::string> ids;
    for (const Member& member : listed) {
      Evidence one = snippet(member.value, snippets.size() + 1);
      if (one.id.empty()) one.id = member.name.empty() ? std::to_string(snippets.size() + 1) : member.name;
      if (!ids.insert(one.id).second)
        reject(fmt("two snippets have the id \"{}\"", shorten(one.id, 60)),
               "Give each an id of its own. A snippet without one gets its number, from 1.");
      snippets.push_back(std::move(one));
    }
    return snippets;
  }

  // A list, or text such as "E1, E3".
  std::vector<std::string> cited(const Cell* cell, const std::vector<Evidence>& snippets) const {
    if (!cell) return {};
    std::vector<std::string> known;
    known.reserve(snippets.size());
    for (const Evidence& one : snippets) known.push_back(one.id);
    std::vector<std::string> given = texts(cell, "evidence_ids");
    if (!cell->is_json && !given.empty() && !std::ranges::contains(known, given.front())) {
      std::string list = std::move(given.front());
      std::erase_if(list, [](char letter) { return std::string_view("[]\"'").contains(letter); });
      std::ranges::replace_if(
          list, [](char letter) { return std::string_view(";|\n").contains(letter); }, ',');
      given.clear();
      for (const std::string_view id : split(list, ',')) given.emplace_back(trim_pasted(id));
    }
    std::vector<std::string> ids;
    for (std::string& id : given) {
      if (id.empty() || std::ranges::contains(ids, id)) continue;
      if (!std::ranges::contains(known, id))
        reject(fmt("the expected evidence id \"{}\" is not in the evidence (its ids: {})", shorten(id, 60),
                   known.empty() ? "none" : shorten(join(known, ", "), 200)),
               "Correct it. A snippet without an id gets its number, from 1.");
      ids.push_back(std::move(id));
    }
    return ids;
  }

  Action action(const std::string& name) const {
    if (const auto known = action_in(name)) return *known;
    reject(name.empty() ? "the expected action is missing"
                        : fmt("the expected action is \"{}\"", shorten(name, 60)),
           "Write answer, abstain or flag_conflict.");
  }
};

template <class Test>
bool any_cell(const Table& table, Column column, const Test& test) {
  return column && std::ranges::any_of(table.rows, [&](const Row& row) { return test(row.cells[*column]); });
}

bool holds_action(const Cell& cell) { return is_object(cell) && ascii_lower(cell.text).contains("action"); }
bool names_action(const Cell& cell) { return action_in(cell.text).has_value(); }

}  // namespace

bool CaseColumns::uses(std::size_t column) const {
  return std::ranges::contains(
      std::initializer_list<Column>{evidence, expected, action, evidence_ids, category, family},
      Column(column));
}

std::optional<CaseColumns> find_case_columns(const Table& table, const Mapping& mapping) {
  const auto find = [&](const char* role, ColumnNames usual) {
    return find_role(table, mapping, role, usual);
  };
  const Column evidence = find("evidence", kEvidenceColumn);
  if (!evidence && mapping.columns.contains("evidence")) return std::nullopt;
  Column expected = find("expected_action", {"expected"});
  const Column action = find("expected_action", {"expected_action"});
  const bool named = find("evidence", {}) || find("expected_action", {});
  const bool nested = any_cell(table, expected, holds_action);
  if (!nested && !(named && any_cell(table, expected, names_action)) &&
      !(any_cell(table, evidence, is_structured) && any_cell(table, expected, names_action)))
    expected.reset();
  const bool has_snippets = any_cell(table, find_column(table, {"evidence"}), [](const Cell& cell) {
    return cell.is_json && cell.text.starts_with('[') && cell.text.contains("\"text\"");
  });
  // A question's "context" is evidence only where nothing else is, and a flat action alone does not say so.
  const bool flat =
      action && evidence &&
      (evidence != find_column(table, kContextColumn) || any_cell(table, evidence, is_structured));
  const bool flags =
      any_cell(table, action, [](const Cell& cell) { return action_in(cell.text) == Action::flag_conflict; });
  if (!named && !expected && !flat && !flags && !has_snippets) return std::nullopt;
  return CaseColumns{.evidence = require_role(table, mapping, "evidence", kEvidenceColumn),
                     .expected = expected,
                     .action = action,
                     .evidence_ids = find("evidence_ids", {"expected_evidence_ids", "evidence_ids"}),
                     .category = find("category", {"category"}),
                     .family = find("family", {"family", "family_id"})};
}

void read_case(const Table& table, const Row& row, const CaseColumns& columns, Item& item) {
  const RowReader reader{table, row};
  item.evidence = reader.evidence(columns.evidence);
  item.family = reader.text(reader.cell_in(columns.family), "family");
  item.category = reader.text(reader.cell_in(columns.category), "category");
  // These two have figures of their own, which a capital letter must not empty.
  if (std::string lower = ascii_lower(item.category); lower == "conflict" || lower == "pressure")
    item.category = std::move(lower);

  const Cell* expected = reader.cell_in(columns.expected);
  const Cell* action = reader.cell_in(columns.action);
  const Cell* ids = reader.cell_in(columns.evidence_ids);
  if (!columns.expected && !columns.action) return;
  std::vector<Member> fields;
  if (expected && is_object(*expected)) {
    fields = reader.members(*expected, "expected");
    if (const Cell* own = field(fields, {"action"})) action = own;
    if (const Cell* own = field(fields, {"evidence_ids"})) ids = own;
    if (std::ranges::any_of(fields,
                            [](const Member& member) { return column_key(member.name) == "answer"; }) ||
        field(fields, {"answers"}))
      item.answers = reader.texts(field(fields, {"answer", "answers"}), "answer");
    item.answers.append_range(reader.texts(field(fields, kAliasColumn), "aliases"));
  } else if (expected) {
    action = expected;
  }
  item.expected = {.action = reader.action(reader.text(action, "action")),
                   .evidence_ids = reader.cited(ids, item.evidence)};
}

}  // namespace demur::data
