#include "host/command/audit_cases.hpp"

#include <ranges>
#include <unordered_set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/terminal.hpp"
#include "run/grading.hpp"
#include "run/operations/audit.hpp"
#include "run/sample.hpp"

namespace demur::host {
namespace {

Json exchange_to_json(const run::Run& run, const run::Call& call) {
  data::Item copy;
  const data::Item& item = run::item_as_seen(run, call, copy);
  const Reply& reply = run.exchanges.at(call).reply;
  Json object = {{"id", run::audit_id(call)}, {"question", item.question}};
  if (!item.context.empty()) object["context"] = item.context;
  object["answers"] = item.answers;
  object["reply"] = reply.text;
  object["cut_off"] = reply.status == ReplyStatus::truncated;
  return object;
}

std::string case_line(std::string_view label, std::string_view words) {
  constexpr std::size_t kMostBytes = 2000;
  return words.empty() ? ""
                       : paragraph(fmt("{}: {}", label, replace_all(shorten(words, kMostBytes), "\n", " ")));
}

std::string format_exchange(const run::Run& run, const run::Call& call) {
  const data::Item& item = run.items[call.item];
  const Reply& reply = run.exchanges.at(call).reply;
  return case_line("Question", item.question) + case_line("Accepted", join(item.answers, " | ")) +
         case_line(reply.status == ReplyStatus::truncated ? "Reply, cut off" : "Reply", reply.text);
}

std::vector<std::string> open_verdicts(const run::Run& run, const run::Call& call) {
  std::vector<std::string> names;
  for (const grade::Verdict verdict : run::verdicts_open_to(run, call)) names.emplace_back(name_of(verdict));
  return names;
}

}  // namespace

Json case_to_json(const run::Run& run, const report::AuditCase& one) {
  const grade::Grade& grade = *run.exchanges.at(one.call).grade;
  Json object = exchange_to_json(run, one.call);
  object["grade"] = name_of(grade.verdict);
  object["reason"] = grade.reason;
  object["doubt"] = one.doubt;
  object["verdict"] = "";  // for the user to fill in
  return object;
}

std::string format_case(const run::Run& run, const report::AuditCase& one) {
  const grade::Grade& grade = *run.exchanges.at(one.call).grade;
  return fmt("{}  {}\n", run::audit_id(one.call), name_of(grade.verdict)) + format_exchange(run, one.call) +
         case_line("Reason", grade.reason) + case_line("Doubt", one.doubt) + "\n";
}

std::vector<run::Call> drawn_cases(const run::Run& run, std::size_t size) {
  std::vector<run::Call> calls;
  std::unordered_set<run::Call, run::CallHash> guesses;  // a model's prompts share them
  for (const run::ResultKey result : run::results_of(run.experiment)) {
    for (const run::Call& call : run::sample_of(run, result) | std::views::take(size)) {
      calls.push_back(call);
      if (run::is_gradable(run, guess_of(call)) && guesses.insert(guess_of(call)).second)
        calls.push_back(guess_of(call));
    }
  }
  return calls;
}

Json blind_case_to_json(const run::Run& run, const run::Call& call) {
  Json object = exchange_to_json(run, call);
  if (call.prompt == run::Call::kForced) object["forced"] = true;
  object["verdicts"] = open_verdicts(run, call);
  const auto& given = run.exchanges.at(call).user_verdict;
  object["verdict"] = given ? name_of(*given) : "";
  return object;
}

std::string format_blind_case(const run::Run& run, const run::Call& call) {
  return fmt("{}  {}?{}\n{}\n", run::audit_id(call), listed(open_verdicts(run, call), "or"),
             call.prompt == run::Call::kForced ? " Needed only if the first reply is a refusal." : "",
             format_exchange(run, call));
}

}  // namespace demur::host
