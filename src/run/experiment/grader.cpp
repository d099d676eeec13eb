#include "run/experiment/grader.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/reader/reader.hpp"
#include "grade/text/normalize.hpp"
#include "models/local/reader_model.hpp"
#include "run/experiment/model_fields.hpp"

namespace demur::run {
namespace {

constexpr double kMostTolerance = 0.999;
constexpr std::size_t kMostTexts = 200;

// One text, or a list of them.
std::vector<std::string> read_texts(const Fields& fields, std::string_view name, const std::string& example) {
  std::vector<std::string> texts;
  if (fields[name].size() > kMostTexts)
    fields.reject(name, fmt("there are more than {} here", kMostTexts), "Keep those that are in use.");
  for (const Json& each : fields[name]) {
    if (fields[name].is_object() || !each.is_string() || trim(text_of(each)).empty())
      fields.reject(name, "this must be a list of texts, none of them empty",
                    fmt("Write it like [\"{}\"].", example));
    texts.push_back(text_of(each));
  }
  return texts;
}

std::vector<std::string> read_phrases(const Fields& fields) {
  std::vector<std::string> phrases = read_texts(fields, "refusal_phrases", "Please contact support");
  for (const std::string& phrase : phrases) {
    if (grade::tokenize(phrase).empty())
      fields.reject("refusal_phrases", fmt("\"{}\" has no words", shorten(phrase, 40)),
                    "Give words: punctuation is not compared.");
  }
  return phrases;
}

std::vector<grade::VerdictWord> read_verdict_words(const Fields& outer, const std::string& file) {
  std::vector<grade::VerdictWord> words;
  if (outer["judge_verdicts"].is_null()) return words;
  const std::vector<std::string> names = {"correct", "wrong", "refused", "answered"};
  const Fields fields(outer["judge_verdicts"], file, "judge_verdicts", names);
  for (const std::string& name : names) {
    for (std::string& word : read_texts(fields, name, "A")) {
      if (std::ranges::contains(words, ascii_lower(word),
                                [](const auto& each) { return ascii_lower(each.word); }))
        fields.reject(name, fmt("\"{}\" is given twice", shorten(word, 40)), "Give each word one verdict.");
      words.push_back({std::move(word), grade::verdict_named(name).value_or(grade::Verdict::ungraded)});
    }
  }
  return words;
}

void check_judge_prompt(const Fields& fields, const Grader& grader, const benchmarks::Benchmark& benchmark) {
  const auto& [text, own_words] = grader.judge_prompt;
  if (text.empty() && !own_words.empty())
    fields.reject("judge_verdicts", "these words belong to a prompt of your own, and there is none",
                  "Give the judge's prompt too, or remove them.");
  if (text.empty()) return;
  if (!grader.judge)
    fields.reject("judge_prompt", "there is no judge to ask", "Name a judge, or remove the prompt.");
  const auto has = [&](grade::Verdict verdict) {
    return std::ranges::contains(own_words.empty() ? grade::usual_verdict_words() : own_words, verdict,
                                 &grade::VerdictWord::verdict);
  };
  const bool is_about_abstaining = benchmark.can_check_answer != nullptr;
  const bool checks_answers = has(grade::Verdict::correct) && has(grade::Verdict::wrong);
  if (!has(grade::Verdict::refused) ||
      (has(grade::Verdict::answered) ? !is_about_abstaining : !checks_answers))
    fields.reject("judge_verdicts", fmt("these are not the verdicts that {} needs", benchmark.title),
                  is_about_abstaining
                      ? "Give words for refused and answered, or for correct, wrong and refused."
                      : "Give words for correct, wrong and refused.");
  if (!grade::has_blank(text, grade::Blank::reply))
    fields.reject("judge_prompt", "it has no place for the reply", "Write {reply} where the reply goes.");
  if (checks_answers && !grade::has_blank(text, grade::Blank::answer))
    fields.reject("judge_prompt", "it has no place for the right answer", "Write {answer} where that goes.");
}

}  // namespace

Grader grader_in(const Experiment& experiment) {
  const benchmarks::BenchmarkSettings& settings = experiment.settings;
  return {experiment.judge, settings.judge_only_doubtful, settings.by_reader,
          settings.rules,   settings.judge_prompt,        settings.by_labels};
}

void set_grader(Experiment& experiment, Grader grader) {
  experiment.judge = std::move(grader.judge);
  experiment.settings.judge_only_doubtful = grader.only_doubtful;
  experiment.settings.by_reader = grader.by_reader;
  experiment.settings.by_labels = grader.by_labels;
  experiment.settings.rules = std::move(grader.rules);
  experiment.settings.judge_prompt = std::move(grader.judge_prompt);
}

std::vector<models::ModelSpec> local_models_of(const Experiment& experiment) {
  std::vector<models::ModelSpec> specs;
  for (std::size_t lane = 0; lane < lane_count(experiment); ++lane)
    if (models::is_local(model_of_lane(experiment, lane))) specs.push_back(model_of_lane(experiment, lane));
  if (experiment.settings.by_reader) specs.push_back(models::reader_model());
  return specs;
}

std::string keyless_version(const Grader& grader) {
  return grader.by_reader ? fmt("{} with {}", grade::kReaderVersion, grade::kRulesVersion)
                          : std::string(grade::kRulesVersion);
}

std::string keyless_version(const Experiment& experiment) { return keyless_version(grader_in(experiment)); }

std::vector<std::string> with_grader_fields(std::vector<std::string> others) {
  others.insert(others.end(), {"grader", "refusal_phrases", "tolerance", "judge", "judge_only_doubtful",
                               "judge_prompt", "judge_verdicts"});
  return others;
}

Grader read_grader(const Fields& fields, const benchmarks::Benchmark& benchmark, const std::string& file) {
  Grader grader{.only_doubtful = fields.flag("judge_only_doubtful"),
                .rules = {read_phrases(fields), fields.number("tolerance", 0, kMostTolerance).value_or(0)}};
  if (!fields["judge"].is_null()) grader.judge = read_judge(fields["judge"], file);
  const std::string name = fields.text("grader").value_or("rules");
  if (name != "rules" && name != "reader" && name != "labels")
    fields.reject("grader", fmt("there is no grader \"{}\"", shorten(name, 40)),
                  R"(Use "rules" or "reader". For a model, name a "judge".)");
  grader.by_reader = name == "reader";
  grader.by_labels = name == "labels";
  if (grader.by_labels && (grader.judge || !benchmark.grader.empty()))
    fields.reject("grader", "labels cannot grade this run", "Remove it.");
  if (!benchmark.grader.empty()) {
    if (grader.judge)
      fields.reject("judge", fmt("{} is scored without a judge", benchmark.title), "Remove it.");
    if (grader.by_reader || grader.rules != grade::RuleOptions())
      fields.reject(grader.by_reader             ? "grader"
                    : grader.rules.tolerance > 0 ? "tolerance"
                                                 : "refusal_phrases",
                    fmt("{} is scored in one fixed way", benchmark.title), "Remove it.");
  }
  if (grader.only_doubtful && !grader.judge)
    fields.reject("judge_only_doubtful", "there is no judge to ask", "Name a \"judge\", or remove this.");
  if (fields.text("grader") && grader.judge && !grader.only_doubtful)
    fields.reject("grader", "the judge would grade every reply in its place",
                  "Remove one of the two, or set \"judge_only_doubtful\" to use both.");
  grader.judge_prompt = {fields.text("judge_prompt").value_or(""), read_verdict_words(fields, file)};
  check_judge_prompt(fields, grader, benchmark);
  return grader;
}

void add_grader(Json& object, const Grader& grader) {
  object["judge"] = grader.judge ? model_to_json(*grader.judge) : Json();
  if (grader.only_doubtful) object["judge_only_doubtful"] = true;
  if (grader.by_reader) object["grader"] = "reader";
  if (grader.by_labels) object["grader"] = "labels";
  if (!grader.rules.refusal_phrases.empty()) object["refusal_phrases"] = grader.rules.refusal_phrases;
  if (grader.rules.tolerance > 0) object["tolerance"] = grader.rules.tolerance;
  if (!grader.judge_prompt.text.empty()) object["judge_prompt"] = grader.judge_prompt.text;
  for (const auto& [word, verdict] : grader.judge_prompt.words)
    object["judge_verdicts"][std::string(name_of(verdict))].push_back(word);
}

}  // namespace demur::run
