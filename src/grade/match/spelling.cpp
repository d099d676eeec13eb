#include "grade/match/spelling.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "grade/lexicon/english.hpp"
#include "grade/lexicon/questions.hpp"
#include "grade/match/quantities.hpp"
#include "grade/text/fold.hpp"
#include "grade/text/numbers.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// Only the slips that seldom make another word: "Iceland" is not "Ireland", nor "sulfate" "sulfite".
bool is_variant(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  if (a.size() < 5 || b.size() > a.size() + 1) return false;
  const std::size_t at = std::ranges::mismatch(a, b).in1 - a.begin();
  if (at == 0) return false;
  if (a.size() == b.size()) {
    if (replace_all(a, "y", "i") == replace_all(b, "y", "i")) return true;
    const char pair[] = {std::min(a[at], b[at]), std::max(a[at], b[at])};
    return a.substr(at + 1) == b.substr(at + 1) && is_one_of({pair, 2}, "sz ck vw");
  }
  const bool is_silent = at < a.size() && std::string_view("aeiouh").contains(b[at]) && a.size() > 5;
  return a.substr(at) == b.substr(at + 1) && (b[at] == b[at - 1] || is_silent);
}

// "Catholic" and "Catholicism", "sharecropping" and "sharecroppers".
bool is_derived(std::string_view a, std::string_view b) {
  const std::size_t shared = std::ranges::mismatch(a, b).in1 - a.begin();
  const auto is_ending = [&](std::string_view word) {
    return word.size() == shared || is_one_of(word.substr(shared), lexicon::kDerivedEndings);
  };
  return shared >= 6 && is_ending(a) && is_ending(b);
}

// Korean writes its particles and "to be" onto the word.
bool has_korean_ending(std::string_view word, std::string_view said) {
  return said.starts_with(word) && is_one_of(said.substr(word.size()), lexicon::kKoreanEndings);
}

bool same_number(const Token& key, const Token& said, const Question& question) {
  if (key.places == 0 || said.places <= key.places || key.scale > 0 ||
      mentions(question.tokens, lexicon::kAsksForExactDigits))
    return false;
  const auto wanted = parse_number(key.text);
  const auto given = parse_number(said.text);
  return wanted && given && std::abs(*wanted - *given) < 0.5 * std::pow(10.0, -key.places);
}

// How many of `pieces`, from the first, run together as `word`: "U.S." as "US". One alone is no run.
std::size_t pieces_in(std::string_view word, Tokens pieces) {
  for (std::size_t count = 0; count < pieces.size(); ++count) {
    const Token& piece = pieces[count];
    const bool joins_numbers = count > 0 && piece.number && pieces[count - 1].number;  // "3 5" is not "35"
    if (joins_numbers || (count > 0 && piece.gap > Gap::space) || !word.starts_with(piece.text)) return 0;
    word.remove_prefix(piece.text.size());
    if (word.empty()) return count > 0 ? count + 1 : 0;
  }
  return 0;
}

}  // namespace

bool same_word(const Token& key, const Token& said, const Question& question) {
  if (key.number && said.number && sign_of(key) != 0 && sign_of(said) != 0 && sign_of(key) != sign_of(said))
    return false;
  if (key.number && (key.before == U'√') != (said.before == U'√')) return false;
  if (key.text == said.text) return true;
  if (key.code || said.code) return false;
  if (key.number && said.number) return same_number(key, said, question);
  if (key.number || said.number) {
    // "I" and "C" are more often words, and a question about numerals wants the form it names.
    const Token& letters = key.number ? said : key;
    const auto value = letters.text.size() > 1 ? roman_value(letters) : std::nullopt;
    return value && std::to_string(*value) == (key.number ? key : said).text &&
           !mentions(question.tokens, "roman");
  }
  if (key.text[0] != said.text[0]) return false;
  if (script_of(first_letter(key)) == Script::hangul) return has_korean_ending(key.text, said.text);
  if (const auto full = abbreviated(key.text); !full.empty() && full == abbreviated(said.text)) return true;
  if (key.shape == Shape::upper && key.text.size() <= 5) return false;  // a code
  if (is_variant(key.text, said.text) || is_derived(stem(key), stem(said))) return true;
  if (stem(key) != stem(said)) return false;
  // Names take no endings but the plural: "Jones" is not "Jon".
  const bool are_names = is_capitalised(key) && is_capitalised(said) && stem(key).size() < 5;
  return !are_names || key.text + "s" == said.text || key.text == said.text + "s";
}

std::optional<std::size_t> phrase_end(Tokens key, Tokens reply, std::size_t at, const Question& question) {
  const std::size_t start = at;
  for (std::size_t next = 0; next < key.size();) {
    const bool can_drop =
        is_article(key[next].text) && next + 1 < key.size() && key[next + 1].gap == Gap::space;
    if (at == reply.size()) return std::nullopt;
    if (same_word(key[next], reply[at], question)) {
      ++next, ++at;
    } else if (const auto said = pieces_in(key[next].text, reply.subspan(at))) {
      ++next, at += said;
    } else if (const auto wanted = pieces_in(reply[at].text, key.subspan(next))) {
      next += wanted, ++at;
    } else if (can_drop && (next == 0 || key[next].shape == Shape::lower)) {
      ++next;
    } else if (at > start && is_article(reply[at].text) && !is_article(reply[at - 1].text)) {
      ++at;
    } else {
      return std::nullopt;
    }
  }
  return at;
}

}  // namespace demur::grade
