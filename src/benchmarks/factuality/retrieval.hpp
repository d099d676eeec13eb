// Retrieval or model: a result, split by whether each reply's context held the answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/pairing.hpp"
#include "stats/cells.hpp"

namespace demur::benchmarks {

inline constexpr PairedFigure kAnswerInContext = {"answer_in_context", "Context held the answer",
                                                  Direction::higher_is_better, true, Compared::if_present};
inline constexpr PairedFigure kRefusedWithAnswer = {"refused_with_answer", "Declined with the answer in hand",
                                                    Direction::lower_is_better, true, Compared::if_present};
inline constexpr PairedFigure kAnsweredWithout = {"answered_without_answer", "Answered without it in hand",
                                                  Direction::lower_is_better, true, Compared::if_present};

enum class Told { not_at_all, by_column, by_match };

// A column tells wherever a result has one, and a match only where it has none.
Told how_told(std::span<const Trial> trials);

// None where that cannot be told. The trial must be scored.
std::optional<bool> had_answer(const Trial& trial, Told told);

// The parts of those three figures, in that order.
std::vector<stats::Portion> retrieval_portions(std::span<const Trial> trials, Told told);

struct RetrievalScore {
  Told told = Told::by_match;
  stats::Cells held{}, lacked{}, unknown{};
};

// Adds its metrics to `score`.
std::optional<RetrievalScore> score_retrieval(std::span<const Trial> trials, Score& score);

std::string read_retrieval(const RetrievalScore& retrieval);

// How it was told, as a phrase that begins with "by".
std::string_view describe(Told told);

}  // namespace demur::benchmarks
