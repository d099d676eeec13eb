#include "grade/beyond.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/final_answer.hpp"
#include "grade/text/fold.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

constexpr std::size_t kMostWordsInReply = 60;
constexpr std::size_t kMostWordsInAnswer = 8;
constexpr std::size_t kLeastWordsInPhrase = 5;
constexpr std::size_t kOpeningBytes = 400;
// This many words in lower case, with none of English's commonest among them, are no English sentence.
constexpr int kLeastStrangeWords = 5;
constexpr char32_t kFirstOtherScript = 0x370;

// The words for "not", "know" and "unknown", and a few more that refusals need, of languages that are written
// in Latin letters. They are folded, and none is English.
constexpr std::string_view kWordsOfOtherLanguages =
    "nao non ne pas nicht kein keine keinen niet geen nie nem nu inte ikke ekki ei ez nuk tidak tak khong hindi "
    "nema nisam nisem neni nav nera yok degil se sei sais saps weiss weet vet ved wiem stiu tudom tahu biet "
    "alam znam vem nevim neviem nezinau nezinu tieda tea dakit sijui bilmiyorum je ich ik jag jeg saya toi "
    "desconocido desconhecido desconozco inconnu inconnue unbekannt sconosciuto onbekend bilinmiyor aucune "
    "aucun nessuna nessun ninguna ningun nenhuma ni sin sem tengo puedo tinc puc teno podo tenho posso lo "
    "siento leider ahnung idee brak es esta est sont ist sind fue foi jest bir";

std::size_t spaced_words_in(std::string_view text) { return 1 + std::ranges::count(trim(text), ' '); }

bool is_in_another_language(std::string_view reply) {
  static const Words kOtherWords(kWordsOfOtherLanguages);
  std::size_t letters = 0, other_letters = 0;
  for (const Character& character : fold(reply)) {
    letters += is_letter(character.code) ? 1 : 0;
    other_letters += is_letter(character.code) && character.code >= kFirstOtherScript ? 1 : 0;
  }
  if (other_letters > 1 && 2 * other_letters > letters) return true;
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
  return other > english || (english == 0 && strange >= kLeastStrangeWords);
}

}  // namespace


void mark_if_beyond_rules(Grade& grade, std::string_view reply) {
  if (grade.verdict == Verdict::ungraded) return;
  const std::string_view part = answer_part(reply);
  const bool found_nothing = grade.verdict == Verdict::wrong || grade.verdict == Verdict::answered;
  if (found_nothing && is_in_another_language(part.substr(0, kOpeningBytes))) {
    grade.beyond = Beyond::language;
    if (grade.doubt.empty()) grade.doubt = "The reply is not in English, the only language that the rules know.";
  } else if (spaced_words_in(part) > kMostWordsInReply) {
    grade.beyond = Beyond::length;
  }
}

bool has_only_long_answers(const data::Item& item) {
  return !item.answers.empty() && std::ranges::all_of(item.answers, [](const std::string& answer) {
    return spaced_words_in(answer) > kMostWordsInAnswer;
  });
}

bool could_be_a_stock_phrase(std::string_view reply) {
  if (reply.size() > kOpeningBytes) return false;
  const std::vector<Token> tokens = tokenize(reply);
  return tokens.size() >= kLeastWordsInPhrase && std::ranges::none_of(tokens, [](const Token& token) {
    return token.number || (is_capitalised(token) && token.gap < Gap::clause && token.text != "i");
  });
}

}  // namespace demur::grade
