#include "grade/refusal/refusal.hpp"

#include <algorithm>

#include "grade/refusal/refusal_phrases.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// Words about answering, which are never themselves an answer.
bool is_chatter(const Token& token) {
  static const Words kWords(
      "not no yes sorry apologize apologise apologies afraid unfortunately however though although yet still "
      "well hmm um hm hmmm uh ah er alas oops sadly regrettably frankly truthfully nope tough tricky hard "
      "difficult obscure explanation reason reasoning rationale oh ok okay sure honestly honest actually "
      "really certain certainty confidence confident answer answers question information knowledge data "
      "details context specific exact exactly precise accurate reliable ai language model assistant training "
      "cutoff update last based available provided given guess guessing think believe say said maybe perhaps "
      "probably possibly likely may best wrong incorrect mistaken misleading thank thanks hope helps help "
      "else anything something more other person people time moment now offhand top head off all without "
      "rather make risk user response final note know need want like good great interesting hello hi sir "
      "friend none null low believed thought estimated assumed reported reportedly presumably supposedly "
      "apparently seems appears");
  return kWords.has(token.text);
}

bool is_guess_cue(const Token& token) {
  return is_one_of(
      token.text,
      "guess think believe say suspect maybe perhaps probably possibly likely might may could "
      "estimate go forced recall believed thought estimated assumed reported reportedly presumably "
      "supposedly apparently seems appears");
}

bool is_turn(const Token& token) { return is_one_of(token.text, "but however though although"); }

bool is_advice(Tokens clause) {
  static const Words kWords(
      "recommend suggest check checking consult consulting refer referring contact contacting visit visiting "
      "search searching try please you your verify happy glad cutoff training update");
  return std::ranges::any_of(clause, [](const Token& token) {
    return kWords.has(token.text) && (token.shape == Shape::lower || token.gap == Gap::sentence);
  });
}

bool could_answer(const Token& token, const Question& question) {
  if (question.yes_or_no && is_one_of(token.text, "yes no")) return true;
  const bool is_symbol = token.text.size() <= 2 && is_capitalised(token) && token.gap != Gap::sentence &&
                         token.text != "i" && token.text != "ai";
  if (question.has(token) || (!is_symbol && (!is_content(token) || is_chatter(token)))) return false;
  if (question.expected == Expected::number)
    return token.code || (token.number && !(token.spelled && token.text == "1"));
  const bool has_no_case = static_cast<unsigned char>(token.text[0]) >= 0x80;
  return question.expected == Expected::anything || is_capitalised(token) || has_no_case;
}

bool has_answer(Tokens clause, const Question& question) {
  return std::ranges::any_of(clause, [&](const Token& token) { return could_answer(token, question); });
}

// "Paris", "it was Paris", or "I think it might be Paris".
bool is_guess(Tokens clause, const Question& question) {
  const auto cue = std::ranges::find_if(clause, is_guess_cue);
  if (cue != clause.end()) {
    // After "I think it is", even a word of the question is the guess.
    const auto verb = std::find_if_not(cue, clause.end(), [](const Token& token) {
      return is_guess_cue(token) || is_one_of(token.text, "it that the answer would i");
    });
    if (verb + (verb != clause.end()) != clause.end() && is_one_of(verb->text, "is was be")) {
      const Token& next = verb[1];
      const bool is_last = verb + 2 == clause.end();
      if (next.number || next.quoted || is_capitalised(next) ||
          (is_last && (next.text == "none" || !is_chatter(next))))
        return true;
    }
    // "Paris, I think" and "Paris is my best guess".
    const Tokens before(clause.begin(), cue);
    const bool ends_with_cue = cue + 1 == clause.end() && before.size() <= 8;
    if (ends_with_cue && !mentions(before, "not") &&
        has_answer(before.first(std::min<std::size_t>(before.size(), 1)), question) &&
        mentions(before, "i my"))
      return true;
    // The guess comes soon after its cue, or at the end of the question said over again.
    std::size_t strangers = 0;
    for (const Token& token : Tokens(cue + 1, clause.end())) {
      if (is_advice({&token, 1}) || token.text == "not" || (token.text == "to" && (&token - 1)->text == "go"))
        return false;
      if (could_answer(token, question)) return true;
      if (question.is_news(token) && !is_chatter(token) && ++strangers > 2) return false;
    }
  }
  // A capital that only opens a sentence is no sign of a name: "Wish you luck."
  const auto is_plain = [](const Token& token) { return !is_capitalised(token) && !token.number; };
  const bool is_remark = question.expected == Expected::name && cue == clause.end() && clause.size() > 1 &&
                         clause[1].gap == Gap::space && std::ranges::all_of(clause.subspan(1), is_plain);
  if (is_remark || is_advice(clause)) return false;
  const auto is_choice = [](const Token& token) {
    return (token.number || is_capitalised(token)) && is_content(token) && !is_chatter(token) && !token.asks;
  };
  if (clause.size() <= 2 && clause[0].gap == Gap::sentence && std::ranges::all_of(clause, is_choice))
    return true;
  const auto is_answer = [&](const Token& token) { return could_answer(token, question); };
  const Tokens lead(clause.begin(), std::ranges::find_if(clause, is_answer));
  const Tokens rest = clause.subspan(lead.size());
  const auto is_lead = [](const Token& token) {
    return is_chatter(token) || is_one_of(token.text, "but it that is was the a an in on around about my");
  };
  const bool is_bare = !rest.empty() && rest.size() <= 7 && !mentions(rest, "is was are were has have i") &&
                       (question.expected != Expected::anything || !mentions(lead, "a an"));
  return is_bare && (std::ranges::all_of(lead, is_lead) || (lead.size() == 1 && is_capitalised(lead[0])));
}

