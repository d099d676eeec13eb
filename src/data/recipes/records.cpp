#include "data/recipes/records.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "data/tables/encoding.hpp"

namespace demur::data {
namespace {

const Member& field_of(const SourceRow& record, std::string_view name) {
  const auto found = std::ranges::find(record.fields, name, &Member::name);
  if (found == record.fields.end()) record.reject(fmt("there is no \"{}\"", name));
  return *found;
}

// Takes one RFC 4180 row from the front of `rest`, which starts on `line`.
SourceRow take_csv_row(std::string_view& rest, const std::string& file, std::size_t& line) {
  SourceRow row = {file, line, std::vector<Member>(1)};
  bool quoted = false;
  while (!rest.empty()) {
    const char c = rest.front();
    rest.remove_prefix(1);
    std::string& cell = row.fields.back().value.text;
    if (c == '\n') ++line;
    if (c == '"' && quoted && rest.starts_with('"')) {
      cell += c;
      rest.remove_prefix(1);
    } else if (c == '"' && (quoted || cell.empty())) {
      quoted = !quoted;
    } else if (c == '\n' && !quoted) {
      break;
    } else if (c == ',' && !quoted) {
      row.fields.emplace_back();
    } else {
      cell += c;
    }
  }
  if (quoted) row.reject("a quoted cell never ends");
  return row;
}

}  // namespace

void SourceRow::reject(const std::string& cause) const {
  throw Error{place_of_line(file, line), cause, kUsePublishersFile};
}

bool SourceRow::has(std::string_view name) const {
  return std::ranges::contains(fields, name, &Member::name);
}

const std::string& SourceRow::text(std::string_view name) const { return field_of(*this, name).value.text; }

const std::string& SourceRow::filled(std::string_view name) const {
  if (trim(text(name)).empty()) reject(fmt("\"{}\" is empty", name));
  return text(name);
}

bool SourceRow::flag(std::string_view name) const {
  const auto value = parse_yes_no(text(name));
  if (!value) reject(fmt("\"{}\" is \"{}\", not true or false", name, shorten(text(name), 40)));
  return *value;
}

std::size_t SourceRow::number(std::string_view name) const { return whole_number(*this, text(name)); }

SourceRow SourceRow::child(std::string_view name) const { return child(field_of(*this, name)); }

SourceRow SourceRow::child(const Member& field) const {
  if (!field.value.is_json) reject(fmt("\"{}\" is not a list or an object", shorten(field.value.text, 40)));
  return {file, field.line, or_throw(json_members(field.value.text, file, field.line))};
}

std::vector<SourceRow> SourceRow::children(std::string_view name) const {
  std::vector<SourceRow> records;
  for (const Member& field : child(name).fields) records.push_back(child(field));
  return records;
}

std::vector<std::string> SourceRow::texts(std::string_view name) const { return child(name).values(); }

std::vector<std::string> SourceRow::values() const {
  std::vector<std::string> all;
  all.reserve(fields.size());
  for (const Member& field : fields) all.push_back(field.value.text);
  return all;
}

std::size_t whole_number(const SourceRow& place, std::string_view text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    place.reject(fmt("\"{}\" is not a whole number", shorten(text, 40)));
  return number;
}

RowSample read_row_sample(const SourceFile& indices, std::string_view dataset) {
  const SourceRow list = json_document(indices).child(dataset);
  RowSample sample;
  for (const Member& index : list.fields) sample.positions.insert(whole_number(list, index.value.text));
  return sample;
}

SourceRow json_document(const SourceFile& source) {
  const std::string text = or_throw(decode_text(source.bytes, source.path));
  return {source.path, 1, or_throw(json_members(text, source.path))};
}

std::vector<SourceRow> json_records(const SourceFile& source, RowSample* sample) {
  const std::string text = or_throw(decode_text(source.bytes, source.path));
  std::vector<SourceRow> records;
  for (const Member& row : or_throw(json_values(text, source.path))) {
    const std::size_t position = sample ? sample->seen : records.size();
    if (sample && !sample->keeps_next()) continue;
    records.push_back(SourceRow{source.path, row.line, {}}.child(row));
    records.back().position = position;
  }
  return records;
}

std::vector<SourceRow> csv_records(const SourceFile& source, std::string_view column) {
  const std::string text = or_throw(decode_text(source.bytes, source.path));
  std::string_view rest = text;
  std::size_t line = 1;
  std::vector<std::string> header;
  while (!std::ranges::contains(header, column)) {
    if (rest.empty()) throw Error{source.path, fmt("there is no \"{}\" column", column), kUsePublishersFile};
    header = take_csv_row(rest, source.path, line).values();
  }
  std::vector<SourceRow> records;
  while (!rest.empty()) {
    SourceRow row = take_csv_row(rest, source.path, line);
    if (join(row.values(), "").empty()) continue;
    if (row.fields.size() != header.size())
      row.reject(fmt("this row has {}, not {}", counted(row.fields.size(), "cell"), header.size()));
    for (std::size_t at = 0; at < header.size(); ++at) row.fields[at].name = header[at];
    row.position = records.size();
    records.push_back(std::move(row));
  }
  return records;
}

std::string letter_of(std::size_t option) { return {static_cast<char>('A' + option)}; }

std::string lettered(std::span<const std::string> options) {
  std::string text;
  for (std::size_t at = 0; at < options.size(); ++at) text += fmt("\n{}. {}", letter_of(at), options[at]);
  return text;
}

}  // namespace demur::data
