// A run in memory: the sum of its records.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "benchmarks/exchange.hpp"
#include "models/local/engine_used.hpp"
#include "models/wire.hpp"
#include "run/experiment/experiment.hpp"
#include "run/experiment/grader.hpp"

namespace demur::run {

// Where a run's items came from.
struct DatasetInfo {
  std::string name;
  std::string sha256;    // of the items as read, so the same data in another format matches
  std::size_t size = 0;  // before sampling
  std::map<std::string, std::string> unpinned_files;  // the SHA-256 seen of each, by path

  bool operator==(const DatasetInfo&) const = default;
};

// One request to a model under test. The numbers index the run's items, models and prompts.
struct Call {
  // In place of a prompt: the second pass, which a model's prompts share.
  static constexpr std::uint32_t kForced = UINT32_MAX;

  std::uint32_t item = 0;
  std::uint32_t model = 0;
  std::uint32_t prompt = 0;
  std::uint32_t repeat = 0;

  bool operator==(const Call&) const = default;
};

inline Call guess_of(const Call& call) { return {call.item, call.model, Call::kForced, call.repeat}; }

struct CallHash {
  std::size_t operator()(const Call& call) const;
};

// What one model or judge has used.
struct Tally {
  std::int64_t requests = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  bool tokens_estimated = false;
  std::int64_t failed_attempts = 0;  // requests that brought no reply; `requests` are those that did

  // The part of all that for which the server named a cost.
  struct Billed {
    std::int64_t tokens_in = 0;
    std::int64_t tokens_out = 0;
    double usd = 0;
  } billed;
};

// A request that brought no reply, with what it may have cost all the same.
struct FailedAttempt {
  std::size_t lane = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  bool tokens_estimated = false;
  std::optional<double> billed_usd;
};

// What one model or judge has used, at one price.
struct Spending {
  Tally tally;
  std::optional<models::Price> price;
};

// What was left aside, or had to be judged, when the run's data was read.
struct Note {
  std::string text;                  // quotes nothing of the data, so that it can go wherever the figures do
  std::vector<std::string> details;  // may quote it
};

// The settings that a model or judge really accepted. Each change adds an entry.
struct SentSettings {
  std::size_t lane = 0;
  std::string json;
  models::Adjustments adjustments;
  models::EngineUsed local;  // for a local model
};

// All that one judge has said under one prompt. Graders that differ only in what they ask of it share this.
struct KeptJudge {
  Grader as_asked;  // with the latest price that it was given
  std::unordered_map<Call, std::vector<Reply>, CallHash> replies;
  std::vector<SentSettings> sent;
};

struct KeptGrader {
  Grader grader;
  std::string version;               // as in Run::rules
  std::optional<std::size_t> judge;  // a position in Run::judges
  std::unordered_map<Call, grade::Grade, CallHash> grades;
};

// What a judge used while it was not the run's own, or before it ceased to be.
struct JudgeUse {
  std::size_t judge = 0;
  std::optional<models::Price> price;  // at the time
  Tally tally;
};

// What a grader's verdicts are for.
enum class Role {
  in_use,   // the figures
  regrade,  // the figures, once it has graded every reply
  sample,   // checking the random sample
};

struct Run {
  Experiment experiment;
  DatasetInfo dataset;
  std::string rules;              // the version of the rules, and of any reader, behind its grades
  std::vector<data::Item> items;  // the sample, in the order of asking
  std::unordered_map<Call, benchmarks::Exchange, CallHash> exchanges;
  std::vector<Tally> tallies;  // by lane, as far as any has replied
  std::vector<SentSettings> sent;
  std::vector<KeptJudge> judges;
  std::vector<KeptGrader> graders;
  std::vector<JudgeUse> other_uses;
  std::optional<std::size_t> regrading;  // these two are positions in `graders`; see Role
  std::optional<std::size_t> checker;
  std::vector<Call> sample;  // first replies that were drawn at random, in the order of drawing
  // Today's rules' verdicts, as far as a report has needed them. They are slow to work out for every report.
  mutable std::unordered_map<Call, grade::Verdict, CallHash> by_rules;
  // With `until`: the rest of the sample, which joins `items` in stages, and whether an interim analysis
  // ended the run.
  std::vector<data::Item> held_back;
  bool reached_margin = false;

  std::vector<Note> notes;
  std::vector<Spending> dropped;  // by models that are no longer in the run

  // Of text in memory.
  std::uint64_t reasoning_bytes = 0;
  std::uint64_t reply_bytes = 0;
};

const benchmarks::Exchange* find_exchange(const Run& run, const Call& call);

// Whether the run holds this reply, and it is one to grade.
bool is_gradable(const Run& run, const Call& call);

// Whether a model has given any reply, as against only failures.
bool has_replied(const Run& run, std::size_t model);

// The latest, or null before the lane's first reply.
const SentSettings* find_sent(const Run& run, std::size_t lane);

// How many items the experiment calls for. A file that was cut short may hold fewer.
std::size_t wanted_items(const Run& run);

// Every trial of a model and prompt, asked or not. They point into `run`, until its items change.
std::vector<benchmarks::Trial> trials_of(const Run& run, std::uint32_t model, std::uint32_t prompt);

// A call's item, with the context that its reply was given from. It may point to `copy`.
const data::Item& item_as_seen(const Run& run, const Call& call, data::Item& copy);

// What the model under test is sent for a call.
Chat chat_for(const Run& run, const Call& call);

}  // namespace demur::run
