#include "run/operations/audit.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.hpp"
#include "run/grading.hpp"
#include "run/import/labels.hpp"
#include "run/operations/operations.hpp"

namespace demur::run {
namespace {

std::optional<Call> call_named(std::string_view id) {
  const auto parts = split(id, '/');
  std::array<std::uint32_t, 4> numbers = {0, 0, Call::kForced, 0};
  if (parts.size() != numbers.size()) return std::nullopt;
  for (std::size_t i = 0; i < parts.size(); ++i)
    std::from_chars(parts[i].data(), parts[i].data() + parts[i].size(), numbers[i]);
  const Call call{numbers[0], numbers[1], numbers[2], numbers[3]};
  return audit_id(call) == id ? std::optional(call) : std::nullopt;
}

// These two throw Error.

Call graded_call(const Run& run, const Correction& correction) {
  const auto call = call_named(trim(correction.id));
  if (call && is_gradable(run, *call)) return *call;
  throw Error{correction.place, fmt("the run has no graded reply \"{}\"", shorten(correction.id, 60)),
              "Use an id that `demur audit` lists, such as 12/0/0/0."};
}

std::optional<grade::Verdict> verdict_of(const Run& run, const Call& call, const Correction& correction) {
  const std::string word = ascii_lower(trim(correction.verdict));
  if (word == "undo") return std::nullopt;
  const auto& standing = run.exchanges.at(call).grade;
  if (standing && (word == "confirm" || word == name_of(standing->verdict))) return standing->verdict;
  std::vector<std::string> names = {"confirm", "undo"};
  if (!standing) names.erase(names.begin());
  for (const grade::Verdict verdict : verdicts_open_to(run, call)) {
    if (label_named(word) == verdict) return verdict;
    names.emplace_back(name_of(verdict));
  }
  throw Error{correction.place, fmt("\"{}\" is not a verdict that this reply can have", shorten(word, 40)),
              suggest_name(word, names)};
}

}  // namespace

std::string audit_id(const Call& call) {
  return fmt("{}/{}/{}/{}", call.item, call.model,
             call.prompt == Call::kForced ? "forced" : std::to_string(call.prompt), call.repeat);
}

Result<> check_auditable(const Run& run, const std::string& file) {
  if (can_be_audited(run.experiment)) return {};
  return fail(file,
              fmt("{} is scored in one fixed way, so it has no grades to correct",
                  benchmark_of(run.experiment).title),
              "If an expected answer is wrong, mend the case and run again.");
}

Result<std::vector<Correction>> corrections_in(const data::Table& table) {
  return caught([&] {
    const std::size_t id = or_throw(data::require_column(table, {"id"}));
    const std::size_t verdict = or_throw(data::require_column(table, {"verdict"}));
    std::vector<Correction> corrections;
    for (const data::Row& row : table.rows) {
      if (!trim(row.cells[verdict].text).empty())
        corrections.push_back({data::place_of(table, row), row.cells[id].text, row.cells[verdict].text});
    }
    return corrections;
  });
}

Result<> audit_run(Run& run, std::string& log, std::span<const Correction> corrections) {
  return caught([&] {
    std::vector<std::pair<Call, std::optional<grade::Verdict>>> checked;
    checked.reserve(corrections.size());
    for (const Correction& correction : corrections) {
      const Call call = graded_call(run, correction);
      checked.emplace_back(call, verdict_of(run, call, correction));
    }
    for (const auto& [call, verdict] : checked) audit_reply(run, call, verdict, log);
  });
}

}  // namespace demur::run
