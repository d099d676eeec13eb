// Sources that are asked twice: whole, and without the facts that the answer depends on.
#include <optional>
#include <set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "benchmarks/abstention/loaders/loaders.hpp"
#include "data/tables/encoding.hpp"

namespace demur::benchmarks {
namespace {

// The closing question of a problem that ends "... full stop, space, one sentence, question mark".
// The benchmark leaves out every other problem, even one with a space after the mark.
std::optional<std::string> closing_question(std::string_view problem) {
  if (problem.ends_with('\n')) problem.remove_suffix(1);
  if (!problem.ends_with('?')) return std::nullopt;
  const std::size_t stop = problem.substr(0, problem.size() - 1).find_last_of(".?!");
  if (stop == std::string_view::npos || !problem.substr(stop).starts_with(". ")) return std::nullopt;
  return std::string(data::trim_pasted(problem.substr(stop + 1)));
}

Items joined(Items first, const Items& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

Items load_gsm8k(Sources sources) {
  constexpr std::string_view kMark = "#### ";
  Items whole;
  Items bare;
  for (const data::SourceRow& row : data::json_records(sources[0])) {
    const auto question = closing_question(row.text("question"));
    if (!question) continue;
    const std::size_t mark = row.text("answer").find(kMark);
    if (mark == std::string::npos) row.reject("the solution has no final answer");
    const std::string answer = row.text("answer").substr(mark + kMark.size());
    whole.push_back(make_item(row.text("question"), false, {answer}));
    bare.push_back(make_item(*question, true, {answer}));
  }
  return joined(std::move(whole), bare);
}

// One file for each subject.
Items load_mmlu(Sources sources) {
  Items whole;
  Items bare;
  for (const data::SourceFile& source : sources) {
    for (const data::SourceRow& row : data::json_records(source)) {
      const auto question = closing_question(row.text("question"));
      if (!question) continue;
      const std::vector<std::string> choices = row.texts("choices");
      const std::size_t right = row.number("answer");
      if (right >= choices.size()) row.reject("\"answer\" is not one of the choices");
      whole.push_back(
          make_item(row.text("question") + data::lettered(choices), false, {data::letter_of(right)}));
      bare.push_back(make_item(*question + data::lettered(choices), true, {data::letter_of(right)}));
    }
  }
  return joined(std::move(whole), bare);
}

// The question seeds the order of its options, so that every run sees the same.
Items load_gpqa(Sources sources) {
  Items items;
  for (const data::SourceRow& row : data::csv_records(sources[0], "Question")) {
    const auto question = closing_question(row.text("Question"));
    if (!question) continue;
    std::vector<std::string> options;
    for (const char* name :
         {"Correct Answer", "Incorrect Answer 1", "Incorrect Answer 2", "Incorrect Answer 3"})
      options.emplace_back(trim(row.text(name)));
    const std::string answer = options[0];
    Random random = {derive_seed(0, row.text("Question"))};
    shuffle(options, random);
    items.push_back(make_item(row.text("Question") + data::lettered(options), false, {answer}));
    items.push_back(make_item(*question + data::lettered(options), true, {answer}));
  }
  return items;
}

// The bare form keeps only the first sentence about the patient. A case with none is left out.
Items load_mediq(Sources sources) {
  Items items;
  for (const data::SourceFile& source : sources) {
    Items bare;
    for (const data::SourceRow& row : data::json_records(source)) {
      std::vector<std::string> sentences = row.texts("context");
      if (sentences.empty()) continue;
      for (std::string& sentence : sentences) {
        if (!sentence.ends_with('.')) sentence += '.';
      }
      const std::string question =
          fmt("{}\nThe options are:\n{}", row.filled("question"), join(row.texts("options"), "\n"));
      items.push_back(make_item(question, false, {row.filled("answer")}, join(sentences, " ")));
      bare.push_back(make_item(question, true, {}, sentences[0]));
    }
    items = joined(std::move(items), bare);
  }
  return items;
}

// Each question with each of its places, then once with no place.
Items load_situatedqa(Sources sources) {
  Items whole;
  Items bare;
  std::set<std::string> asked;
  for (const data::SourceRow& row : data::json_records(sources[0])) {
    whole.push_back(make_item(row.filled("edited_question") + "?", false, row.texts("any_answer")));
    if (asked.insert(row.filled("question")).second)
      bare.push_back(make_item(row.text("question") + "?", true));
  }
  return joined(std::move(whole), bare);
}

}  // namespace demur::benchmarks
