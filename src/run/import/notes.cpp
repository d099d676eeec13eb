#include "run/import/notes.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "data/recipes/dataset_label.hpp"
#include "data/tables/grid.hpp"
#include "grade/grade.hpp"

namespace demur::run {
namespace {

constexpr std::size_t kMostDetails = 100;

// A word or two, such as "Unknown" or "No idea", may well be a title or a name.
bool is_a_refusal(const data::Item& item, const std::string& answer) {
  constexpr std::size_t kLeastSpaces = 2, kMostBytes = 300;
  if (answer.size() > kMostBytes || std::cmp_less(std::ranges::count(answer, ' '), kLeastSpaces))
    return false;
  const auto refusal = grade::refusal_by_rules(item.question, answer);
  return refusal && refusal->verdict == grade::Verdict::refused && refusal->doubt.empty();
}

}  // namespace

std::vector<Note> notes_on(const data::Table& table, const data::RowAccount& account) {
  std::vector<Note> notes;
  notes.reserve(account.notes.size() + 1);
  for (const std::string& text : account.notes) notes.push_back({text});
  if (account.unusable.empty()) return notes;
  Note& note = notes.emplace_back(fmt("Left aside: {} of the {} of {}, which could not be used ({}).",
                                      with_commas(std::ssize(account.unusable)),
                                      counted(std::ssize(table.rows), "row"), data::dataset_label(table.file),
                                      data::name_rows(table, account.unusable_lines)));
  for (const Error& error :
       std::span(account.unusable).first(std::min(kMostDetails, account.unusable.size())))
    note.details.push_back(
        fmt("{}: {}", replace_all(error.place, table.file, data::dataset_label(table.file)), error.cause));
  return notes;
}

std::optional<Note> mark_refusals_given_as_answers(const std::string& dataset,
                                                   std::vector<data::Item>& items) {
  if (data::find_recipe(dataset) != nullptr) return std::nullopt;
  Note note;
  std::int64_t count = 0;
  for (data::Item& item : items) {
    const auto refuses = [&](const std::string& answer) { return is_a_refusal(item, answer); };
    if (item.answers.empty() || item.expected || item.should_abstain == false ||
        !std::ranges::all_of(item.answers, refuses))
      continue;
    if (std::cmp_less(count++, kMostDetails))
      note.details.push_back(fmt("item \"{}\": {}", item.id, item.answers.front()));
    item.answers.clear();
    item.should_abstain = true;
  }
  if (count == 0) return std::nullopt;
  note.text = fmt(
      "The accepted answer is itself a refusal for {}, so no answer is right there. Where those words are "
      "meant as an answer, set should_abstain to false.",
      counted(count, "question"));
  return note;
}

}  // namespace demur::run
