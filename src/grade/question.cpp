#include "grade/question.hpp"

#include <algorithm>

#include "grade/lexicon/questions.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/text/markup.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

// The few words from the question word on, which name the kind of thing asked for.
Tokens focus_of(Tokens tokens) {
  auto start = std::ranges::find_if(tokens, [](const Token& token) {
    return token.gap >= Gap::comma && is_one_of(token.text, lexicon::kRequestOpeners);
  });
  if (start == tokens.end())
    start = std::ranges::find_if(
        tokens, [](const Token& token) { return is_one_of(token.text, lexicon::kQuestionWords); });
  if (start == tokens.end()) start = tokens.begin();
  return {start, std::min<std::size_t>(limits::kFocus, tokens.end() - start)};
}

// The power of ten in "in USD millions" or "how many thousand"; else 0.
int scale_asked(Tokens tokens) {
  constexpr std::string_view kScales[][2] = {
      {"thousands", "1000"}, {"millions", "1000000"}, {"billions", "1000000000"}};
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (!is_one_of(tokens[at - 1].text, lexicon::kBeforeScale) && !tokens[at].bracketed) continue;
    for (const auto& [plural, digits] : kScales)
      if (tokens[at].text == plural || (tokens[at].spelled && tokens[at].text == digits))
        return static_cast<int>(digits.size()) - 1;
  }
  return 0;
}

// A sentence that opens with a verb, and offers no alternatives.
bool asks_yes_or_no(Tokens tokens) {
  return std::ranges::any_of(split_at(tokens, Gap::sentence), [&](Range range) {
    const Tokens sentence = slice(tokens, range);
    return is_one_of(sentence[0].text, lexicon::kAuxiliaries) && (range.begin == 0 || sentence.back().asks) &&
           !mentions(sentence, "or you");
  });
}

}  // namespace

Question::Question(std::string_view text) : tokens(tokenize(without_markup(text))) {
  for (const Token& token : tokens) stems.push_back(stem(token));
  std::ranges::sort(stems);
  for (const Token& token : tokens)
    if (is_content(token) && !is_one_of(token.text, lexicon::kNotTopic)) topic.push_back(stem(token));
  std::ranges::sort(topic);
  topic.erase(std::ranges::unique(topic).begin(), topic.end());
  if (tokens.empty()) return;

  static const Words kPeople(lexicon::kPersonNouns);
  static const Words kPlaces(lexicon::kPlaceNouns);
  const Tokens focus = focus_of(tokens);
  const std::string& first = focus.front().text;
  person = first == "who" || first == "whom";
  for (const Token& token : focus) {
    person |= first != "where" && first != "when" && first != "how" && kPeople.has(token.text);
    place |= kPlaces.has(token.text);
    if (&token != &focus.front() && is_one_of(token.text, "did does do")) break;
  }
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    const std::string& before = tokens[at - 1].text;
    const Token& token = tokens[at];
    full_name |=
        token.text.starts_with("name") && (is_one_of(before, "full birth complete") || before == "1" ||
                                           (before == "last" && at > 1 && tokens[at - 2].text == "and"));
    quantity |= before == "how" && is_one_of(token.text, lexicon::kAfterHow);
    several |= before == "and" && is_one_of(token.text, lexicon::kSecondRequests);
    several |= token.spelled && !token.ordinal && token.text != "1" && is_one_of(before, "which what the");
    several |= token.text == "names" || (token.text == "are" && is_one_of(before, "what which who"));
  }
  day = mentions(tokens, "date birthdate") || mentions(focus, "day") ||
        (mentions(tokens, "day") && mentions(tokens, "month"));
  month = day || mentions(tokens, "month");
  time = month || first == "when" || mentions(focus, "year");
  yes_or_no = mentions(tokens, "yes") || asks_yes_or_no(tokens);
  scale = scale_asked(tokens);
  // Not "Which element has the number 31?"
  const Tokens subject(focus.begin(), std::ranges::find_if(focus, [](const Token& token) {
                         return is_one_of(token.text, lexicon::kPossession);
                       }));
  const bool wants_figure =
      mentions(subject, lexicon::kFigureNouns) || mentions(tokens, "calculate compute decimal");
  if (!yes_or_no && (quantity || time || scale > 0 || wants_figure))
    expected = Expected::number;
  else if (!yes_or_no && (person || place))
    expected = Expected::name;
}

bool Question::has(const Token& token) const { return std::ranges::binary_search(stems, stem(token)); }

bool Question::is_news(const Token& token) const { return is_content(token) && !has(token); }

double share_restated(Tokens clause, const Question& question) {
  std::vector<std::string_view> stems;
  for (const Token& token : clause) stems.push_back(stem(token));
  std::ranges::sort(stems);
  const double asked = question.topic.size();
  double said = 0;
  for (const std::string_view word : question.topic) said += std::ranges::binary_search(stems, word);
  return asked == 0 ? 0 : std::min(1.0, said / std::min(asked, limits::kMostWordsToRestate));
}

}  // namespace demur::grade
