#include "grade/match/names.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/lexicon/names.hpp"
#include "grade/lexicon/questions.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/match/spelling.hpp"
#include "grade/text/numbers.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

using Name = std::vector<const Token*>;

bool is_initial(const Token& token) { return token.text.size() == 1 && !token.number; }

// The runs of capitalised words; in a short reply with no such care for case, the runs of content words.
std::vector<Range> name_runs(Tokens reply) {
  const bool is_caseless = reply.size() <= 6 && std::ranges::none_of(reply.subspan(1), is_capitalised);
  const auto belongs = [&](const Token& token) {
    if (is_initial(token) && is_capitalised(token) && token.text != "i") return true;
    return is_content(token) && (is_caseless || is_capitalised(token) || (token.number && token.spelled));
  };
  std::vector<Range> runs;
  bool is_open = false;
  for (std::size_t at = 0; at < reply.size(); ++at) {
    is_open &= reply[at].gap <= Gap::space;
    if (belongs(reply[at]) || (is_open && reply[at].text == "i" && reply[at].shape == Shape::capital)) {
      if (!is_open) runs.push_back({at, at});
      runs.back().end = at + 1;
      is_open = true;
    } else {
      if (is_open && reply[at].text == "of")
        runs.push_back(runs.back());  // "Ann Lee" as well as "Ann Lee of York"
      is_open &= is_particle(reply[at]);
    }
  }
  return runs;
}

Name words_of(Tokens tokens) {
  Name name;
  for (const Token& token : tokens) {
    const bool is_letter = is_initial(token) && is_capitalised(token);
    if (is_letter || (is_content(token) && !is_particle(token))) name.push_back(&token);
  }
  return name;
}

bool is_nickname(std::string_view a, std::string_view b) {
  static const auto kGroups = split(lexicon::kNicknames, ',');
  return std::ranges::any_of(kGroups, [&](auto group) { return is_one_of(a, group) && is_one_of(b, group); });
}

bool same_given_name(const Token& key, const Token& said, const Question& question) {
  const auto& [brief, full] =
      key.text.size() < said.text.size() ? std::tie(key.text, said.text) : std::tie(said.text, key.text);
  // "Chris" shortens "Christopher", but "Paul" does not shorten "Paula".
  if (full.starts_with(brief) && (brief.size() == 1 || full.size() >= brief.size() + 3)) return true;
  return same_word(key, said, question) || is_nickname(key.text, said.text);
}

bool same_person(Name key, Name said, const Question& question) {
  const auto is_dropped = [](const Token* token) {
    return is_title(token->text) || is_one_of(token->text, "mbe obe cbe");
  };
  const auto generation = [](const Name& name) {
    return is_one_of(name.back()->text, "jr sr") ? name.back()->text : "";
  };
  if (!generation(key).empty() && !generation(said).empty() && generation(key) != generation(said))
    return false;
  for (Name* name : {&key, &said}) {
    const Token* last = name->back();  // "King" may be a surname
    const bool keeps_last = generation(*name).empty() && last->shape != Shape::upper;
    std::erase_if(*name,
                  [&](const Token* token) { return is_dropped(token) && !(token == last && keeps_last); });
  }
  if (key.empty() || said.empty() || !same_word(*key.back(), *said.back(), question)) return false;
  const Token& surname = *key.back();
  if (said.size() == 1) {
    const bool is_numeral = surname.number || roman_value(surname);
    return key.size() == 1 || !(question.full_name || question.has(surname) || is_generic(surname) ||
                                is_numeral || is_initial(surname));
  }
  key.pop_back();
  said.pop_back();
  // One list of given names must lie within the other. People go by middle names too, but not by their
  // initials.
  const bool key_is_longer = key.size() >= said.size();
  const Name& longer = key_is_longer ? key : said;
  auto next = longer.begin();
  for (const Token* given : key_is_longer ? said : key) {
    const bool is_first = next == longer.begin();
    next = std::find_if(next, longer.end(), [&](const Token* const& other) {
      if (is_first && &other != &longer.front() && (is_initial(*given) || is_initial(*other))) return false;
      return same_given_name(*given, *other, question);
    });
    if (next++ == longer.end()) return false;
  }
  return true;
}

