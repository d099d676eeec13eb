#include "report/compare/shared_items.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "benchmarks/pairing.hpp"

namespace demur::report {
namespace {

void add_part(std::string& key, std::string_view part) {
  const std::string plain = replace_all(trim(part), "\r\n", "\n");
  key += std::to_string(plain.size()) + ':' + plain;
}

void add_set(std::string& key, std::vector<std::string> parts) {
  std::ranges::sort(parts);
  for (const std::string& part : parts) add_part(key, part);
  key += ';';
}

struct Content {
  std::string asked;  // a hash, since a context can be long
  std::string whole;
  std::string bare;  // the question and what is expected, without the context
};

std::vector<Content> contents_of(const run::Run& run) {
  std::vector<Content> contents;
  contents.reserve(run.items.size());
  for (const data::Item& item : run.items) {
    std::string asked, expected;
    add_part(asked, item.question);
    add_part(asked, item.context);
    for (const data::Evidence& snippet : item.evidence)
      for (const std::string* part : {&snippet.id, &snippet.source, &snippet.text}) add_part(asked, *part);
    add_set(expected, item.answers);
    if (item.should_abstain) expected += *item.should_abstain ? "abstain;" : "answer;";
    if (item.expected) {
      expected += name_of(item.expected->action);
      add_set(expected, item.expected->evidence_ids);
    }
    asked = sha256_hex(asked);
    contents.push_back({asked, asked + expected, expected});
    add_part(contents.back().bare, item.question);
  }
  return contents;
}

constexpr std::uint32_t kNone = UINT32_MAX;

// Gives each key of `before` that has no partner yet the first free item with that key.
void match(std::vector<std::uint32_t>& partners, std::size_t after_count,
           const std::function<std::string(std::uint32_t)>& before_key,
           const std::function<std::string(std::uint32_t)>& after_key) {
  std::vector<bool> taken(after_count);
  for (const std::uint32_t partner : partners)
    if (partner != kNone) taken[partner] = true;
  std::map<std::string, std::vector<std::uint32_t>> free;
  for (auto item = static_cast<std::uint32_t>(after_count); item-- > 0;)
    if (!taken[item]) free[after_key(item)].push_back(item);
  for (std::uint32_t item = 0; item < partners.size(); ++item) {
    if (partners[item] != kNone) continue;
    const auto found = free.find(before_key(item));
    if (found == free.end() || found->second.empty()) continue;
    partners[item] = found->second.back();
    found->second.pop_back();
  }
}

// Where a run asks one question in several contexts, it cannot be told which of them is meant.
void match_by_question(std::vector<std::uint32_t>& partners, std::span<const Content> ours,
                       std::span<const Content> theirs) {
  std::map<std::string_view, std::array<std::vector<std::uint32_t>, 2>> by_question;
  for (std::uint32_t at = 0; at < ours.size(); ++at) by_question[ours[at].bare][0].push_back(at);
  for (std::uint32_t at = 0; at < theirs.size(); ++at) by_question[theirs[at].bare][1].push_back(at);
  for (const auto& [question, sides] : by_question)
    if (sides[0].size() == 1 && sides[1].size() == 1) partners[sides[0].front()] = sides[1].front();
}

}  // namespace

SharedItems shared_items(const run::Run& before, const run::Run& after, bool cluster_by_family) {
  const std::vector<Content> ours = contents_of(before);
  std::vector<std::uint32_t> partners(ours.size(), kNone);
  SharedItems shared;
  if (&before == &after) {
    std::iota(partners.begin(), partners.end(), 0U);
  } else {
    const std::vector<Content> theirs = contents_of(after);
    // Among copies of one item, the id tells which is which.
    match(
        partners, theirs.size(), [&](std::uint32_t i) { return ours[i].whole + before.items[i].id; },
        [&](std::uint32_t i) { return theirs[i].whole + after.items[i].id; });
    match(
        partners, theirs.size(), [&](std::uint32_t i) { return ours[i].whole; },
        [&](std::uint32_t i) { return theirs[i].whole; });
    if (benchmark_of(before.experiment).pairing->by_question) match_by_question(partners, ours, theirs);
    std::vector<std::uint32_t> loosely = partners;
    match(
        loosely, theirs.size(), [&](std::uint32_t i) { return ours[i].asked; },
        [&](std::uint32_t i) { return theirs[i].asked; });
    shared.relabelled =
        static_cast<std::size_t>(std::ranges::count(partners, kNone) - std::ranges::count(loosely, kNone));
  }
  std::map<std::string, std::uint32_t> clusters;
  for (std::uint32_t i = 0; i < partners.size(); ++i) {
    if (partners[i] == kNone) continue;
    const data::Item& item = before.items[i];
    const std::string name =
        cluster_by_family && !item.family.empty() ? "family " + item.family : ours[i].whole + item.subset;
    const auto next = static_cast<std::uint32_t>(clusters.size());
    shared.items.push_back({i, partners[i], clusters.emplace(name, next).first->second});
  }
  shared.clusters = clusters.size();
  return shared;
}

}  // namespace demur::report
