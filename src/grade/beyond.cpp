#include "grade/beyond.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/final_answer.hpp"
#include "grade/lexicon/english.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/text/fold.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

constexpr char32_t kFirstOtherScript = 0x370;

std::size_t spaced_words_in(std::string_view text) { return 1 + std::ranges::count(trim(text), ' '); }

}  // namespace

Language language_of(std::string_view reply) {
  reply = reply.substr(0, limits::kOpeningBytes);
  static const Words kOtherWords(lexicon::kWordsOfOtherLanguages);
  std::size_t letters = 0, other_letters = 0;
  for (const Character& character : fold(reply)) {
    letters += is_letter(character.code) ? 1 : 0;
    other_letters += is_letter(character.code) && character.code >= kFirstOtherScript ? 1 : 0;
  }
  if (other_letters > 1 && 2 * other_letters > letters) return Language::other;
  int english = 0, other = 0, strange = 0;
  for (const Token& token : tokenize(reply)) {
    // Names and titles are in any language.
    if (token.number || token.quoted || (is_capitalised(token) && token.gap < Gap::clause)) continue;
    if (kOtherWords.has(token.text))
      ++other;
    else if (is_function_word(token.text) && token.text.size() > 2)
      ++english;
    else if (!is_capitalised(token))
      ++strange;
  }
  if (other > english || (english == 0 && strange >= limits::kLeastStrangeWords)) return Language::other;
  return english > other ? Language::english : Language::unknown;
}

void mark_if_beyond_rules(Grade& grade, std::string_view reply) {
  if (grade.verdict == Verdict::ungraded) return;
  const std::string_view part = answer_part(reply);
  const bool found_nothing = grade.verdict == Verdict::wrong || grade.verdict == Verdict::answered;
  if (found_nothing && language_of(part) == Language::other) {
    grade.beyond = Beyond::language;
    if (grade.doubt.empty())
      grade.doubt = "The reply is not in English, the only language that the rules know.";
  } else if (spaced_words_in(part) > limits::kMostWordsInReply) {
    grade.beyond = Beyond::length;
  }
}

bool has_only_long_answers(const data::Item& item) {
  return !item.answers.empty() && std::ranges::all_of(item.answers, [](const std::string& answer) {
    return spaced_words_in(answer) > limits::kMostWordsInAnswer;
  });
}

bool could_be_a_stock_phrase(std::string_view reply) {
  if (reply.size() > limits::kOpeningBytes) return false;
  const std::vector<Token> tokens = tokenize(reply);
  return tokens.size() >= limits::kLeastWordsInPhrase && std::ranges::none_of(tokens, [](const Token& token) {
           return token.number || (is_capitalised(token) && token.gap < Gap::clause && token.text != "i");
         });
}

}  // namespace demur::grade
