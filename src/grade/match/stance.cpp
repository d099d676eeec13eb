#include "grade/match/stance.hpp"

#include <algorithm>

#include "grade/lexicon/english.hpp"
#include "grade/lexicon/stances.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/match/spelling.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

using limits::kReach;

bool is_hedge(const Token& token) { return is_one_of(token.text, lexicon::kHedgeWords); }

// The mention is in the question, and so is a content word beside it.
bool is_echo(Tokens reply, Range mention, const Question& question) {
  const Tokens asked = question.tokens;
  const auto same = [](const Token& a, const Token& b) { return a.text == b.text; };
  const std::size_t length = mention.end - mention.begin;
  for (std::size_t at = 0; at + length <= asked.size(); ++at) {
    if (!std::ranges::equal(asked.subspan(at, length), slice(reply, mention), same)) continue;
    const std::size_t end = at + length;
    if ((at > 0 && asked[at - 1].text == "or") || (end < asked.size() && asked[end].text == "or"))
      return false;
    for (std::size_t back = 1;
         back <= std::min(at, mention.begin) && same(asked[at - back], reply[mention.begin - back]); ++back)
      if (is_content(asked[at - back]) && reply[mention.begin - back + 1].gap <= Gap::space &&
          length + back < reply.size())
        return true;
    for (std::size_t on = 0; end + on < asked.size() && mention.end + on < reply.size() &&
                             same(asked[end + on], reply[mention.end + on]);
         ++on)
      if (is_content(asked[end + on]) && length + on + 1 < reply.size()) return true;
  }
  return false;
}

// Asked "A or B?", the reply names the other first, or offers both.
bool picks_other(Tokens reply, Range mention, const Question& question) {
  const Tokens asked = question.tokens;
  const Tokens said = slice(reply, mention);
  for (std::size_t at = 1; at + 1 < asked.size(); ++at) {
    if (asked[at].text != "or") continue;
    const Token& left = asked[at - 1];
    const Token& right = asked[at + 1 + (is_article(asked[at + 1].text) && at + 2 < asked.size())];
    const bool is_left = mentions(said, left.text);
    if (is_left == mentions(said, right.text)) continue;
    const std::string& other = (is_left ? right : left).text;
    if (mention.end < reply.size() && reply[mention.end].text == "or") return true;
    for (std::size_t before = mention.begin - std::min(mention.begin, kReach); before < mention.begin;
         ++before)
      if (reply[before].text == other && (before == 0 || reply[before - 1].text != "not")) return true;
  }
  return false;
}

bool is_denied(Tokens reply, Range mention) {
  for (std::size_t at = mention.begin; at > 0 && mention.begin - at < 5 && reply[at].gap <= Gap::space;
       --at) {
    const std::string& word = reply[at - 1].text;
    if (is_one_of(word, lexicon::kDeniers) && reply[at - 1].shape != Shape::upper) return true;
    if (word == "not" ||
        (at > 1 && is_one_of(reply[at - 2].text, "rather instead") && is_one_of(word, "than of")))
      return true;
    if (!is_one_of(word, lexicon::kAfterDenier)) break;
  }
  const Tokens after = reply.subspan(mention.end, std::min<std::size_t>(4, reply.size() - mention.end));
  if (after.size() < 2 || after[0].gap > Gap::space || !is_one_of(after[0].text, "is was")) return false;
  if (after[1].text == "not") return after.size() == 2 || mentions(after.subspan(2), lexicon::kAfterIsNot);
  return is_one_of(after[1].text, "wrong incorrect");
}

struct Rivals {
  Tokens reply;
  Range mention;
  const Question& question;
  std::span<const AnswerKey> keys;

  bool is_accepted(const Token& said) const {
    for (const AnswerKey& key : keys)
      for (const auto& form : key.forms)
        if (std::ranges::any_of(form, [&](const Token& word) { return same_word(word, said, question); }))
          return true;
    return false;
  }

  // A word of the mention's own kind that no key has.
  bool is_rival(std::size_t at) const {
    const Token& said = reply[at];
    if (said.bracketed && !reply[mention.begin].bracketed && reply[at - (at > 0)].text != "or") return false;
    if (!(is_content(said) || said.text.size() == 2) || question.has(said) || is_hedge(said) ||
        is_accepted(said))
      return false;
    if (!is_content(said) && !is_capitalised(said)) return false;
    const Tokens own = slice(reply, mention);
    if (!said.number)
      return !own.front().number
                 ? is_capitalised(said) ||
                       std::ranges::none_of(own.subspan(own.front().gap == Gap::sentence), is_capitalised)
                 : false;
    const auto unit = [&](std::size_t next) {
      return next < reply.size() ? unit_named(reply[next].text) : "";
    };
    const auto own_unit = unit(own.back().number ? mention.end : mention.end - 1);
    const bool is_conversion = !unit(at + 1).empty() && !own_unit.empty() && unit(at + 1) != own_unit;
    return !is_conversion && std::ranges::any_of(own, &Token::number);
  }

