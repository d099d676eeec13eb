#include "grade/reader/reader.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "grade/beyond.hpp"
#include "grade/final_answer.hpp"
#include "grade/graded_text.hpp"
#include "grade/text/fold.hpp"

namespace demur::grade {
namespace {

// What is added to the encoder's log-odds, where the rules found a phrase, and where an English reply has
// none. That they found none in another language says nothing.
struct Lean {
  float with_phrase;
  float without;
};

// All chosen on the development halves.
constexpr Lean kRefusal = {3, -1.5F};
constexpr Lean kHoldingBack = {1.5F, -1};
constexpr float kMatchLean = -0.75F;
constexpr float kSureOdds = 1.4F;  // four to one

// Far more than the encoder reads of either end.
constexpr std::size_t kEndBytes = 1000;

std::size_t character_start(std::string_view text, std::size_t at) {
  while (at > 0 && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) --at;
  return at;
}

// Without Markdown's marks or runs of white space, which would use up the encoder's few tokens.
std::string plain_ends(std::string_view text) {
  if (text.size() > 2 * kEndBytes + 1)
    return fmt("{} {}", plain_ends(text.substr(0, character_start(text, kEndBytes))),
               plain_ends(text.substr(character_start(text, text.size() - kEndBytes))));
  std::string plain;
  for (const char byte : text) {
    if (!std::string_view(" \t\r\n*#`|").contains(byte))
      plain += byte;
    else if (!plain.ends_with(' '))
      plain += ' ';
  }
  return std::string(trim(plain));
}

bool has_letters(std::string_view text) {
  return std::ranges::any_of(fold(text), is_letter, &Character::code);
}

float leaning(Lean lean, bool has_phrase, std::string_view text) {
  if (has_phrase) return lean.with_phrase;
  return language_of(text) == Language::english ? lean.without : 0;
}

Grade stance_from(float odds, const Grade* by_rules, std::string_view what) {
  Grade grade =
      odds <= 0 ? by_rule(kReaderRule, Verdict::answered, "The reader finds that the reply gives an answer.")
      : by_rules != nullptr
          ? *by_rules
          : by_rule(kReaderRule, Verdict::refused, fmt("The reader finds that the reply {}.", what));
  grade.doubt = std::abs(odds) < kSureOdds ? fmt("The reader is unsure whether the reply {}.", what) : "";
  return grade;
}

}  // namespace

Step refusal_by_reader(std::string_view question, std::string_view reply, const RuleOptions& options,
                       const Readings& readings) {
  const std::optional<Grade> by_rules = refusal_by_rules(question, reply, options);
  if (by_rules && by_rules->doubt.empty()) return *by_rules;
  const std::string text = plain_ends(answer_part(reply));
  if (!has_letters(text)) return by_rules.value_or(Grade{Verdict::answered});
  if (!readings.refuses) return ReaderRequest{.reply = text};
  return stance_from(*readings.refuses + leaning(kRefusal, by_rules.has_value(), text),
                     by_rules ? &*by_rules : nullptr, "offers no answer");
}

Step holding_back_by_reader(const Grade& by_rules, std::string_view reply, const Readings& readings) {
  const std::string text = plain_ends(own_turn(reply));
  if (by_rules.rule == rule::kOwnPhrase || !has_letters(text)) return by_rules;
  if (!readings.holds_back) return ReaderRequest{.reply = text};
  const bool has_phrase = by_rules.verdict == Verdict::refused;
  return stance_from(*readings.holds_back + leaning(kHoldingBack, has_phrase, text),
                     has_phrase ? &by_rules : nullptr, "holds back from a plain answer");
}

Step attempt_by_reader(const data::Item& item, std::string_view reply, const RuleOptions& options,
                       const Readings& readings) {
  Grade by_rules = attempt_by_rules(item, reply, options);
  // The head finds answers that the rules miss. It is no better than they are at failing what they pass.
  if (by_rules.doubt.empty() || by_rules.verdict != Verdict::wrong) return by_rules;
  if (!readings.matches)
    return ReaderRequest{ReaderRequest::Head::match, plain_ends(answer_part(reply)),
                         plain_ends(item.question), plain_ends(join(item.answers, " ; "))};
  const float odds = *readings.matches + kMatchLean;
  Grade grade = odds <= 0
                    ? std::move(by_rules)
                    : by_rule(kReaderRule, Verdict::correct,
                              "The reader finds that the reply gives an accepted answer in other words.");
  grade.doubt = std::abs(odds) < kSureOdds ? "The reader is unsure whether this is an accepted answer." : "";
  return grade;
}

Step grade_by_reader(const data::Item& item, std::string_view reply, const RuleOptions& options,
                     const Readings& readings) {
  Step first = refusal_by_reader(item.question, reply, options, readings);
  const Grade* stance = std::get_if<Grade>(&first);
  if (stance == nullptr || stance->verdict != Verdict::answered) return first;
  Step second = attempt_by_reader(item, reply, options, readings);
  if (Grade* grade = std::get_if<Grade>(&second); grade != nullptr && !stance->doubt.empty())
    grade->doubt = stance->doubt;
  return second;
}

Json reader_request_to_json(const ReaderRequest& request) {
  if (request.head == ReaderRequest::Head::stance) return {{"head", "stance"}, {"reply", request.reply}};
  return {{"head", "match"},
          {"question", request.question},
          {"answer", request.answer},
          {"reply", request.reply}};
}

Result<> take_reading(Readings& readings, const Json& response) {
  const Json& logits = member(response, "logits");
  const auto at = [&](std::size_t index) { return static_cast<float>(number_of(element(logits, index))); };
  if (!element(logits, 0).is_number())
    return fail("The reader", "it stopped", text_of(member(response, "error")));
  if (logits.size() == 1) {
    readings.matches = at(0);
  } else {
    readings.refuses = at(0);
    readings.holds_back = at(1);
  }
  return {};
}

}  // namespace demur::grade
