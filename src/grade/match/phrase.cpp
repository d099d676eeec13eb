#include "grade/match/phrase.hpp"

#include "grade/lexicon/names.hpp"
#include "grade/match/names.hpp"
#include "grade/match/spelling.hpp"
#include "grade/text/fold.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// A key such as "In", "No" or "AS" is also an everyday word, so the reply must set it apart.
bool stands_apart(const Token& key, Tokens reply, std::size_t at, const Question& question) {
  const Token& said = reply[at];
  const bool ends_clause = !runs_on(reply, at + 1);
  const bool starts_sentence = said.gap == Gap::sentence;
  if (key.text == "no" && question.yes_or_no && at == 0) return true;
  if (key.text == "no" && starts_sentence && at + 1 < reply.size() && reply[at + 1].gap == Gap::comma)
    return question.yes_or_no || reply[at + 1].bracketed;
  if (!ends_clause && is_one_of(reply[at + 1].text, "is stands"))
    return !starts_sentence || !is_one_of(said.text, "it he") || said.shape == Shape::upper;
  if (ends_clause)
    return !runs_on(reply, at) || is_capitalised(said) || said.quoted ||
           is_one_of(reply[at - 1].text, "is be");
  return said.shape == Shape::upper || (is_capitalised(said) && !starts_sentence && said.text != "i");
}

// With no spaces to go by, a word ends where the script changes. Chinese has only one script, so there
// only a character such as "east" is known to make another name.
bool is_inside_unspaced_word(Tokens reply, Range range, const Question& question) {
  const auto script_at = [&](std::size_t at) { return script_of(first_letter(reply[at])); };
  const auto joins = [&](std::size_t at, Script script) {
    return at > 0 && at < reply.size() && reply[at].gap == Gap::none && script_at(at) == script &&
           script_at(at - 1) == script;
  };
  if (joins(range.begin, Script::katakana) || joins(range.end, Script::katakana)) return true;
  if (!joins(range.begin, Script::han)) return false;
  const Token& before = reply[range.begin - 1];
  const bool is_japanese = range.end < reply.size() && script_at(range.end) == Script::hiragana;
  return is_one_of(before.text, lexicon::kHanDistinguishers) || (is_japanese && !question.has(before));
}

}  // namespace

bool is_everyday_word(Tokens form) {
  return form.size() == 1 && !form[0].number &&
         (is_function_word(form[0].text) || form[0].text.size() == 1 || form[0].text == "no");
}

bool is_part_of_more(Tokens form, Tokens reply, Range range, const Question& question) {
  if (is_inside_unspaced_word(reply, range, question)) return true;
  const Token& first = reply[range.begin];
  if (runs_on(reply, range.begin) && !first.number) {
    const Token& before = reply[range.begin - 1];
    if (is_distinguishing(before) && (is_capitalised(before) || first.gap == Gap::hyphen) &&
        !question.has(before))
      return true;
  }
  if (form.size() == 1 && first.number) {
    const auto binds = [&](std::size_t at) {
      return at > 0 && at < reply.size() && reply[at].number && reply[at - 1].number &&
             (reply[at].gap == Gap::dot || (reply[at].gap == Gap::slash && first.text.size() < 3));
    };
    if (binds(range.begin) || binds(range.end)) return true;
  }
  const auto is_other_country = [&](Range wider) {
    return is_country(slice(reply, wider)) && is_country(form);
  };
  const bool is_name = is_capitalised(first);
  if (is_name && runs_on(reply, range.begin) && is_content(reply[range.begin - 1]) &&
      is_other_country({range.begin - 1, range.end}))
    return true;
  if (!runs_on(reply, range.end)) return false;
  const Token& after = reply[range.end];
  if (is_name && is_content(after) && is_other_country({range.begin, range.end + 1})) return true;
  if (form.size() == 1 && first.spelled && first.text == "1" && !first.ordinal) return after.text == "of";
  const bool is_formal = form.size() > 2 && form[0].shape == Shape::upper && form[1].shape == Shape::upper;
  return is_formal && (after.shape == Shape::upper || after.text == "with");
}

std::vector<Range> find_phrase(Tokens form, Tokens reply, const Question& question) {
  const bool is_everyday = is_everyday_word(form);
  std::vector<Range> found;
  for (std::size_t at = 0; at < reply.size(); ++at) {
    const auto end = phrase_end(form, reply, at, question);
    if (!end || (is_everyday && !stands_apart(form[0], reply, at, question))) continue;
    if (!is_part_of_more(form, reply, {at, *end}, question)) found.push_back({at, *end});
  }
  return found;
}

}  // namespace demur::grade