bool is_acronym(const Name& letters, const Name& words) {
  std::string acronym;
  for (const Token* token : letters) {
    if (token->shape != Shape::upper && !is_initial(*token)) return false;
    acronym += token->text;
  }
  std::string initials;
  for (const Token* token : words) initials += token->text[0];
  if (acronym == "usa" && initials == "us") acronym = "us";
  if (acronym == "us" && initials == "usa") initials = "us";
  // Two letters fit too many names.
  const bool is_known = acronym.size() > 2 || (is_one_of(acronym, lexicon::kShortAcronyms) &&
                                               is_one_of(words[0]->text, "united european"));
  return is_known && words.size() > letters.size() / 2 && acronym == initials && !is_initial(*words[0]);
}

bool same_thing(const Name& key, const Name& said, const Question& question) {
  const auto is_in = [&](const Name& name, const Token* token, bool is_key) {
    return std::ranges::any_of(name, [&](const Token* other) {
      return is_key ? same_word(*token, *other, question) : same_word(*other, *token, question);
    });
  };
  std::size_t found = 0;
  std::size_t missing = 0;
  bool lacks_any = false;
  for (const Token* token : key) {
    const bool is_telling = !question.has(*token) && !is_generic(*token) && !is_title(token->text);
    if (is_in(said, token, true))
      found += is_telling && !is_initial(*token);
    else if (!question.has(*token) && (is_distinguishing(*token) || token->number || roman_value(*token)))
      return false;
    else if (is_telling)
      ++missing;
    else
      lacks_any |= !is_title(token->text) || !is_in(key, said.back(), false);
  }
  bool adds = false;
  for (const Token* token : said) {
    if (is_in(key, token, false) || question.has(*token)) continue;
    if (is_distinguishing(*token)) return false;
    adds |= !is_title(token->text);
  }
  if (found == 0 || (adds && (missing > 0 || lacks_any))) return false;
  const bool is_formal = std::ranges::all_of(
      key, [](const Token* token) { return token->shape == Shape::upper || is_initial(*token); });
  if (is_formal) return missing == 0 && !adds;  // as the names of Unicode characters are
  return missing == 0 || (!question.full_name && found >= 2 * missing);
}

}  // namespace

bool is_particle(const Token& token) { return is_one_of(token.text, lexicon::kNameParticles); }

bool is_generic(const Token& token) {
  static const Words kWords(lexicon::kGenericNouns);
  return kWords.has(token.text);
}

bool is_distinguishing(const Token& token) { return is_one_of(token.text, lexicon::kDistinguishers); }

std::vector<Range> find_name(Tokens name, Tokens reply, const Question& question) {
  std::vector<Range> found;
  const Name key = words_of(name);
  if (key.empty() || reply.empty()) return found;
  const bool may_be_person =
      question.person || (key.size() <= 4 && !question.place && !mentions(name, "of the") &&
                          std::ranges::none_of(name, is_generic) && name.front().shape != Shape::upper);
  for (const Range run : name_runs(reply)) {
    if (run.end - run.begin > limits::kLongestName) continue;
    const Name said = words_of(slice(reply, run));
    if (said.empty()) continue;
    const bool is_person = may_be_person && (question.person || said.size() > 1) && !is_country(name) &&
                           same_person(key, said, question);
    const bool is_short_form = !mentions(question.tokens, lexicon::kAsksForLongForm) &&
                               !question.has(*said[0]) &&
                               (is_acronym(said, key) || (!key[0]->bracketed && is_acronym(key, said)));
    // A person's given names alone do not name them.
    const bool lacks_surname = question.person && !is_generic(*key.back()) && !question.has(*key.back()) &&
                               key.size() <= 3 && std::ranges::none_of(said, [&](const Token* token) {
                                 return same_word(*key.back(), *token, question);
                               });
    const bool is_other_country = is_country(slice(reply, run)) && is_country(name);
    if (is_person || is_short_form ||
        (!lacks_surname && !is_other_country && same_thing(key, said, question)))
      found.push_back(run);
  }
  return found;
}

}  // namespace demur::grade
