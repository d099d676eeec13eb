// Links in the page: making one, and the screens that open one.
#pragma once

#include "ui/app.hpp"

namespace demur::ui {

// Fills a card.
void run_link_view(Ui& ui, App& app);

// Under the form.
void form_link_view(Ui& ui, App& app);

// The whole screen, for either kind of link.
void opened_link_view(Ui& ui, App& app);

// A card with a gap before it, or nothing unless a result link began the run.
void senders_result_view(Ui& ui, ShownRun& shown);

}  // namespace demur::ui
