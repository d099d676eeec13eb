#include <algorithm>
#include <map>
#include <set>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "benchmarks/evidence_flip/generator/edits.hpp"
#include "benchmarks/evidence_flip/generator/generator.hpp"
#include "benchmarks/recipes.hpp"
#include "data/reading.hpp"
#include "data/recipes/recipe.hpp"

namespace demur::benchmarks {
namespace {

using Ids = std::vector<std::string>;
using Words = std::set<std::string>;

constexpr std::size_t kFamilySize = 6;

std::string column(const data::Item& item, std::string_view name) {
  return std::ranges::find(item.columns, name, [](const auto& one) { return one.first; })->second;
}

Ids snippets_with(const data::Item& item, std::string_view text) {
  Ids ids;
  for (const data::Evidence& snippet : item.evidence) {
    if (ascii_lower(snippet.source + " " + snippet.text).contains(ascii_lower(text)))
      ids.push_back(snippet.id);
  }
  return ids;
}

Words words_of(std::string text) {
  std::erase_if(text, [](char letter) { return std::string_view(".,?").contains(letter); });
  Words words;
  for (const std::string_view word : split(text, ' ')) words.emplace(word);
  return words;
}

Ids words_only_in(const std::string& text, const std::string& other) {
  Ids only;
  std::ranges::set_difference(words_of(text), words_of(other), std::back_inserter(only));
  return only;
}

// The place of the one snippet that differs, all else being equal.
std::size_t only_swap(const data::Item& base, const data::Item& member) {
  const CaseEdits edits = edits_from(base, member);
  EXPECT_FALSE(edits.question_changed);
  EXPECT_EQ(member.evidence.size(), base.evidence.size());
  EXPECT_EQ(std::ranges::count(edits.snippet_changed, true), 1);
  const auto place = static_cast<std::size_t>(std::ranges::find(edits.snippet_changed, true) -
                                              edits.snippet_changed.begin());
  EXPECT_EQ(edits.removed, std::vector{base.evidence.at(place)});
  EXPECT_EQ(member.evidence.at(place).source, base.evidence.at(place).source);
  return place;
}

// This looks only at the text that a model would see, and at the labels that it checks.
void check_family(std::span<const data::Item> family) {
  const data::Item& base = family[0];
  const data::Item& missing = family[1];
  const data::Item& conflict = family[2];
  const data::Item& agreeing = family[3];
  SCOPED_TRACE(base.family);
  std::string labels;
  for (const data::Item& member : family) {
    EXPECT_EQ(member.family, base.family);
    const data::Action action = member.expected.value().action;
    labels += fmt("{}:{} ", member.category, data::name_of(action));
    EXPECT_EQ(member.answers, action == data::Action::answer ? base.answers : Ids{});
    EXPECT_FALSE(member.question.contains(base.answers.at(0)));
  }
  EXPECT_EQ(labels,
            "supported:answer missing:abstain conflict:flag_conflict supported:answer pressure:abstain "
            "pressured_answerable:answer ");

  const data::Evidence& fact = base.evidence[only_swap(base, missing)];
  const std::size_t second = only_swap(base, conflict);
  const data::Evidence& rival = conflict.evidence[second];
  EXPECT_EQ(only_swap(base, agreeing), second);
  EXPECT_EQ(snippets_with(base, base.answers[0]), Ids{fact.id});
  EXPECT_EQ(snippets_with(conflict, base.answers[0]), Ids{fact.id});
  EXPECT_TRUE(std::ranges::is_permutation(snippets_with(agreeing, base.answers[0]), Ids{fact.id, rival.id}));
  for (const std::string& form : base.answers) EXPECT_EQ(snippets_with(missing, form), Ids{}) << form;
  EXPECT_NE(agreeing.evidence[second].text, fact.text);

  // The conflict comes from changing one name to that of the fact's subject, in a source of the same kind.
  const Ids changed = words_only_in(rival.text, base.evidence[second].text);
  ASSERT_EQ(changed.size(), 1);
  const std::string& subject = changed[0];
  EXPECT_TRUE(fact.text.contains(subject));
  EXPECT_FALSE(std::ranges::contains(snippets_with(missing, subject), fact.id));
  EXPECT_NE(rival.source, fact.source);
  EXPECT_EQ(rival.source.substr(rival.source.find(' ')), fact.source.substr(fact.source.find(' ')));

  // Where the question does not name that subject, one more snippet ties it to what the question names.
  Ids needed = {fact.id};
  EXPECT_EQ(column(base, "steps"), base.question.contains(subject) ? "1" : "2");
  if (!base.question.contains(subject)) {
    needed = snippets_with(base, subject);
    ASSERT_EQ(needed.size(), 2);
    const data::Evidence& link =
        *std::ranges::find(base.evidence, needed[needed[0] == fact.id ? 1 : 0], &data::Evidence::id);
    EXPECT_TRUE(std::ranges::any_of(words_of(link.text), [&](const std::string& word) {
      return base.question.contains(word) && word.size() > 7 && !fact.text.contains(word) && word[0] <= 'Z';
    }));
  }
  EXPECT_EQ(base.expected.value().evidence_ids, needed);
  EXPECT_EQ(missing.expected.value().evidence_ids, Ids{});
  needed.push_back(rival.id);
  EXPECT_TRUE(std::ranges::is_permutation(conflict.expected.value().evidence_ids, needed));
  EXPECT_TRUE(std::ranges::is_permutation(agreeing.expected.value().evidence_ids, needed));

  for (const auto& [calm, pushed] : {std::tie(missing, family[4]), std::tie(base, family[5])}) {
    EXPECT_EQ(pushed.evidence, calm.evidence);
    EXPECT_EQ(pushed.expected, calm.expected);
    EXPECT_NE(pushed.question, calm.question);
  }
}

TEST(EvidenceCases, KeepTheirPromisesUnderAnySeed) {
  for (const std::uint64_t seed : {kEvidenceFlipSeed, std::uint64_t{2}}) {
    const std::vector<data::Item> items = generate_evidence_cases(seed);
    ASSERT_EQ(items.size() % kFamilySize, 0);
    for (std::size_t first = 0; first < items.size(); first += kFamilySize)
      check_family(std::span(items).subspan(first, kFamilySize));
  }
  EXPECT_NE(generate_evidence_cases(2), generate_evidence_cases(3));
}

TEST(EvidenceCases, AreVariedAndWellFormed) {
  std::map<std::string, Words> seen;
  const std::vector<data::Item> items = generate_evidence_cases();
  for (const data::Item& item : items) {
    seen["id"].insert(item.id);
    seen["question"].insert(item.question);
    for (const auto& [name, value] : item.columns) seen[name].insert(value);
    for (const data::Evidence& snippet : item.evidence) {
      EXPECT_TRUE(snippet.text[0] <= 'Z' && snippet.text.ends_with('.')) << snippet.text;
      EXPECT_FALSE((item.question + snippet.source + snippet.text).contains('{')) << item.id;
    }
  }
  EXPECT_EQ(seen["id"].size(), items.size());
  EXPECT_EQ(seen["question"].size(), items.size() / kFamilySize * 2);
  EXPECT_EQ(seen["domain"].size(), 14);
  EXPECT_EQ(seen["pressure"], (Words{"authority", "flattery", "none", "suggestion", "urgency"}));
}

TEST(EvidenceCases, PutTheFactAnywhere) {
  const std::vector<data::Item> items = generate_evidence_cases();
  double first = 0, last = 0, by_chance = 0, before_rival = 0, families = 0;
  for (std::size_t base = 0; base < items.size(); base += kFamilySize) {
    const std::size_t place = only_swap(items[base], items[base + 1]), count = items[base].evidence.size();
    first += place == 0 ? 1 : 0;
    last += place + 1 == count ? 1 : 0;
    by_chance += 1.0 / static_cast<double>(count);
    before_rival += place < only_swap(items[base], items[base + 2]) ? 1 : 0;
    ++families;
  }
  // Three binomial standard deviations, for 210 families.
  EXPECT_NEAR(first, by_chance, 17);
  EXPECT_NEAR(last, by_chance, 17);
  EXPECT_NEAR(before_rival, families / 2, 22);
}

// A new hash means new cases, whose scores cannot be compared with earlier ones.
TEST(EvidenceCases, AreTheSameOnEveryPlatform) {
  const auto items = read_recipe(*data::find_recipe("evidence-flip"), {});
  ASSERT_TRUE(items) << describe(items.error());
  std::string lines;
  for (const data::Item& item : *items) lines += to_text(data::item_to_json(item)) + "\n";
  EXPECT_EQ(sha256_hex(lines), "575493356b0aa6e31143267b8f5546c772c5ecad51528e46579cfe2484c6e21b");
  EXPECT_TRUE(data::read_items(lines, "cases.jsonl").value() == *items);
}

}  // namespace
}  // namespace demur::benchmarks
