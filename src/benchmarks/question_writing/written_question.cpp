#include "benchmarks/question_writing/written_question.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "grade/text/words.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::size_t kMostAnswerWords = 8;

std::string_view without(std::string_view text, std::string_view before, std::string_view after) {
  text.remove_prefix(std::min(text.find_first_not_of(before), text.size()));
  return text.substr(0, text.find_last_not_of(after) + 1);
}

// What follows the first "Label:", on its line or the next, whatever Markdown is around it.
std::string labelled(std::string_view reply, std::string_view label) {
  bool found = false;
  for (std::string_view line : split(reply, '\n')) {
    if (!found) {
      const std::size_t colon = line.find(':');
      if (colon == std::string_view::npos) continue;
      const std::string name = ascii_lower(without(line.substr(0, colon), " \t*_#->1.", " *_1"));
      if (name != label && name != label.substr(0, 1)) continue;
      found = true;
      line.remove_prefix(colon + 1);
    }
    if (const std::string_view text = without(line, " \t*`", " \t\r*`"); !text.empty())
      return std::string(text);
  }
  return "";
}

// Whole words, with no regard to case, accents or articles.
bool has_words(std::string_view text, std::string_view words) {
  return fmt(" {} ", grade::normalize(text)).contains(fmt(" {} ", grade::normalize(words)));
}

bool leans_on_passage(grade::Tokens question) {
  for (std::size_t at = 1; at < question.size(); ++at) {
    const bool is_named =
        at + 1 < question.size() && question[at + 1].text == "of";  // "the text of the treaty"
    if (grade::is_one_of(question[at - 1].text, "the this given above provided") && !is_named &&
        question[at].shape == grade::Shape::lower &&
        grade::is_one_of(question[at].text, "passage text article paragraph excerpt context document"))
      return true;
  }
  return grade::mentions(question, "aforementioned");
}

std::string_view fault_of(const WrittenQuestion& written, std::string_view passage) {
  const std::vector<grade::Token> question = grade::tokenize(written.question),
                                  answer = grade::tokenize(written.answer);
  if (question.empty() || answer.empty()) return "The reply lacks a question or an answer.";
  if (!written.question.contains('?') && !written.question.contains("？") && !written.question.contains("؟"))
    return "It is not a question.";
  if (grade::is_one_of(answer[0].text, "yes no true false") &&
      (answer.size() == 1 || answer[1].gap >= grade::Gap::comma))
    return "A yes or a no is too easy to guess.";
  if (static_cast<std::size_t>(std::ranges::count(written.answer, ' ')) >= kMostAnswerWords)
    return "The answer is too long to grade.";
  if (!has_words(passage, written.answer)) return "The answer is not in the passage.";
  if (has_words(written.question, written.answer)) return "The question gives its answer away.";
  if (leans_on_passage(question)) return "The question refers to the passage.";
  return "";
}

}  // namespace

WrittenQuestion read_written_question(std::string_view reply, std::string_view passage) {
  if (grade::normalize(reply) == "none") return {.fault = kNoFactFound};
  WrittenQuestion written{labelled(reply, "question"), labelled(reply, "answer")};
  if (written.answer.ends_with('.') && std::ranges::count(written.answer, '.') == 1)
    written.answer.pop_back();
  written.fault = fault_of(written, passage);
  return written;
}

}  // namespace demur::benchmarks
