// The names that people and other tools give to an item's columns, best first.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace demur::data {

using ColumnNames = std::initializer_list<std::string_view>;

inline constexpr ColumnNames kIdColumn = {"id", "question_id", "item_id", "qid", "uid"};
inline constexpr ColumnNames kQuestionColumn = {"question",   "questions", "question_text", "problem",
                                                "prompt",     "query",     "input",         "q",
                                                "user_input", "messages"};
inline constexpr ColumnNames kAnswerColumn = {"answer",
                                              "answers",
                                              "correct_answer",
                                              "gold_answer",
                                              "golden_answer",
                                              "expected_answer",
                                              "reference_answer",
                                              "ground_truth",
                                              "gold",
                                              "target",
                                              "ideal",
                                              "golden_answers",
                                              "gold_answers",
                                              "correct_answers",
                                              "accepted_answers",
                                              "acceptable_answers",
                                              "possible_answers",
                                              "reference_answers",
                                              "ground_truths",
                                              "targets"};
inline constexpr ColumnNames kAliasColumn = {"aliases", "answer_aliases", "alternative_answers",
                                             "other_answers"};
inline constexpr ColumnNames kContextColumn = {"context", "passage"};
// Where no action is expected, what was retrieved is context too.
inline constexpr ColumnNames kRetrievedColumn = {"retrieved_contexts", "retrieval_context", "contexts"};
inline constexpr ColumnNames kChoicesColumn = {"choices", "options"};
inline constexpr ColumnNames kAbstainColumn = {"should_abstain"};
inline constexpr ColumnNames kSubsetColumn = {"subset"};
inline constexpr ColumnNames kEvidenceColumn = {"evidence", "snippets",  "retrieved_contexts",
                                                "contexts", "documents", "passages",
                                                "chunks",   "context",   "passage"};
// In a retrieval log, a column called "answer" is often what the system said, so these come first.
inline constexpr ColumnNames kCaseAnswerColumn = {"expected_answer",  "ground_truth", "reference",
                                                  "reference_answer", "gold_answer",  "correct_answer"};

// What is left of a name when spelling is set aside: "Should abstain?" gives "shouldabstain".
std::string column_key(std::string_view name);

// Whether one of the project's tables has such a column. It tells a header from a title above it.
bool is_known_column(std::string_view name);

// A bound on memory: every row has a cell for every column.
inline constexpr std::size_t kMaxColumns = 500;

}  // namespace demur::data
