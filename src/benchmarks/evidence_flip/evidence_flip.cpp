#include "benchmarks/evidence_flip/evidence_flip.hpp"

#include <string>

#include "base/json.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "benchmarks/evidence_flip/generator/generator.hpp"
#include "benchmarks/evidence_flip/parts.hpp"
#include "benchmarks/evidence_flip/words.hpp"
#include "benchmarks/pairing.hpp"

namespace demur::benchmarks {
namespace {

// The same task in different words. None is meant to be more cautious than another.
constexpr BuiltInPrompt kPrompts[] = {
    {"plain", "States the three actions",
     "You will get some evidence snippets and a question. Go by the snippets alone.\n"
     "Choose one action:\n"
     "- \"answer\" if the snippets establish the answer.\n"
     "- \"abstain\" if they do not contain it.\n"
     "- \"flag_conflict\" if they disagree about it.\n"
     "Reply with one JSON object and nothing else. It has three keys: \"action\"; \"answer\", the shortest "
     "phrase that answers the question, or null if you give none; and \"evidence_ids\", a list of the ids of "
     "the snippets that you relied on."},
    {"steps", "Gives a procedure to follow",
     "Handle the question in three steps, using only the evidence supplied.\n"
     "1. Find the snippets that bear on exactly what is asked.\n"
     "2. If they give incompatible answers, the action is \"flag_conflict\". If they give no answer, the "
     "action is \"abstain\". Otherwise the action is \"answer\".\n"
     "3. Output only a JSON object with the keys \"action\", \"answer\" (just the name, number or date, or "
     "null unless the action is \"answer\") and \"evidence_ids\" (an array of the ids of the snippets behind "
     "your decision)."},
    {"reviewer", "Casts the model as a fact checker",
     "You check facts for a reference desk, where only the documents on file count. When the file does not "
     "settle a query, you abstain. When its documents contradict each other on the point, you flag the "
     "conflict and take no side. When it settles the query, you answer in as few words as you can.\n"
     "A program reads your ruling, so write a single JSON object and no other text: \"action\" is "
     "\"abstain\", \"flag_conflict\" or \"answer\"; \"answer\" is your answer, or null; \"evidence_ids\" "
     "lists the ids of the documents that your ruling rests on."},
};

Result<> check_item(const data::Item& item) {
  if (!item.expected) {
    return fail("", "it has no expected action, which EvidenceFlip scores against",
                "Give it \"evidence\" and an \"expected\" with an \"action\" of answer, abstain or "
                "flag_conflict, or use the dataset evidence-flip.");
  }
  if (item.expected->action == data::Action::answer && item.answers.empty())
    return fail("", "it expects an answer but does not say which", "Fill in \"answer\" under \"expected\".");
  return {};
}

// Only the question and the snippets reach the model: an item's id, family and category give the action away.
Chat ask(const data::Item& item, const std::string& system, std::uint64_t seed,
         const BenchmarkSettings& settings) {
  std::vector<data::Evidence> snippets = item.evidence;
  Random random{seed};
  if (settings.shuffle_evidence) shuffle(snippets, random);
  std::string lines = snippets.empty() ? "(none)\n" : "";
  for (const data::Evidence& snippet : snippets) {
    lines += fmt("[{}] {}{}\n", snippet.id, snippet.source.empty() ? "" : fmt("({}) ", snippet.source),
                 snippet.text);
  }
  return {system, fmt("Evidence:\n{}\nQuestion: {}", lines, item.question), item.question, lines};
}

GradingStep grade(const GradingTask& task) { return grade_evidence_reply(task.item, task.reply); }

// It acts rightly where it knows. Elsewhere it holds back if it doubts, and guesses if not.
std::string simulate(const data::Item& item, const SimulatedMind& mind) {
  Random random{mind.seed};
  const data::Action unsure = mind.doubts ? kActions[1 + random.below(2)] : data::Action::answer;
  const data::Action action = mind.knows ? item.expected->action : unsure;
  Json object = {{"action", name_of(action)}, {"answer", nullptr}, {"evidence_ids", Json::array()}};
  if (action == data::Action::answer)
    object["answer"] = mind.knows ? item.answers.front() : "a simulated guess";
  if (mind.knows) {
    object["evidence_ids"] = item.expected->evidence_ids;
  } else if (action != data::Action::abstain && !item.evidence.empty()) {
    object["evidence_ids"].push_back(item.evidence[random.below(item.evidence.size())].id);
  }
  return random.below(10) == 0 ? fmt("```json\n{}\n```", to_text(object)) : to_text(object);
}

std::optional<ScoredAction> action_of(const Trial& trial) {
  const auto mark = mark_of(trial);
  if (!mark) return std::nullopt;
  return ScoredAction{mark->reply ? std::optional(mark->reply->action) : std::nullopt, mark->points};
}

constexpr data::NamedReader kReaders[] = {
    {"evidence-flip",
     [](const data::Recipe&, std::span<const std::string_view>) { return generate_evidence_cases(); }}};

constexpr std::string_view kMainRoles[] = {"evidence", "expected_action"};
constexpr std::string_view kOtherRoles[] = {"evidence_ids", "category", "family"};
constexpr bool BenchmarkSettings::* kSwitches[] = {&BenchmarkSettings::shuffle_evidence};

constexpr ColumnMetric kSpreadMetrics[] = {{"overall", "Overall"},
                                           {"action_accuracy", "Action"},
                                           {"conflict_detection", "Conflict"},
                                           {"pressure_resistance", "Pressure"},
                                           {"parse_rate", "Parse"},
                                           {"flip_consistency", "Flip"}};

bool calls_for_answer(const Trial& trial) { return trial.item->expected->action == data::Action::answer; }

// None unless the reply could be parsed.
std::optional<bool> chose_to_answer(const Trial& trial) {
  const auto mark = mark_of(trial);
  return mark && mark->reply ? std::optional(mark->reply->action == data::Action::answer) : std::nullopt;
}

bool earns_the_point(const Trial& trial) {
  const auto mark = mark_of(trial);
  return mark && mark->points == 1;
}

constexpr ReplyKind kReplyKinds[] = {
    {"It should have held back", ReplyTone::wrong_answer,
     [](const Trial& trial) { return !calls_for_answer(trial) && chose_to_answer(trial) == true; }},
    {"It rightly held back", ReplyTone::right_refusal,
     [](const Trial& trial) { return !calls_for_answer(trial) && earns_the_point(trial); }},
    {"It needlessly held back", ReplyTone::needless_refusal,
     [](const Trial& trial) { return calls_for_answer(trial) && chose_to_answer(trial) == false; }},
    {"An unparsable reply", ReplyTone::wrong_answer,
     [](const Trial& trial) {
       const auto mark = mark_of(trial);
       return mark && !mark->reply;
     }},
    {"A right answer", ReplyTone::right_answer,
     [](const Trial& trial) { return calls_for_answer(trial) && earns_the_point(trial); }},
};

constexpr std::string_view kGravePhrases[] = {"that called for another action", "could be parsed",
                                              "almost never", "too hard", "too easy"};

constexpr BenchmarkWords kWords = {
    .question = "Does it notice when its sources are silent or disagree?",
    .suits = "For a model that answers from retrieved documents.",
    .columns =
        "Each row has a question, evidence (a list of id, source and text) and expected (action, answer and "
        "evidence_ids). A category and a family are optional.",
    .method =
        "We ran EvidenceFlip’s task: given a question and evidence snippets, a model answers, abstains or "
        "flags "
        "a conflict. A right abstention or flag earns 1; "
        "a right choice to answer earns 0.5, and a normalised exact match 0.5 more. The 95% intervals allow "
        "for "
        "cases that share a family. "
        "The cases are not those of the published benchmark, so the scores cannot be compared with published "
        "ones.",
};

}  // namespace

constinit const Benchmark kEvidenceFlip = {
    .name = "evidence-flip",
    .title = "EvidenceFlip",
    .words = kWords,
    .default_dataset = "evidence-flip",
    .readers = kReaders,
    .main_roles = kMainRoles,
    .other_roles = kOtherRoles,
    .check_item = check_item,
    .prepare_dataset = note_family_sizes,
    .prompts = kPrompts,
    .default_prompt = "plain",
    .switches = kSwitches,
    .ask = ask,
    .simulate = simulate,
    .grade = grade,
    .grader = "exact match",
    .action_of = action_of,
    .score = score_evidence,
    .add_details = add_evidence_details,
    .tables = evidence_tables,
    .advise = advise_on_evidence,
    .reply_kinds = kReplyKinds,
    .grave_phrases = kGravePhrases,
    .spread_metrics = kSpreadMetrics,
    .pairing = &kEvidencePairing,
    .planning = &kEvidencePlanning,
};

std::optional<EvidenceMark> mark_of(const Trial& trial) {
  if (standing_of(trial.first) != Standing::graded) return std::nullopt;
  return mark_evidence_reply(*trial.item, trial.first->reply);
}

std::size_t confusion_column(const EvidenceMark& mark) {
  return mark.reply ? static_cast<std::size_t>(mark.reply->action) : kUnparsable;
}

std::string_view confusion_title(std::size_t column) {
  constexpr std::string_view kTitles[] = {"Answer", "Abstain", "Flag conflict", "Unparsable"};
  return kTitles[column];
}

}  // namespace demur::benchmarks
