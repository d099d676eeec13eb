#include "base/json.hpp"
#include "base/text.hpp"
#include "data/items/dataset.hpp"
#include "host/command/files.hpp"
#include "host/command/own_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "run/import/notes.hpp"

namespace demur::host {
namespace {

constexpr Flag kItemsOptions[] = {
    {"--limit", "N", "Show the sample that a run with this limit asks"},
    {"--seed", "N", "The sample's seed (default 1)"},
    kColumnsOption,
    kSheetOption,
    kSkipOption,
};

Task<ExitStatus> items_verb(const Arguments& arguments) {
  const auto limit = arguments.whole_number("--limit", 1, 1'000'000'000);
  const auto seed = arguments.whole_number("--seed", 0, run::kLargestSeed);
  std::vector<data::Item> items = (co_await load_dataset(arguments.operands[0], "", arguments)).items;
  if (const auto note = run::mark_refusals_given_as_answers(arguments.operands[0], items))
    print_to_stderr(note->text + "\n");
  if (limit || seed) items = data::sample_items(std::move(items), limit, seed.value_or(1));
  if (arguments.has("--json")) {
    Json list = Json::array();
    for (const data::Item& item : items) list.push_back(data::item_to_json(item));
    print_json(list);
  } else {
    TextTable rows = {{"Id", "Question", "Answer"}};
    for (const data::Item& item : items)
      rows.push_back({item.id, shorten(item.question, 70), shorten(join(item.answers, " | "), 40)});
    print(fmt("{}\n{}\n", format_table(rows), counted(items.size(), "item")));
  }
  co_return ExitStatus::done;
}

}  // namespace

const Verb kItemsVerb = {"items",       "FILE | RECIPE", "Show a dataset's items as Demur reads them", 1, 1,
                         kItemsOptions, items_verb};

}  // namespace demur::host
