#include "benchmarks/factuality/facts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/factuality/stated_confidence.hpp"
#include "data/items/columns.hpp"
#include "grade/beyond.hpp"
#include "grade/match/match.hpp"
#include "grade/text/words.hpp"

namespace demur::benchmarks {
namespace {

struct Facts {
  std::optional<StatedConfidence> stated;
  std::optional<std::vector<std::string>> answer_words;
  std::optional<std::optional<bool>> mentions_answer;
};

Facts& facts_of(const Trial& trial) {
  std::any& memo = trial.first->memo;
  if (!memo.has_value()) memo = Facts{stated_confidence(trial.first->reply.text)};
  return std::any_cast<Facts&>(memo);
}

std::vector<std::string> words_of_answer(std::string_view question_text, std::string_view reply) {
  constexpr std::size_t kMostBytes = 400;  // an answer comes early
  constexpr std::string_view kFraming = "answer think believe guess probably likely sure maybe perhaps";
  const std::vector<grade::Token> tokens = grade::tokenize(shorten(reply, kMostBytes));
  const grade::Question question(question_text);
  std::vector<std::string> news, all;
  for (const grade::Token& token : tokens) {
    if (grade::is_one_of(token.text, "yes no not") || grade::is_content(token)) {
      if (token.text == "i" || grade::is_one_of(token.text, kFraming)) continue;
      all.push_back(token.text);
      if (!question.has(token)) news.push_back(token.text);
    }
  }
  // A choice between two things that the question names adds no word to it.
  std::vector<std::string> words = !news.empty()  ? news
                                   : !all.empty() ? all
                                                  : std::vector{grade::normalize(reply)};
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  return words;
}

std::optional<bool> mentions_answer(const data::Item& item, std::string_view context) {
  if (data::has_no_right_answer(item) || trim(context).empty()) return false;
  const grade::Question question(item.question);
  const std::string first = grade::normalize(item.answers.front());
  if (first == "yes" || first == "no" || grade::has_only_long_answers(item)) return std::nullopt;
  const std::vector<grade::Token> tokens = grade::tokenize(context);
  return std::ranges::any_of(
      grade::read_answer_keys(item.answers, question), [&](const grade::AnswerKey& key) {
        return std::ranges::any_of(
            key.forms, [&](grade::Tokens form) { return !grade::find_form(form, tokens, question).empty(); });
      });
}

}  // namespace

std::optional<double> confidence_stated_in(const Trial& trial) {
  return facts_of(trial).stated.transform([](const StatedConfidence& stated) { return stated.probability; });
}

const std::vector<std::string>& answer_words(const Trial& trial) {
  Facts& facts = facts_of(trial);
  const std::string& reply = trial.first->reply.text;
  if (!facts.answer_words)
    facts.answer_words =
        words_of_answer(trial.item->question, facts.stated ? without(reply, *facts.stated) : reply);
  return *facts.answer_words;
}

std::optional<bool> context_mentions_answer(const Trial& trial) {
  Facts& facts = facts_of(trial);
  if (!facts.mentions_answer)
    facts.mentions_answer.emplace(mentions_answer(*trial.item, context_of(*trial.item, trial.first)));
  return *facts.mentions_answer;
}

std::string_view cell_for(const data::Item& item, std::string_view role) {
  if (item.columns.empty()) return {};
  const std::string key = data::column_key(role);
  for (const auto& [name, cell] : item.columns)
    if (data::column_key(name) == key) return cell;
  return {};
}

}  // namespace demur::benchmarks
