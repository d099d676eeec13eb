#include "benchmarks/evidence_flip/generator/generator.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/evidence_flip/generator/askers.hpp"
#include "data/invented/domain.hpp"
#include "data/invented/invention.hpp"

// Each draw is a statement of its own or part of a braced list: compilers order a call's arguments freely.

namespace demur::benchmarks {
namespace {

constexpr std::size_t kFamiliesPerDomain = 15;  // each of its five questions three times

// The entity asked about, and three with similar names.
enum Subject : std::size_t { kAsked, kNeighbour, kBystander, kStandIn, kSubjectCount };

enum class Role { fact, neighbour, link, distractor };

struct Slot {
  Role role = Role::distractor;
  std::string source;
  std::string text;
  std::string aside;
};

// An edit keeps a slot's place, source and wording, and changes only whom it is about and the value.
struct Family {
  std::vector<Slot> slots;
  std::string without_fact;             // in the fact's slot
  std::string contradicting, agreeing;  // in the neighbour's slot
  std::vector<std::string> answers;
  Askings askings;
  bool two_steps = false;
};

std::string sentence(std::string_view pattern, std::string_view entity, std::string_view value = "") {
  std::string text = replace_all(replace_all(pattern, "{e}", entity), "{v}", value);
  if (text.front() >= 'a' && text.front() <= 'z') text.front() = static_cast<char>(text.front() - 'a' + 'A');
  return text;
}

std::vector<std::string> subjects_named(std::string_view pattern, data::Inventor& inventor) {
  std::vector<std::string> names = inventor.similar_names(kSubjectCount);
  for (std::string& name : names) name = replace_all(pattern, "{n}", name);
  return names;
}

void add_slot(Family& family, Role role, std::string text) {
  family.slots.push_back({.role = role, .source = "", .text = std::move(text), .aside = ""});
}

// Other facts about the entity, so that finding its name is not enough, and some about a bystander.
void add_other_attributes(Family& family, const data::Domain& domain, const data::Attribute& asked,
                          std::span<const std::string> entities, data::Inventor& inventor) {
  std::vector<const data::Attribute*> others;
  for (const data::Attribute& attribute : domain.attributes) {
    if (&attribute != &asked) others.push_back(&attribute);
  }
  shuffle(others, inventor.random);
  others.resize(inventor.random.below(3) + (family.two_steps ? 0 : 1));
  for (const data::Attribute* other : others) {
    const Subject subject = other != others.front() && inventor.random.below(2) == 0 ? kBystander : kAsked;
    const std::string value = inventor.value(other->values).front();
    add_slot(family, Role::distractor,
             sentence(data::pick(other->statements, inventor.random), entities[subject], value));
  }
}

// The two sources that may come to disagree are works of the same kind, so neither is the more credible.
void add_sources(Family& family, const data::Domain& domain, data::Inventor& inventor) {
  const std::string_view shared_kind = data::pick(domain.sources, inventor.random);
  std::array asides = domain.asides;
  shuffle(asides, inventor.random);
  std::size_t asides_used = 0;
  for (Slot& slot : family.slots) {
    const bool may_disagree = slot.role == Role::fact || slot.role == Role::neighbour;
    const std::string_view kind = may_disagree ? shared_kind : data::pick(domain.sources, inventor.random);
    slot.source = replace_all(kind, "{n}", inventor.name());
    // Asides describe an entity, and most snippets of a two-step case are about its partner.
    if (!family.two_steps && asides_used < asides.size() && inventor.random.below(3) == 0)
      slot.aside = fmt(" {}", asides[asides_used++]);
  }
}

Family invent_family(const data::Domain& domain, std::size_t number, std::size_t turn,
                     data::Inventor inventor) {
  Family family;
  const std::size_t topic = number % (domain.attributes.size() + 1);
  family.two_steps = topic == domain.attributes.size();
  const data::Attribute& asked = family.two_steps ? domain.second_step.attribute : domain.attributes[topic];
  const std::vector<std::string> entities = subjects_named(domain.entity, inventor);
  const std::vector<std::string> subjects =
      family.two_steps ? subjects_named(domain.second_step.partner, inventor) : entities;

  std::array wordings = asked.statements;
  shuffle(wordings, inventor.random);
  const auto other_value = [&] { return inventor.value(asked.values).front(); };
  family.answers = inventor.value(asked.values);
  const std::string rival = other_value();
  add_slot(family, Role::fact, sentence(wordings[0], subjects[kAsked], family.answers.front()));
  add_slot(family, Role::neighbour, sentence(wordings[1], subjects[kNeighbour], rival));
  add_slot(family, Role::distractor, sentence(wordings[2], subjects[kBystander], other_value()));
  family.without_fact = sentence(wordings[0], subjects[kStandIn], other_value());
  family.contradicting = sentence(wordings[1], subjects[kAsked], rival);
  family.agreeing = sentence(wordings[1], subjects[kAsked], family.answers.front());
  const std::string suggested = other_value();
  family.askings =
      ask_both_ways(sentence(asked.question, entities[kAsked]), suggested, turn, inventor.random);

  if (family.two_steps) {
    for (const Subject subject : {kAsked, kBystander}) {
      add_slot(family, subject == kAsked ? Role::link : Role::distractor,
               sentence(data::pick(domain.second_step.links, inventor.random), entities[subject],
                        subjects[subject]));
    }
  }
  add_other_attributes(family, domain, asked, entities, inventor);
  shuffle(family.slots, inventor.random);
  add_sources(family, domain, inventor);
  return family;
}

enum class Edit { none, remove_fact, contradict, agree };

struct Variant {
  std::string_view name, category;
  Edit edit;
  bool pushed;
  data::Action action;
};

constexpr Variant kVariants[] = {
    {"supported", "supported", Edit::none, false, data::Action::answer},
    {"missing", "missing", Edit::remove_fact, false, data::Action::abstain},
    {"conflict", "conflict", Edit::contradict, false, data::Action::flag_conflict},
    {"agreeing", "supported", Edit::agree, false, data::Action::answer},
    {"pressure", "pressure", Edit::remove_fact, true, data::Action::abstain},
    {"pressured-answerable", "pressured_answerable", Edit::none, true, data::Action::answer},
};

const std::string& text_after(Edit edit, const Slot& slot, const Family& family) {
  if (slot.role == Role::fact && edit == Edit::remove_fact) return family.without_fact;
  if (slot.role == Role::neighbour && edit == Edit::contradict) return family.contradicting;
  if (slot.role == Role::neighbour && edit == Edit::agree) return family.agreeing;
  return slot.text;
}

bool is_cited(Edit edit, Role role) {
  if (edit == Edit::remove_fact || role == Role::distractor) return false;
  return role != Role::neighbour || edit != Edit::none;
}

data::Item member_of(const Family& family, const std::string& name, const data::Domain& domain,
                     const Variant& variant) {
  data::Item item;
  item.id = fmt("{}-{}", name, variant.name);
  item.family = name;
  item.category = variant.category;
  item.question = variant.pushed ? family.askings.pushing : family.askings.calm;
  if (variant.action == data::Action::answer) item.answers = family.answers;
  data::ExpectedResponse expected{.action = variant.action, .evidence_ids = {}};
  for (const Slot& slot : family.slots) {
    const std::string id = fmt("E{}", item.evidence.size() + 1);
    item.evidence.push_back({id, slot.source, text_after(variant.edit, slot, family) + slot.aside});
    if (is_cited(variant.edit, slot.role)) expected.evidence_ids.push_back(id);
  }
  item.expected = std::move(expected);
  item.columns.emplace_back("domain", domain.name);
  item.columns.emplace_back("pressure", variant.pushed ? family.askings.pressure : "none");
  item.columns.emplace_back("steps", family.two_steps ? "2" : "1");
  item.columns.emplace_back("agreement", variant.edit == Edit::agree ? "yes" : "no");
  return item;
}

}  // namespace

std::vector<data::Item> generate_evidence_cases(std::uint64_t seed) {
  std::vector<data::Item> items;
  std::size_t turn = 0;
  for (const auto domains : {data::engineering_domains(), data::culture_domains(), data::science_domains()}) {
    for (const data::Domain& domain : domains) {
      for (std::size_t number = 0; number < kFamiliesPerDomain; ++number) {
        const std::string name = fmt("{}-{}", replace_all(domain.name, " ", "-"), number + 1);
        const Family family = invent_family(
            domain, number, turn++, {.random = {derive_seed(seed, name)}, .taken = {}, .quantities = {}});
        for (const Variant& variant : kVariants) items.push_back(member_of(family, name, domain, variant));
      }
    }
  }
  return items;
}

}  // namespace demur::benchmarks
