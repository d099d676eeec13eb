// The finding that a run's page and its result link lead with. All of these go inside a card.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "report/takeaway.hpp"
#include "ui/app.hpp"
#include "ui/kit/ui.hpp"

namespace demur::ui {

struct RankingOptions {
  std::optional<std::size_t> chosen;  // set where the rows can be chosen from
  bool in_run_order = false;          // while the figures move, the rows must not
};

// A row for each result, under a caption. It returns the position of the one that was just chosen.
std::optional<std::size_t> ranking_view(Ui& ui, const std::string& id, const report::Takeaway& takeaway,
                                        RankingOptions options = {});

// Of several results: the sentence, their ranking, and then its grounds and warnings. The sentence's node has
// the id `id`. It returns what `ranking_view` does.
std::optional<std::size_t> takeaway_view(Ui& ui, App& app, const std::string& id,
                                         const report::Takeaway& takeaway, bool& differences_open,
                                         std::optional<std::size_t> chosen = {});

// Of one result, under its figure: any caution, the sentence and the rest.
void reading_view(Ui& ui, const std::string& id, const report::ReadingParts& reading);

// The grave ones in view and the rest in one fold, with a gap before them. Nothing where there are none.
void warnings_view(Ui& ui, const std::string& id, std::span<const report::MergedWarning> warnings);

}  // namespace demur::ui