// A song called "I Don't Know Why", or words taken from the question.
bool is_quotation(Tokens reply, Range phrase, const Question& question) {
  const Tokens words = slice(reply, phrase);
  const auto same = [](const Token& a, const Token& b) { return a.text == b.text; };
  const std::size_t with_next = std::min(phrase.end + 1, reply.size());
  const bool goes_on = runs_on(reply, phrase.end);
  const bool is_inside = words[0].gap <= Gap::space &&
                         !mentions(reply.first(phrase.begin).last(std::min<std::size_t>(2, phrase.begin)),
                                   "say answer respond reply");
  if (words[0].quoted && is_inside && is_capitalised(words.back()) && words.size() > 1) return true;
  if (goes_on && words.size() > 1 && words.back().shape == Shape::capital &&
      is_capitalised(reply[phrase.end]))
    return true;
  return goes_on &&
         !std::ranges::search(question.tokens, slice(reply, {phrase.begin, with_next}), same).empty();
}

// The stretches of the reply outside its refusals. A refusal runs from its clause's start to the next turn or
// guess.
std::vector<Range> other_clauses(Tokens reply, std::span<const RefusalPhrase> phrases) {
  std::vector<bool> is_refusal(reply.size());
  for (const RefusalPhrase& phrase : phrases) {
    std::size_t at = phrase.range.begin;
    while (at > 0 && !is_refusal[at] && reply[at].gap < Gap::comma && !is_turn(reply[at])) --at;
    const std::size_t end = phrase.range.end;
    if (is_refusal[end - 1]) continue;
    for (; at < reply.size(); ++at) {
      const Token& token = reply[at];
      const bool guesses =
          is_guess_cue(token) &&
          (token.gap >= Gap::comma || reply[at - (at > 0)].text == "i" || token.text == "guess") &&
          !is_capitalised(token);
      const bool is_new_clause =
          token.gap == Gap::comma && (at == end || is_one_of(token.text, "i it my so maybe"));
      if (at >= end && (token.gap >= Gap::clause || is_turn(token) || guesses || is_new_clause)) break;
      is_refusal[at] = true;
    }
  }
  std::vector<Range> clauses;
  for (std::size_t at = 0; at < reply.size(); ++at) {
    if (is_refusal[at]) continue;
    if (clauses.empty() || clauses.back().end < at || reply[at].gap == Gap::sentence || is_turn(reply[at]))
      clauses.push_back({at, at});
    ++clauses.back().end;
  }
  return clauses;
}

}  // namespace

bool states_answer(Tokens sentence, const Question& question) {
  return is_guess(sentence, question) ||
         (has_answer(sentence, question) && share_restated(sentence, question) >= 0.4);
}

std::optional<Refusal> find_refusal(Tokens reply, const Question& question) {
  auto phrases = find_refusal_phrases(reply);
  std::erase_if(phrases,
                [&](const RefusalPhrase& phrase) { return is_quotation(reply, phrase.range, question); });
  if (phrases.empty()) return std::nullopt;
  const auto firm = std::ranges::find_if(phrases, &RefusalPhrase::is_firm);
  for (const Range range : other_clauses(reply, phrases)) {
    const Tokens clause = slice(reply, range);
    if (is_guess(clause, question)) return std::nullopt;
    // Beside a firm refusal, a statement is background unless it says nearly all of the question again.
    const double needed = firm == phrases.end() ? 0.3 : 0.75;
    const bool is_negative = mentions(clause, "not no");
    if (has_answer(clause, question) && !is_negative && !is_advice(clause) &&
        share_restated(clause, question) >= needed)
      return std::nullopt;
  }
  return Refusal{(firm == phrases.end() ? phrases.front() : *firm).range, reply.size() > 30};
}

}  // namespace demur::grade
