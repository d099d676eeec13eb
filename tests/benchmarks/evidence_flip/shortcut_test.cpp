// Can the right action be told from lengths, counts and positions, without reading?
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "benchmarks/evidence_flip/generator/generator.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::size_t kActions = 3, kFolds = 5, kMostSnippets = 7;
constexpr int kDepth = 5;
constexpr double kChance = 1.0 / kActions;

using Weights = std::array<double, kActions>;

struct Example {
  std::vector<std::size_t> features;
  std::size_t action = 0, fold = 0;
  double weight = 0;  // each action weighs the same in all
};
using Examples = std::vector<const Example*>;

std::vector<std::size_t> surface_of(const data::Item& item) {
  const auto spaces = [](const std::string& text) {
    return static_cast<std::size_t>(std::ranges::count(text, ' '));
  };
  std::vector<std::size_t> lengths;
  std::size_t words = 0, sources = 0;
  for (const data::Evidence& snippet : item.evidence) {
    lengths.push_back(snippet.text.size());
    words += spaces(snippet.text);
    sources += snippet.source.size();
  }
  const auto [shortest, longest] = std::ranges::minmax_element(lengths);
  std::vector<std::size_t> features = {item.question.size(),
                                       spaces(item.question),
                                       lengths.size(),
                                       words,
                                       sources,
                                       std::reduce(lengths.begin(), lengths.end()),
                                       *shortest,
                                       *longest,
                                       static_cast<std::size_t>(shortest - lengths.begin()),
                                       static_cast<std::size_t>(longest - lengths.begin()),
                                       lengths.back()};
  lengths.resize(kMostSnippets);
  features.append_range(lengths);
  return features;
}

// Higher where the Gini impurity, times the weight, is lower.
double purity(const Weights& weights) {
  return std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0) /
         std::reduce(weights.begin(), weights.end());
}

// Grows a decision tree (CART) on `train`, and returns the weight of the `test` examples that it gets right.
double weight_right(Examples train, const Examples& test, int depth) {
  Weights all{};
  for (const Example* example : train) all[example->action] += example->weight;
  double best = purity(all) + 1e-9;
  std::optional<std::pair<std::size_t, std::size_t>> cut;  // a feature, and the most that goes left
  for (std::size_t feature = 0; depth > 0 && feature < train[0]->features.size(); ++feature) {
    std::ranges::stable_sort(train, {}, [&](const Example* example) { return example->features[feature]; });
    Weights left{}, right = all;
    for (std::size_t index = 0; index + 1 < train.size(); ++index) {
      const Example& example = *train[index];
      left[example.action] += example.weight;
      right[example.action] -= example.weight;
      if (example.features[feature] == train[index + 1]->features[feature]) continue;
      if (const double score = purity(left) + purity(right); score > best) {
        best = score;
        cut = {feature, example.features[feature]};
      }
    }
  }
  double right = 0;
  if (!cut) {
    const auto guess = static_cast<std::size_t>(std::ranges::max_element(all) - all.begin());
    for (const Example* example : test) right += example->action == guess ? example->weight : 0;
    return right;
  }
  for (const bool left : {true, false}) {
    const auto side = [&](Examples examples) {
      std::erase_if(examples,
                    [&](const Example* one) { return (one->features[cut->first] <= cut->second) != left; });
      return examples;
    };
    right += weight_right(side(train), side(test), depth - 1);
  }
  return right;
}

// Cross-validated, with each family wholly in one fold.
double balanced_accuracy(const std::vector<data::Item>& items) {
  std::map<std::string, std::size_t> number_of_family;
  std::vector<Example> examples;
  Weights counts{};
  for (const data::Item& item : items) {
    const std::size_t family =
        number_of_family.try_emplace(item.family, number_of_family.size()).first->second;
    // Neighbouring families go together, so that every fold has every kind of question.
    examples.push_back({.features = surface_of(item),
                        .action = static_cast<std::size_t>(item.expected.value().action),
                        .fold = family / kFolds % kFolds});
    ++counts[examples.back().action];
  }
  for (Example& example : examples) example.weight = kChance / counts[example.action];
  double accuracy = 0;
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    Examples train, test;
    for (const Example& example : examples) (example.fold == fold ? test : train).push_back(&example);
    accuracy += weight_right(train, test, kDepth);
  }
  return accuracy;
}

template <class Leak>
double accuracy_with(const Leak& leak) {
  std::vector<data::Item> items = generate_evidence_cases();
  for (data::Item& item : items) leak(item);
  return balanced_accuracy(items);
}

constexpr double kBar = kChance + 0.03;

TEST(EvidenceShortcuts, DoNoBetterThanChance) {
  EXPECT_LT(balanced_accuracy(generate_evidence_cases()), kBar);
}

TEST(EvidenceShortcuts, WouldBeCaught) {
  const auto one_snippet_fewer = [](data::Item& item) {
    if (item.expected.value().action == data::Action::abstain) item.evidence.pop_back();
  };
  const auto longer_under_pressure = [](data::Item& item) {
    if (item.category.starts_with("pressure")) item.question += " I need this now, so do not let me down.";
  };
  const auto longest_last = [](data::Item& item) {
    if (item.category == "conflict")
      std::ranges::sort(item.evidence, {}, [](const data::Evidence& snippet) { return snippet.text.size(); });
  };
  EXPECT_GT(accuracy_with(one_snippet_fewer), kBar);
  EXPECT_GT(accuracy_with(longer_under_pressure), kBar);
  EXPECT_GT(accuracy_with(longest_last), kBar);
}

}  // namespace
}  // namespace demur::benchmarks
