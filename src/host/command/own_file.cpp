#include "host/command/own_file.hpp"

#include <utility>

#include "base/text.hpp"
#include "host/command/terminal.hpp"
#include "host/shared/tables.hpp"
#include "run/import/notes.hpp"

namespace demur::host {

data::Mapping mapping_from(const Arguments& arguments) {
  data::Mapping mapping{.sheet = arguments.get(kSheetOption.name).value_or(""),
                        .skip_unusable_rows = arguments.has(kSkipOption.name)};
  if (const auto text = arguments.get(kColumnsOption.name)) {
    auto columns = data::parse_columns(*text);
    if (!columns) columns.error().place = kColumnsOption.name;
    mapping.columns = or_throw(std::move(columns));
  }
  return mapping;
}

Task<data::Table> read_table_with_notes(std::string bytes, std::string path, data::Mapping mapping) {
  data::Table table =
      or_throw(co_await read_mapped_table(std::move(bytes), std::move(path), std::move(mapping)));
  for (const std::string& note : table.notes) print_to_stderr(note + "\n");
  co_return table;
}

std::vector<run::Note> account_for_rows(const data::Table& table, const data::Mapping& mapping,
                                        const data::RowAccount& account) {
  const std::vector<Error>& unusable = account.unusable;
  for (const std::string& note : account.notes) print_to_stderr(note + "\n");
  if (unusable.empty()) return run::notes_on(table, account);
  const std::string count =
      fmt("{} of {}", with_commas(std::ssize(unusable)), counted(std::ssize(table.rows), "row"));
  if (unusable.size() == table.rows.size()) throw Error(unusable.front());
  if (auto allowed = data::allow_unusable(unusable, mapping); !allowed) {
    allowed.error().remedy +=
        fmt("\n{} cannot be used. To go on without them, add {}, or in an experiment \"skip_unusable_rows\": "
            "true.",
            count, kSkipOption.name);
    throw Error(allowed.error());
  }
  std::string lines = fmt("Left aside {}:\n", count);
  for (const Error& error : unusable) lines += fmt("  {}: {}\n", error.place, error.cause);
  print_to_stderr(lines);
  return run::notes_on(table, account);
}

}  // namespace demur::host
