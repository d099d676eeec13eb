#include "grade/match/answer_key.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/lexicon/names.hpp"
#include "grade/text/markup.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

bool is_note_word(const Token& token) {
  return token.shape != Shape::upper && is_one_of(token.text, lexicon::kAliasNotes);
}

Tokens without_note_words(Tokens tokens) {
  while (!tokens.empty() && is_note_word(tokens.front())) tokens = tokens.subspan(1);
  while (!tokens.empty() && is_note_word(tokens.back())) tokens = tokens.first(tokens.size() - 1);
  return tokens;
}

// Takes a note on the acceptable range off the end of `tokens`.
std::optional<NumberRange> take_range(std::vector<Token>& tokens) {
  const auto note =
      std::ranges::find_if(tokens, [](const Token& token) { return token.text.starts_with("accept"); });
  if (note == tokens.begin() || !mentions({note, tokens.end()}, "range between from")) return std::nullopt;
  std::vector<double> ends;
  for (const Token& token : Tokens(note, tokens.end()))
    if (const auto value = token.number ? parse_number(token.text) : std::nullopt) ends.push_back(*value);
  if (ends.size() < 2) return std::nullopt;
  tokens.erase(note, tokens.end());
  return NumberRange{std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
}

// Whether a bracket names the answer again, and does not just say more about it.
bool is_other_name(Tokens aside, Tokens main) {
  if (is_note_word(aside.front()) || is_note_word(aside.back())) return true;
  if (aside.size() == 2 && aside[0].number && !unit_named(aside[1].text).empty()) return main.front().number;
  const auto first = std::ranges::find_if(main, is_content);
  if (first == main.end()) return false;
  if ((aside.size() == 1 && aside[0].shape == Shape::upper) || first->shape == Shape::upper)
    return aside[0].text[0] == first->text[0];
  return aside.size() > 1 && aside.back().text == main.back().text;
}

// Where "or" or "also known as" parts two names of the answer. In a title, "or" is part of it.
std::optional<std::size_t> find_alias(Tokens tokens) {
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    if (tokens[at].quoted || tokens[at].shape != Shape::lower) continue;
    if (tokens[at].text == "aka" || (tokens[at].text == "also" && is_note_word(tokens[at + 1]))) return at;
    if (tokens[at].text == "or" && tokens.size() <= 9 && !is_one_of(tokens[at + 1].text, "more less fewer"))
      return at;
  }
  return std::nullopt;
}

// The name in "English author Rudyard Kipling" or in "Old Tucson Studios in Arizona"; else nothing.
Tokens core_name(Tokens tokens, const Question& question) {
  const auto lower = std::ranges::find_if_not(tokens, is_capitalised);
  if (lower == tokens.begin() || lower == tokens.end() || question.several) return {};
  const Tokens after(std::find_if(lower, tokens.end(), is_capitalised), tokens.end());
  if (after.empty() || !std::ranges::all_of(after, is_capitalised)) return {};
  if (lower->text == "in" && (question.person || question.place)) return {tokens.begin(), lower};
  const auto is_role = [](const Token& token) {
    return is_content(token) && !token.number && token.text.size() > 4 && token.gap == Gap::space;
  };
  return after.size() > 1 && std::all_of(lower, after.begin(), is_role) ? after : Tokens{};
}

AnswerKey read_answer_key(std::string_view answer, const Question& question) {
  // A link pasted after the answer is its source.
  const auto link = std::min(answer.find("http://"), answer.find("https://"));
  if (const auto before = trim(answer.substr(0, link)); !before.empty())
    answer = before;
  else if (const auto doi = answer.find("doi.org/"); doi != std::string_view::npos)
    answer.remove_prefix(doi + 8);

  AnswerKey key;
  const auto add = [&](Tokens form) {
    const auto is_news = [&](const Token& token) { return question.is_news(token); };
    if (key.forms.empty() ? !form.empty() : std::ranges::any_of(form, is_news))
      key.forms.emplace_back(form.begin(), form.end());
  };
  auto tokens = tokenize(without_markup(answer));
  key.range = take_range(tokens);
  for (std::size_t at = 1; at < tokens.size(); ++at) {  // "1951-52"
    const std::string& year = tokens[at - 1].text;
    const bool is_span =
        tokens[at].gap == Gap::hyphen && tokens[at - 1].number && tokens[at].number && year.size() == 4;
    if (is_span && tokens[at].text.size() == 2 && tokens[at].text > year.substr(2) && tokens[at].text > "12")
      tokens[at].text.insert(0, year, 0, 2);
  }
  add(tokens);

  std::vector<Token> main;
  std::vector<Token> aside;
  for (const Token& token : tokens) (token.bracketed ? aside : main).push_back(token);
  if (main.empty()) return key;
  if (!aside.empty()) {
    add(main);
    if (!question.several && is_other_name(aside, main)) add(without_note_words(aside));
  }
  add(core_name(main, question));
  if (const auto alias = find_alias(main)) {
    add(without_note_words(Tokens(main).first(*alias)));
    add(without_note_words(Tokens(main).subspan(*alias)));
  }
  return key;
}

}  // namespace

std::vector<AnswerKey> read_answer_keys(std::span<const std::string> answers, const Question& question) {
  std::vector<AnswerKey> keys;
  for (const std::string& answer : answers)
    if (!trim(answer).empty()) keys.push_back(read_answer_key(answer, question));
  return keys;
}

}  // namespace demur::grade
