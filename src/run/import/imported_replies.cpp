#include "run/import/imported_replies.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "data/recipes/dataset_label.hpp"
#include "models/reasoning.hpp"
#include "run/import/own_contexts.hpp"
#include "run/log/records.hpp"
#include "run/operations/operations.hpp"
#include "run/schedule/agenda.hpp"

namespace demur::run {
namespace {

constexpr std::size_t kMostResults = 200;
constexpr std::size_t kMostGapsForEachReply = 20;
constexpr std::string_view kUnnamed = "imported";

// Numbers things in the order in which they first come.
struct Numbering {
  std::map<std::string, std::uint32_t> numbers;

  std::uint32_t of(std::string key) {
    return numbers.try_emplace(std::move(key), numbers.size()).first->second;
  }
};

// A run crosses every model with every prompt. Where the replies do not, each pair is a model of its own.
void cross_models_and_prompts(std::vector<ImportedReply>& replies) {
  std::set<std::string> models, prompts, pairs;
  for (ImportedReply& reply : replies) {
    if (trim(reply.model).empty()) reply.model = kUnnamed;
    if (trim(reply.prompt).empty()) reply.prompt = kUnnamed;
    models.insert(reply.model);
    prompts.insert(reply.prompt);
    pairs.insert(reply.model + '\0' + reply.prompt);
  }
  if (pairs.size() > kMostResults) {
    throw Error{"",
                fmt("the replies are of {} pairs of model and prompt, and a run holds {}", pairs.size(),
                    kMostResults),
                "Check which columns name the model and the prompt."};
  }
  if (pairs.size() == models.size() * prompts.size()) return;
  for (ImportedReply& reply : replies) {
    reply.model = fmt("{} ({})", reply.model, std::exchange(reply.prompt, kUnnamed));
    reply.system.clear();
  }
}

struct Grid {
  Experiment experiment;
  std::vector<data::Item> items;
  std::vector<Call> calls;  // for each reply; `item` is a position in `items`
};

// The most usual count of replies to a question, so that one doubled row does not make all the rest short.
std::uint32_t usual_count(const std::unordered_map<Call, std::uint32_t, CallHash>& counts) {
  std::map<std::uint32_t, std::size_t> times;
  for (const auto& [call, count] : counts) ++times[count];
  return std::max_element(times.rbegin(), times.rend(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

void give_unique_ids(std::vector<data::Item>& items) {
  std::set<std::string> taken;
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::string& id = items[i].id;
    if (id.empty()) id = std::to_string(i + 1);
    while (!taken.insert(id).second) id += fmt("/{}", i + 1);
  }
}

Grid grid_of(std::vector<ImportedReply>& replies) {
  Grid grid;
  Numbering items, models, prompts;
  std::unordered_map<Call, std::uint32_t, CallHash> counts;
  grid.calls.reserve(replies.size());
  for (ImportedReply& reply : replies) {
    Call call{items.of(content_of(reply.item)), models.of(reply.model), prompts.of(reply.prompt)};
    call.repeat = counts[call]++;
    grid.calls.push_back(call);
    if (call.model == grid.experiment.models.size())
      grid.experiment.models.push_back(
          {.provider = std::string(models::kImportedProvider), .model = reply.model});
    if (call.prompt == grid.experiment.prompts.size())
      grid.experiment.prompts.push_back(
          {reply.prompt, reply.system.empty() ? std::string(kUnknownSystem) : reply.system});
    if (call.item == grid.items.size()) {
      grid.items.push_back(std::move(reply.item));
    } else {
      // A column that differs from reply to reply, such as a time, is not about the question.
      std::erase_if(grid.items[call.item].columns,
                    [&](const auto& column) { return !std::ranges::contains(reply.item.columns, column); });
    }
  }
  grid.experiment.repeats = usual_count(counts);
  give_unique_ids(grid.items);
  return grid;
}

// As a reply from a server would be.
Reply tidied(Reply reply) {
  models::move_reasoning_out(reply);
  if (reply.status == ReplyStatus::ok && trim(reply.text).empty()) reply.status = ReplyStatus::empty;
  return reply;
}

// Counts like cases, and keeps the first one's place.
struct Cases {
  std::int64_t count = 0;
  std::string first;

  void add(const std::string& place) {
    if (count++ == 0) first = place;
  }
};

void record_replies(ImportedRun& imported, const Grid& grid, std::vector<ImportedReply>& replies) {
  auto& [run, log, notes] = imported;
  std::map<std::string_view, std::uint32_t> position_of;  // the run has shuffled the items
  for (const data::Item& item : run.items) position_of.emplace(item.id, position_of.size());
  const bool has_second_pass = !benchmark_of(run.experiment).forced_prompt.empty();
  Cases surplus, rival_guesses;
  for (std::size_t i = 0; i < replies.size(); ++i) {
    Call call = grid.calls[i];
    call.item = position_of.at(grid.items[call.item].id);
    if (call.repeat >= run.experiment.repeats) {
      surplus.add(replies[i].place);
      continue;
    }
    record_reply(run, log, call, tidied(std::move(replies[i].reply)));
    if (replies[i].label) record_label(run, log, call, *replies[i].label);
    if (!has_second_pass || !replies[i].forced) continue;
    call.prompt = Call::kForced;
    Reply forced = tidied(std::move(*replies[i].forced));
    if (const benchmarks::Exchange* earlier = find_exchange(run, call); earlier == nullptr) {
      record_reply(run, log, call, std::move(forced));
      if (replies[i].forced_label) record_label(run, log, call, *replies[i].forced_label);
    } else if (earlier->reply.text != forced.text) {
      rival_guesses.add(replies[i].place);
    }
  }
  const auto leave_aside = [&](const Cases& cases, std::string_view what, const std::string& why) {
    if (cases.count == 0) return;
    notes.push_back(fmt("Left aside: {} (the first: {}). {}", counted(cases.count, what),
                        data::dataset_label(cases.first), why));
    record_note(run, log, {notes.back()});
  };
  leave_aside(surplus, "reply",
              fmt("Most questions have {} from each model and prompt, and these came after that many.",
                  counted(run.experiment.repeats, "reply")));
  leave_aside(rival_guesses, "forced reply",
              "A model's prompts share one forced reply to a question, and an earlier row gave it.");
}

// Nothing can ever fill these, so they must not stay pending.
void record_gaps(ImportedRun& imported) {
  auto& [run, log, notes] = imported;
  const Experiment& experiment = run.experiment;
  for (std::uint32_t model = 0; model < experiment.models.size(); ++model) {
    Cases gaps;
    for (std::uint32_t prompt = 0; prompt < experiment.prompts.size(); ++prompt) {
      for (const benchmarks::Trial& trial : trials_of(run, model, prompt)) {
        if (trial.first != nullptr) continue;
        gaps.add(trial.item->question);
        record_reply(run, log,
                     {static_cast<std::uint32_t>(trial.item - run.items.data()), model, prompt, trial.repeat},
                     {.status = ReplyStatus::empty, .error = "The imported file does not have this reply."});
      }
    }
    if (gaps.count == 0) continue;
    notes.push_back(fmt("{} lacks {}, such as to \"{}\". Each counts as empty, and is not scored.",
                        models::label_of(experiment.models[model]), counted(gaps.count, "reply"),
                        shorten(gaps.first, 80)));
  }
}

ImportedRun import_replies(const benchmarks::Benchmark& benchmark, const std::string& source,
                           std::vector<ImportedReply>& replies, const Grader& grader,
                           std::vector<Note> notes) {
  if (replies.empty()) throw Error{"", "it holds no replies that can be used", "Add a row for each reply."};
  cross_models_and_prompts(replies);
  move_contexts_to_replies(replies);
  Grid grid = grid_of(replies);
  Experiment& draft = grid.experiment;
  const double trials = static_cast<double>(grid.items.size()) * draft.repeats *
                        static_cast<double>(draft.models.size() * draft.prompts.size());
  if (trials > static_cast<double>(replies.size()) * kMostGapsForEachReply) {
    throw Error{"", "its models and prompts have almost no questions in common",
                "Check which columns name the model and the prompt, or import each from a file of its own."};
  }
  draft.benchmark = benchmark.name;
  draft.dataset = source;
  const bool has_labels = std::ranges::any_of(
      replies, [](const ImportedReply& reply) { return reply.label || reply.forced_label; });
  if (grader.by_labels && !has_labels)
    throw Error{"", "none of its replies has a label", "Check which column holds the labels."};
  set_grader(draft, has_labels ? Grader{.rules = grader.rules} : grader);
  ImportedRun imported;
  imported.run = or_throw(
      start_run(or_throw(resolve_experiment(draft)), grid.items, imported.log, {.notes = std::move(notes)}));
  record_replies(imported, grid, replies);
  record_gaps(imported);
  const Agenda grading(imported.run, imported.log, Scope::only_grades);
  if (!has_labels) return imported;
  for (const Grader& next : {Grader{.rules = grader.rules, .by_labels = true}, grader})
    or_throw(regrade_run(imported.run, next, "", imported.log));
  adopt_regrade(imported.run, imported.log);
  return imported;
}

}  // namespace

Result<ImportedRun> run_from_replies(const benchmarks::Benchmark& benchmark, const std::string& source,
                                     std::vector<ImportedReply> replies, const Grader& grader,
                                     std::vector<Note> notes) {
  auto imported =
      caught([&] { return import_replies(benchmark, source, replies, grader, std::move(notes)); });
  if (!imported && imported.error().place.empty()) imported.error().place = source;
  return imported;
}

std::vector<ImportedReply> first_replies_of(const Run& run) {
  const Experiment& experiment = run.experiment;
  std::vector<ImportedReply> replies;
  for (std::uint32_t model = 0; model < experiment.models.size(); ++model) {
    for (std::uint32_t prompt = 0; prompt < experiment.prompts.size(); ++prompt) {
      for (const benchmarks::Trial& trial : trials_of(run, model, prompt)) {
        if (trial.first == nullptr) continue;
        replies.push_back({.item = *trial.item,
                           .model = models::label_of(experiment.models[model]),
                           .prompt = experiment.prompts[prompt].name,
                           .system = experiment.prompts[prompt].system,
                           .reply = trial.first->reply,
                           .label = trial.first->label});
      }
    }
  }
  return replies;
}

Result<Experiment> with_second_pass(const Run& run, std::size_t model, models::ModelSpec asked) {
  Experiment experiment = run.experiment;
  models::ModelSpec& spec = experiment.models[model];
  if (!spec.imported)
    return fail(models::label_of(spec), "its replies were not imported",
                "Resume the run to ask what is missing.");
  if (models::is_simulated(asked) || models::is_import_only(asked))
    return fail("", "the second pass needs a real model", "Name the one that gave the first replies.");
  if (!models::is_import_only(spec) && spec.model != asked.model && find_sent(run, model) != nullptr) {
    return fail(models::label_of(spec),
                fmt("\"{}\" has already given some of its forced replies", spec.model),
                "Name that model again, or import the file afresh.");
  }
  asked.name = models::label_of(spec);
  asked.imported = true;
  spec = std::move(asked);
  return resolve_experiment(experiment);
}

}  // namespace demur::run
