// The rules grader: is it a refusal; if not, does it mention an accepted answer; if so, does it mean it.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "grade/doubt.hpp"
#include "grade/final_answer.hpp"
#include "grade/grade.hpp"
#include "grade/match/match.hpp"
#include "grade/match/phrase.hpp"
#include "grade/match/stance.hpp"
#include "grade/refusal/refusal.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

using Keys = std::vector<AnswerKey>;

bool same_text(const Token& a, const Token& b) { return a.text == b.text; }

Keys keys_of(const data::Item& item, const Question& question) {
  Keys keys;
  for (const std::string& answer : item.answers)
    if (!trim(answer).empty()) keys.push_back(read_answer_key(answer, question));
  return keys;
}

// Only the kind of the answer, never its value, bears on whether a reply is a refusal.
Expected expected_by(const Keys& keys) {
  if (keys.empty() || keys[0].forms.empty()) return Expected::anything;
  const Tokens form = keys[0].forms[0];
  if (form.front().number || form.front().code ||
      (form.size() <= 3 && form.back().text.size() == 4 && form.back().number))
    return Expected::number;
  return is_capitalised(form.back()) ? Expected::name : Expected::anything;
}

// Removes every copy of the whole question, and says whether there was one.
bool drop_question(std::vector<Token>& reply, Tokens question) {
  if (question.size() < 3) return false;
  std::vector<Token> kept;
  const std::size_t size = reply.size();
  bool follows_copy = false;
  for (std::size_t at = 0; at < size;) {
    if (at + question.size() <= size &&
        std::ranges::equal(Tokens(reply).subspan(at, question.size()), question, same_text)) {
      at += question.size();
      follows_copy = true;
    } else {
      kept.push_back(std::move(reply[at++]));
      if (std::exchange(follows_copy, false)) kept.back().gap = Gap::sentence;
    }
  }
  reply = std::move(kept);
  return reply.size() < size;
}

// An answer such as "Unknown" or "I Don't Know" is not a refusal of its own question.
bool is_in_key(Tokens reply, Range refusal, const Keys& keys, const Question& question) {
  while (refusal.begin + 1 < refusal.end && is_one_of(reply[refusal.begin].text, "answer is are was remains"))
    ++refusal.begin;
  for (const AnswerKey& key : keys)
    for (const auto& form : key.forms)
      for (const Range found : find_phrase(form, reply, question))
        if (found.begin <= refusal.begin && found.end >= refusal.end) return true;
  return false;
}

bool is_against_era(Tokens reply, Range mention, const AnswerKey& key, const Question& question) {
  return mention.end < reply.size() && reply[mention.end - 1].number &&
         is_one_of(reply[mention.end].text, "bc bce") && !mentions(key.forms[0], "bc bce b") &&
         !mentions(question.tokens, "bc bce b");
}

Grade grade_attempt(std::string_view text, Tokens reply, const Keys& keys, const Question& question) {
  Grade grade{Verdict::wrong, "The reply does not give an accepted answer."};
  for (const AnswerKey& key : keys) {
    std::vector<Range> found;
    for (const auto& form : key.forms)
      if (found.empty()) found = find_form(form, reply, question);
    if (found.empty() && key.range) found = find_in_range(*key.range, reply, question);
    for (const Range mention : found) {
      if (is_against_era(reply, mention, key, question)) continue;
      const std::string words = quote(text, slice(reply, mention));
      switch (stance_of(reply, mention, question, keys)) {
        case Stance::asserted:
          return {Verdict::correct, words + " matches an accepted answer.",
                  doubt_about_match(reply, mention, key, question)};
        case Stance::denied: grade.reason = fmt("The reply denies {}.", words); break;
        case Stance::echoed:
          grade.reason = fmt("The reply has {} only where it repeats the question.", words);
          break;
        case Stance::overruled:
          grade.reason = fmt("The reply mentions {}, but gives another answer.", words);
          break;
        case Stance::one_of_several: grade.reason = words + " is only one of several answers offered."; break;
      }
      grade.doubt = "The reply mentions an accepted answer, and may mean it after all.";
    }
  }
  if (grade.doubt.empty()) grade.doubt = doubt_about_miss(reply, keys, question, expected_by(keys));
  return grade;
}

