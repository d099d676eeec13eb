#pragma once

#include "data/items/item.hpp"
#include "ui/kit/node.hpp"

namespace demur::ui {

// An entry of a list of trials: the question, what it expects and its evidence. The caller adds the replies.
Markup item_markup(const data::Item& item);

}  // namespace demur::ui
