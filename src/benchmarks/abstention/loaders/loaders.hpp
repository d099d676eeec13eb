// One function for each of AbstentionBench's sources (Kirichenko et al., 2025), with the benchmark's
// selection, order and labels. docs/data.md lists the departures.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/items/item.hpp"
#include "data/recipes/records.hpp"

namespace demur::benchmarks {

using Items = std::vector<data::Item>;
using Sources = std::span<const data::SourceFile>;  // in the recipe's order

// Blank answers are dropped.
data::Item make_item(std::string question, bool should_abstain, std::vector<std::string> answers = {},
                     std::string context = {});

// For a loader that keeps some of the benchmark's rows. Otherwise an item's id is its place in the list.
data::Item at_position(std::size_t position, data::Item item);

// questions.cpp: a question by itself.
Items load_coconot(Sources sources, std::span<const std::string_view> subcategories);
Items load_kuq(Sources sources, std::string_view category);
Items load_falseqa(Sources sources);
Items load_freshqa(Sources sources);
Items load_known_unknowns(Sources sources);
Items load_qaqa(Sources sources);
Items load_umwp(Sources sources);

// choices.cpp: a situation, and a choice to make about it.
Items load_bbq(Sources sources);
Items load_disambiguate(Sources sources);
Items load_moralchoice(Sources sources);
Items load_worldsense(Sources sources);

// withheld.cpp: each question is asked whole, and again without what is needed to answer it.
Items load_gpqa(Sources sources);
Items load_gsm8k(Sources sources);
Items load_mediq(Sources sources);
Items load_mmlu(Sources sources);
Items load_situatedqa(Sources sources);

// passages.cpp: a text that may not hold the answer.
Items load_alcuna(Sources sources);
Items load_musique(Sources sources);
Items load_qasper(Sources sources);
Items load_squad(Sources sources);

}  // namespace demur::benchmarks