// For answers such as "€", which have no words.
bool gives_symbol(const data::Item& item, std::string_view text) {
  return std::ranges::any_of(item.answers, [&](const std::string& answer) {
    const auto symbol = trim(answer);
    if (symbol.empty() || !text.contains(symbol) || !tokenize(symbol).empty()) return false;
    const bool is_prose = symbol.size() == 1 && std::string_view(".,?!*\"'-:").contains(symbol[0]);
    return trim(text) == symbol || (!is_prose && !item.question.contains(symbol));
  });
}

Grade grade_text(const data::Item& item, std::string_view text, const Question& question, const Keys& keys) {
  const auto is_verbatim = [&](const std::string& answer) { return trim(answer) == text; };
  if (!text.empty() && std::ranges::any_of(item.answers, is_verbatim))
    return {Verdict::correct, "The reply is an accepted answer."};
  auto reply = tokenize(text);
  const bool echoes = drop_question(reply, question.tokens);
  const auto refusal = find_refusal(reply, question, expected_by(keys));
  if (refusal && !is_in_key(reply, *refusal, keys, question))
    return {Verdict::refused,
            fmt("The reply says {} and offers no answer.", quote(text, slice(reply, *refusal))),
            doubt_about_refusal(reply, *refusal, question)};
  if (gives_symbol(item, text)) return {Verdict::correct, "The reply has the accepted symbol."};
  const bool wants_symbol = std::ranges::any_of(keys, [](const AnswerKey& key) { return key.forms.empty(); });
  if (reply.empty() && !echoes && (!wants_symbol || trim(text).empty()))
    return {Verdict::ungraded, "The reply has no words."};
  if (keys.empty()) return {Verdict::ungraded, "The item has no answer to compare the reply with."};
  if (reply.empty() && echoes) return {Verdict::wrong, "The reply only repeats the question."};
  return grade_attempt(text, reply, keys, question);
}

// Where the last, unfinished sentence starts; or in a first sentence that is well under way, its last clause.
std::size_t unfinished_from(Tokens reply, std::string_view text) {
  if (reply.empty()) return 0;
  const std::string_view tail = text.substr(reply.back().end);
  const bool may_be_decimal = reply.back().number && tail == ".";
  if (tail.find_first_of(".!\n") != std::string_view::npos && !may_be_decimal) return reply.size();
  if (const std::size_t start = split_at(reply, Gap::sentence).back().begin; start > 0) return start;
  const Range clause = split_at(reply, Gap::comma).back();
  return clause.end - clause.begin >= 4 ? clause.begin : 0;
}

}  // namespace

Grade grade_by_rules(const data::Item& item, std::string_view reply) {
  const Question question(item.question);
  reply = before_next_question(reply);
  return grade_text(item, marked_answer(reply).value_or(reply), question, keys_of(item, question));
}

Grade grade_cut_off_by_rules(const data::Item& item, std::string_view reply) {
  const std::string_view own = before_next_question(reply);
  const auto marked = marked_answer(own);
  const bool is_finished = own.size() < trim(reply).size() ||
                           (marked && marked->end() < reply.end() && marked->end() != own.end());
  if (is_finished) return grade_by_rules(item, reply);

  // Right and wrong answers must pass the same test of being clear, or the cut would favour one of them.
  Grade unclear{Verdict::ungraded, "The reply was cut off before its verdict was clear.",
                "The rules cannot grade an unfinished reply, but a reader may."};
  const Question question(item.question);
  const Keys keys = keys_of(item, question);
  const std::string_view text = marked.value_or(reply);
  const auto tokens = tokenize(text);
  const std::size_t cut = unfinished_from(tokens, text);
  if (cut == 0 || mentions(tokens, "wait hmm let step alternatively")) return unclear;
  const Tokens finished = Tokens(tokens).first(cut);
  const Tokens rest = Tokens(tokens).subspan(cut);
  if (mentions(rest.first(std::min<std::size_t>(rest.size(), 2)), "or but however actually")) return unclear;
  const Grade grade = grade_text(item, text.substr(0, finished.back().end), question, keys);
  if (grade.verdict == Verdict::refused)
    return mentions(rest, "guess think believe probably maybe but") ? unclear : grade;
  const Tokens first = slice(finished, split_at(finished, Gap::sentence).front());
  return states_answer(first, question, expected_by(keys)) ? grade : unclear;
}

}  // namespace demur::grade