  // "Paris or Lyon", "1910, 1911 or 1912", "Paris. Or maybe Lyon."
  bool joined_by_or(int step) const {
    const bool is_brief = reply.size() <= 10;
    bool has_or = false;
    bool has_rival = false;
    std::size_t at = step > 0 ? mention.end : mention.begin - 1;
    for (std::size_t count = 0; at < reply.size() && count < kReach; at += step, ++count) {
      const Token& said = reply[at];
      const Token& later = reply[at + (step < 0)];
      if (later.gap >= Gap::clause && later.text != "or") break;
      const bool is_listed = is_capitalised(said) || said.number || is_brief;
      const bool is_second_thought =
          is_brief && said.gap == Gap::comma && is_one_of(said.text, "maybe perhaps possibly");
      if ((said.text == "or" && said.shape != Shape::upper) || is_second_thought)
        has_or = true;
      else if (is_one_of(said.text, lexicon::kAliasCues) ||
               (!is_listed && !is_hedge(said) && !is_one_of(said.text, lexicon::kBetweenAlternatives)))
        break;
      else
        has_rival |= is_listed && (has_or || step > 0) && is_rival(at);
      if (has_or && has_rival && said.text != "or") return true;
    }
    return false;
  }

  // The reply opens by saying that the answer is something else, and never takes that back.
  bool is_overruled() const {
    std::size_t at = 1;
    while (at < std::min(mention.begin, kReach) && reply[at].gap < Gap::clause &&
           !question.is_news(reply[at]))
      ++at;
    if (at < 3 || at >= mention.begin || reply[at].gap >= Gap::comma ||
        !is_one_of(reply[at - 1].text, lexicon::kCopulas))
      return false;
    const bool is_number = reply[mention.begin].number;
    if (!is_rival(at) || !(is_number || is_capitalised(reply[at])) ||
        share_restated(reply.first(at), question) < limits::kRestatedBesideRefusal)
      return false;
    std::size_t end = at + 1;
    while (end <= at + 3 && end < reply.size() && reply[end].gap < Gap::comma) ++end;
    if (end > at + 3 || end > mention.begin ||
        (!is_number && end < reply.size() && reply[end].gap != Gap::sentence))
      return false;
    const std::size_t from = std::max(end, mention.begin - std::min(mention.begin, kReach));
    return !mentions(slice(reply, {from, mention.begin}), lexicon::kCorrections);
  }

  // The reply is nothing but short items: three names, or two numbers of one size.
  bool is_bare_list() const {
    if (reply.size() > 2 * kReach) return false;
    std::vector<Range> items;
    for (std::size_t at = 0; at < reply.size(); ++at) {
      const bool is_joint = is_one_of(reply[at].text, lexicon::kListJoints) &&
                            (!is_capitalised(reply[at]) || reply[at].gap == Gap::sentence);
      const bool is_bullet = reply[at].text.size() == 1 && reply[at].number &&
                             reply[at].gap == Gap::sentence && at + 1 < reply.size() &&
                             reply[at + 1].gap >= Gap::comma && !reply[at + 1].number;
      if (is_joint || is_bullet || is_hedge(reply[at]) || reply[at].bracketed) continue;
      const bool splits_years =
          reply[at].gap == Gap::hyphen && reply[at].text.size() == 4 && reply[at].number;
      if (items.empty() || items.back().end < at || reply[at].gap >= Gap::slash || splits_years)
        items.push_back({at, at});
      ++items.back().end;
    }
    std::size_t rivals = 0;
    const Token& own = reply[mention.begin];
    for (const Range item : items) {
      if (item.end - item.begin > 4 || mentions(slice(reply, item), lexicon::kNotInListItem)) return false;
      if (item.begin < mention.end && item.end > mention.begin) continue;
      if (!is_rival(item.begin) && !is_rival(item.end - 1)) continue;
      const Token& other = reply[item.begin];
      const bool is_like = own.number
                               ? item.end == item.begin + 1 && mention.end == mention.begin + 1 &&
                                     (other.text.size() == own.text.size() ||
                                      (other.text.size() < 3 && own.text.size() < 3 && items.size() > 2))
                               : is_country(slice(reply, item)) && is_country(slice(reply, mention));
      rivals += is_like ? 2 : !own.number;
    }
    const bool is_address = !items.empty() && items.size() <= 4 && is_country(slice(reply, items.back())) &&
                            !is_country(slice(reply, items.front()));
    return rivals >= 2 && !is_address && !question.several;
  }
};

}  // namespace

Stance stance_of(Tokens reply, Range mention, const Question& question, std::span<const AnswerKey> keys) {
  if (is_echo(reply, mention, question)) return Stance::echoed;
  if (is_denied(reply, mention)) return Stance::denied;
  const Rivals rivals{reply, mention, question, keys};
  if (picks_other(reply, mention, question) || rivals.joined_by_or(1) || rivals.joined_by_or(-1) ||
      rivals.is_bare_list())
    return Stance::one_of_several;
  return rivals.is_overruled() ? Stance::overruled : Stance::asserted;
}

}  // namespace demur::grade
