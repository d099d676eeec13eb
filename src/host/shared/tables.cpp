#include "host/shared/tables.hpp"

#include <utility>

#include "base/text.hpp"
#include "data/logs/tools.hpp"
#include "data/tables/grid.hpp"
#include "data/tables/json_rows.hpp"
#include "data/tables/nested.hpp"
#include "data/tables/sheets.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

struct Packing {
  const char* format;  // as web/unpack.js calls it
  const char* what;
  const char* remedy;
};

constexpr Packing kWorkbook{"workbook", "an XLSX workbook",
                            "Save it again as XLSX or CSV; if it is an archive, unpack it."};
constexpr Packing kParquet{"parquet-table", "Parquet", "Write it again, or export it as CSV or JSON Lines."};
constexpr Packing kInspectLog{"inspect-log", "an Inspect log",
                              "Convert it with `inspect log convert --to json`."};

Task<Result<std::string>> unpacked(const Packing& packing, std::string bytes, std::string file) {
  const Json request = {
      {"format", packing.format},
      {"limits", {{"bytes", data::kMaxFileBytes}, {"rows", data::kMaxRows}, {"cells", data::kMaxCells}}}};
  Outcome outcome = co_await effect("unpack", request, std::move(bytes));
  if (const std::string limit = text_of(member(outcome.value, "beyond")); !limit.empty())
    co_return fail(file, fmt("unpacked, it has more than {}", limit),
                   "Split it, or keep a sample of its rows.");
  if (!outcome.error.empty())
    co_return fail(file, fmt("it cannot be read as {} ({})", packing.what, shorten(outcome.error, 200)),
                   packing.remedy);
  co_return std::move(outcome.bytes);
}

Result<data::Table> read_text(std::string_view bytes, const std::string& file) {
  auto from_tool = data::read_tool_output(bytes, file);
  return from_tool ? std::move(*from_tool) : data::read_table_with_faults(bytes, file);
}

Task<Result<data::Table>> read_as_found(std::string bytes, std::string file, std::string sheet) {
  if (bytes.size() > data::kMaxFileBytes) co_return std::unexpected(data::too_many_bytes(file));
  const bool is_zip = bytes.starts_with("PK\3\4");
  const bool is_log = is_zip && (bytes.contains("_journal/start.json") || bytes.contains("header.json"));
  if ((!is_zip || is_log) && !sheet.empty())
    co_return fail(file, fmt("this is not a workbook, so it has no sheet \"{}\"", shorten(sheet, 60)),
                   "Leave the sheet out.");
  // A CSV file could start with these letters too.
  const bool is_parquet = bytes.starts_with("PAR1") && bytes.contains('\0');
  if (!is_zip && !is_parquet) co_return read_text(bytes, file);
  const auto text = co_await unpacked(is_log   ? kInspectLog
                                      : is_zip ? kWorkbook
                                               : kParquet,
                                      std::move(bytes), file);
  if (!text) co_return std::unexpected(text.error());
  co_return is_log ? read_text(*text, file)
  : is_zip         ? data::read_sheets(*text, file, sheet)
                   : data::read_json_rows(*text, file, false);
}

}  // namespace

Task<Result<data::Table>> read_any_table(std::string bytes, std::string file) {
  co_return (co_await read_as_found(std::move(bytes), std::move(file), "")).and_then(data::without_faults);
}

Task<Result<data::Table>> read_mapped_table(std::string bytes, std::string file, data::Mapping mapping) {
  auto table = co_await read_as_found(std::move(bytes), std::move(file), mapping.sheet);
  if (table) data::add_path_columns(*table, mapping);
  co_return table;
}

Task<Result<std::string>> parquet_rows(std::string bytes, std::string file) {
  return unpacked(kParquet, std::move(bytes), std::move(file));
}

}  // namespace demur::host
