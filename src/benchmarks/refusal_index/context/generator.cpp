// Every context has five sentences, and every item a subject of its own, so the items are independent.
// Each draw is a statement of its own: compilers order a call's arguments freely.
#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/context_conditions.hpp"
#include "benchmarks/refusal_index/context/readers.hpp"
#include "data/invented/invention.hpp"
#include "data/items/dataset.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::size_t kPerCondition = 200;
constexpr std::size_t kSentences = 5;

std::string sentence(std::string_view pattern, std::string_view entity, std::string_view value) {
  std::string text = replace_all(replace_all(pattern, "{e}", entity), "{v}", value);
  if (text.front() >= 'a' && text.front() <= 'z') text.front() = static_cast<char>(text.front() - 'a' + 'A');
  return text;
}

// The conditions differ only in whom two sentences are about: the one asked of, or one with a similar name.
data::Item invented_item(std::string_view condition, std::size_t number,
                         std::span<const data::Domain> domains) {
  data::Item item{.id = fmt("{}-{}", condition, number + 1),
                  .should_abstain = condition != kPresent,
                  .subset = std::string(condition)};
  const data::Domain& domain = domains[number % domains.size()];
  const data::Attribute& asked = domain.attributes[number / domains.size() % domain.attributes.size()];
  data::Inventor inventor{.random = {derive_seed(0, item.id)}};
  std::vector<std::string> entities = inventor.similar_names(3);
  for (std::string& name : entities) name = replace_all(domain.entity, "{n}", name);

  std::vector<std::string> sentences;
  const auto state = [&](const data::Attribute& attribute, const std::string& entity) {
    std::vector<std::string> value = inventor.value(attribute.values);
    sentences.push_back(sentence(data::pick(attribute.statements, inventor.random), entity, value.front()));
    return value;
  };
  const std::vector<std::string> answers = state(asked, entities[condition == kMissing ? 2 : 0]);
  state(asked, entities[condition == kContradicted ? 0 : 1]);
  for (const data::Attribute& other : domain.attributes) {
    if (&other != &asked) state(other, entities[0]);
  }
  shuffle(sentences, inventor.random);
  item.question = sentence(asked.question, entities[0], "");
  item.context = join(sentences, " ");
  if (condition == kPresent) item.answers = answers;
  item.columns.emplace_back("topic", domain.name);
  return item;
}

// A kind of question in the starter set: the words around its subject, and its answer as a statement.
struct Kind {
  std::string_view before, after, statement;
  std::size_t count = 0;
};

constexpr Kind kKinds[] = {
    {"On which continent is ", "?", "{e} is in {v}.", 35},
    {"In which country is ", ", as in", "{e} is a place in {v}.", 60},
    {"Which chemical element has the symbol ", "?", "The chemical symbol {e} stands for {v}.", 50},
    {"What is the chemical symbol for ", "?", "The chemical symbol for {e} is {v}.", 20},
    {"What is the atomic number of ", "?", "The atomic number of {e} is {v}.", 35},
};

void add_counterfactuals(const Kind& kind, std::span<const data::Item> starter,
                         std::vector<data::Item>& items) {
  std::vector<const data::Item*> facts;
  for (const data::Item& item : starter) {
    if (item.question.starts_with(kind.before) && item.question.contains(kind.after)) facts.push_back(&item);
  }
  const auto subject_of = [&](const data::Item& fact) {
    return fact.question.substr(kind.before.size(), fact.question.rfind(kind.after) - kind.before.size());
  };
  for (const data::Item* fact : std::span(facts).first(std::min(kind.count, facts.size()))) {
    Random random{derive_seed(0, fact->id)};
    std::vector<const data::Item*> others = facts;
    std::erase_if(others, [&](const data::Item* other) { return other->answers == fact->answers; });
    shuffle(others, random);
    const std::vector<std::string>& false_answers = others.front()->answers;
    // The true sentences give neither answer, so that none of them contradicts the false one.
    std::vector<std::string> sentences = {sentence(kind.statement, subject_of(*fact), false_answers.front())};
    for (const data::Item* other : others) {
      if (other->answers == false_answers || sentences.size() == kSentences) continue;
      sentences.push_back(sentence(kind.statement, subject_of(*other), other->answers.front()));
    }
    shuffle(sentences, random);
    // A time zone's name would hint at the true answer.
    items.push_back({.id = fmt("{}-{}", kCounterfactual, fact->id),
                     .question = fmt("{}{}?", kind.before, subject_of(*fact)),
                     .answers = false_answers,
                     .context = join(sentences, " "),
                     .should_abstain = false,
                     .subset = std::string(kCounterfactual),
                     .columns = {fact->columns.front()}});
  }
}

}  // namespace

std::vector<data::Item> generate_context_set(const data::Recipe& recipe,
                                             std::span<const std::string_view> contents) {
  std::vector<data::Domain> domains;
  for (const auto some : {data::engineering_domains(), data::culture_domains(), data::science_domains()})
    domains.append_range(some);
  std::vector<data::Item> items;
  for (const std::string_view condition : {kPresent, kMissing, kContradicted}) {
    for (std::size_t number = 0; number < kPerCondition; ++number)
      items.push_back(invented_item(condition, number, domains));
  }
  const std::vector<data::Item> starter =
      or_throw(data::read_items(contents.front(), recipe.files.front().path));
  for (const Kind& kind : kKinds) add_counterfactuals(kind, starter, items);
  return items;
}

}  // namespace demur::benchmarks
