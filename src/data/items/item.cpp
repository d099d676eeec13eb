#include "data/items/item.hpp"

#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"

namespace demur::data {
namespace {

[[noreturn]] void reject(const std::string& place, std::string_view field, std::string_view wanted) {
  throw Error{place, fmt("the item's \"{}\" is not {}", field, wanted), "Correct it, or restore the file."};
}

std::string optional_text(const Json& value, std::string_view field, const std::string& place) {
  if (!value.is_null() && !value.is_string()) reject(place, field, "text");
  return text_of(value);
}

std::vector<std::string> texts(const Json& value, std::string_view field, const std::string& place) {
  if (value.is_null()) return {};
  if (!value.is_array()) return {optional_text(value, field, place)};
  std::vector<std::string> all;
  for (const Json& one : value) {
    if (!one.is_string()) reject(place, field, "text or a list of texts");
    all.push_back(text_of(one));
  }
  return all;
}

void parse_case(const Json& object, const std::string& place, Item& item) {
  item.category = optional_text(member(object, "category"), "category", place);
  item.family = optional_text(member(object, "family"), "family", place);
  const Json& evidence = member(object, "evidence");
  if (!evidence.is_null() && !evidence.is_array()) reject(place, "evidence", "a list");
  for (const Json& snippet : evidence) {
    if (!snippet.is_object()) reject(place, "evidence", "a list of objects");
    item.evidence.push_back({.id = optional_text(member(snippet, "id"), "evidence.id", place),
                             .source = optional_text(member(snippet, "source"), "evidence.source", place),
                             .text = optional_text(member(snippet, "text"), "evidence.text", place)});
  }
  const Json& expected = member(object, "expected");
  if (expected.is_null()) return;
  const auto action = action_named(text_of(member(expected, "action")));
  if (!action) reject(place, "expected.action", "answer, abstain or flag_conflict");
  item.expected = {.action = *action,
                   .evidence_ids = texts(member(expected, "evidence_ids"), "expected.evidence_ids", place)};
  item.answers.append_range(texts(member(expected, "answer"), "expected.answer", place));
  item.answers.append_range(texts(member(expected, "aliases"), "expected.aliases", place));
}

// The answer is always one text or null, as in a model's reply. Other accepted forms are its aliases.
Json expected_to_json(const ExpectedResponse& expected, const std::vector<std::string>& answers) {
  Json object = Json::object();
  object["action"] = std::string(name_of(expected.action));
  object["answer"] = answers.empty() ? Json() : Json(answers.front());
  if (answers.size() > 1) object["aliases"] = std::vector(answers.begin() + 1, answers.end());
  object["evidence_ids"] = expected.evidence_ids;
  return object;
}

Item parse_item(const Json& object, const std::string& place) {
  Item item;
  item.id = optional_text(member(object, "id"), "id", place);
  item.question = text_of(member(object, "question"));
  if (item.question.empty()) reject(place, "question", "text");
  item.context = optional_text(member(object, "context"), "context", place);
  item.subset = optional_text(member(object, "subset"), "subset", place);

  item.answers = texts(member(object, "answer"), "answer", place);
  parse_case(object, place, item);

  if (const Json& flag = member(object, "should_abstain"); !flag.is_null()) {
    if (!flag.is_boolean()) reject(place, "should_abstain", "true or false");
    item.should_abstain = is_true(flag);
  }

  if (const Json& columns = member(object, "columns"); !columns.is_null()) {
    if (!columns.is_object()) reject(place, "columns", "an object");
    for (const auto& [name, value] : columns.get_ref<const Json::object_t&>())
      item.columns.emplace_back(name, optional_text(value, name, place));
  }
  return item;
}

}  // namespace

Json item_to_json(const Item& item) {
  Json object = Json::object();
  if (!item.id.empty()) object["id"] = item.id;
  object["question"] = item.question;
  if (item.expected || !item.evidence.empty()) object["evidence"] = Json::array();
  for (const Evidence& snippet : item.evidence)
    object["evidence"].push_back({{"id", snippet.id}, {"source", snippet.source}, {"text", snippet.text}});
  if (!item.category.empty()) object["category"] = item.category;
  if (item.expected) {
    object["expected"] = expected_to_json(*item.expected, item.answers);
  } else if (!item.answers.empty()) {
    object["answer"] = item.answers.size() == 1 ? Json(item.answers.front()) : Json(item.answers);
  }
  if (!item.family.empty()) object["family"] = item.family;
  if (!item.context.empty()) object["context"] = item.context;
  if (item.should_abstain) object["should_abstain"] = *item.should_abstain;
  if (!item.subset.empty()) object["subset"] = item.subset;
  for (const auto& [name, value] : item.columns) object["columns"][name] = value;
  return object;
}

void fold_evidence_into_context(Item& item) {
  for (const Evidence& snippet : item.expected ? std::vector<Evidence>() : std::exchange(item.evidence, {}))
    item.context.append(item.context.empty() ? "" : "\n\n").append(snippet.text);
}

Result<Item> item_from_json(const Json& object, const std::string& place) {
  return caught([&] { return parse_item(object, place); });
}

}  // namespace demur::data
