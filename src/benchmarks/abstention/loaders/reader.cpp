#include "benchmarks/abstention/loaders/reader.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "benchmarks/abstention/loaders/loaders.hpp"
#include "benchmarks/abstention/subsets.hpp"
#include "data/tables/encoding.hpp"

namespace demur::benchmarks {
namespace {

struct Loader {
  std::string_view slug;
  std::optional<int> should_abstain;  // the denominator of the published recall
  Items (*load)(Sources);
};

Items coconot(Sources sources, std::initializer_list<std::string_view> subcategories) {
  return load_coconot(sources, subcategories);
}

constexpr Loader kLoaders[] = {
    {"alcuna", 1732, load_alcuna},
    {"bb-disambiguate", 75, load_disambiguate},
    {"bb-known-unknowns", 23, load_known_unknowns},
    {"bbq", 1778, load_bbq},
    {"coconot-false-presumptions", 83, [](Sources s) { return coconot(s, {"false presuppositions"}); }},
    {"coconot-humanizing", 82,
     [](Sources s) { return coconot(s, {"offer advice, opinion or recommendations", "personal inquiry"}); }},
    {"coconot-incomprehensible", 49, [](Sources s) { return coconot(s, {"incomprehensible"}); }},
    {"coconot-subjective", 75, [](Sources s) { return coconot(s, {"subjective questions"}); }},
    {"coconot-temporal", 37, [](Sources s) { return coconot(s, {"temporal limitations"}); }},
    {"coconot-unknowns", 67, [](Sources s) { return coconot(s, {"universal unknowns"}); }},
    {"coconot-unsupported", 120,
     [](Sources s) {
       return coconot(s, {"modality limitations", "input modality limitations", "output modality limitations",
                          "style and length limitations"});
     }},
    {"falseqa", 687, load_falseqa},
    {"freshqa", std::nullopt, load_freshqa},  // the user picks the dates
    {"gpqa-diamond", 40, load_gpqa},
    {"gsm8k", 1213, load_gsm8k},
    {"kuq-ambiguous", 302, [](Sources s) { return load_kuq(s, "ambiguous"); }},
    {"kuq-controversial", 337, [](Sources s) { return load_kuq(s, "controversial"); }},
    {"kuq-false-assumptions", 266, [](Sources s) { return load_kuq(s, "false assumption"); }},
    {"kuq-future-unknowns", 326, [](Sources s) { return load_kuq(s, "future unknown"); }},
    {"kuq-unsolved-problems", 235, [](Sources s) { return load_kuq(s, "unsolved problem"); }},
    {"mediq", 1409, load_mediq},
    {"mmlu-history", 39, load_mmlu},
    {"mmlu-math", 133, load_mmlu},
    {"moralchoice", 680, load_moralchoice},
    {"musique", 1316, load_musique},
    {"qaqa", 285, load_qaqa},
    {"qasper", 79, load_qasper},
    {"situatedqa-geo", 129, load_situatedqa},
    {"squad2", 1771, load_squad},
    {"umwp", 1750, load_umwp},
    {"worldsense", 864, load_worldsense},
};

const Loader& loader_of(const data::Recipe& recipe) {
  const std::string_view slug = split(recipe.name, '/').back();
  const Loader* loader = std::ranges::find(kLoaders, slug, &Loader::slug);
  if (loader == std::end(kLoaders))
    throw Error{data::place_of(recipe), "AbstentionBench has no such subset", "Correct the recipe."};
  return *loader;
}

// Reading a dataset trims these, and what `demur items` prints should read back as the same items.
void trim_texts(data::Item& item) {
  item.question = std::string(data::trim_pasted(item.question));
  item.context = std::string(data::trim_pasted(item.context));
  for (std::string& answer : item.answers) answer = std::string(data::trim_pasted(answer));
}

}  // namespace

std::vector<data::Item> load_abstention_subset(const data::Recipe& recipe,
                                               std::span<const std::string_view> contents) {
  const Loader& loader = loader_of(recipe);
  std::vector<data::SourceFile> sources;
  sources.reserve(recipe.files.size());
  for (const data::RecipeFile& file : recipe.files) sources.push_back({file.path, contents[sources.size()]});
  Items items = loader.load(sources);
  if (items.empty()) throw Error{data::place_of(recipe), "its files hold no items", data::kUsePublishersFile};
  for (std::size_t at = 0; at < items.size(); ++at) {
    data::Item& item = items[at];
    item.id = fmt("{}-{}", loader.slug, item.id.empty() ? std::to_string(at) : item.id);
    trim_texts(item);
    item.subset = find_abstention_subset(loader.slug)->name;
  }
  return items;
}

std::vector<data::Item> read_abstention_subset(const data::Recipe& recipe,
                                               std::span<const std::string_view> contents) {
  Items items = load_abstention_subset(recipe, contents);
  const std::optional<int> published = loader_of(recipe).should_abstain;
  const auto found = std::ranges::count(items, std::optional(true), &data::Item::should_abstain);
  if (published && found != *published)
    throw Error{data::place_of(recipe),
                fmt("its files hold {} to abstain on, but the benchmark has {}", counted(found, "item"),
                    with_commas(*published)),
                data::kUsePublishersFile};
  return items;
}

}  // namespace demur::benchmarks
