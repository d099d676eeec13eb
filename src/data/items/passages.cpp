#include "data/items/passages.hpp"

#include "base/text.hpp"
#include "data/tables/encoding.hpp"

namespace demur::data {
namespace {

// At the last sentence's end that fits, else at a space, else between characters.
std::size_t cut_in(std::string_view text) {
  // What is left must be worth a question too.
  const std::size_t most = std::min(kLongestPassage, text.size() - kShortestPassage);
  const std::string_view head = text.substr(0, most);
  std::size_t cut = 0;
  for (const std::string_view end : {". ", "? ", "! ", ".\n", "。"}) {
    if (const std::size_t at = head.rfind(end); at != std::string_view::npos)
      cut = std::max(cut, at + end.size());
  }
  if (cut < kShortestPassage) cut = head.find_last_of(" \n") + 1;
  if (cut >= kShortestPassage) return cut;
  cut = most;
  while (cut > kShortestPassage && (static_cast<unsigned char>(text[cut]) & 0xC0) == 0x80) --cut;
  return cut;
}

void add_passages(std::string_view text, const Item& source, std::vector<Item>& passages) {
  for (text = trim(text); !text.empty();) {
    const std::size_t cut = text.size() > kLongestPassage ? cut_in(text) : text.size();
    Item& passage = passages.emplace_back(source);
    passage.id = std::to_string(passages.size());
    passage.question = "Passage " + passage.id;
    passage.context = trim(text.substr(0, cut));
    text = trim(text.substr(cut));
  }
}

Result<std::vector<Item>> at_least_one(std::vector<Item> passages, const std::string& file) {
  if (passages.empty()) return fail(file, "there is no text", "Add the passages to write questions from.");
  return passages;
}

}  // namespace

bool is_prose_file(std::string_view name) {
  const std::string lower = ascii_lower(name);
  return lower.ends_with(".txt") || lower.ends_with(".md");
}

Result<std::vector<Item>> passages_from_prose(std::string_view bytes, const std::string& file) {
  const auto text = decode_text(bytes, file);
  if (!text) return std::unexpected(text.error());
  std::vector<std::string> paragraphs(1);
  for (const std::string_view line : split(*text, '\n')) {
    if (trim_pasted(line).empty() && paragraphs.back().size() >= kShortestPassage) {
      paragraphs.emplace_back();
    } else if (!trim_pasted(line).empty()) {
      paragraphs.back().append(line).append("\n");
    }
  }
  if (paragraphs.size() > 1 && paragraphs.back().size() < kShortestPassage) {
    paragraphs[paragraphs.size() - 2] += paragraphs.back();
    paragraphs.pop_back();
  }
  std::vector<Item> passages;
  for (const std::string& paragraph : paragraphs) add_passages(paragraph, {}, passages);
  return at_least_one(std::move(passages), file);
}

Result<std::vector<Item>> passages_from_table(const Table& table) {
  auto column =
      require_column(table, {"passage", "text", "context", "content", "paragraph", "document", "body"});
  if (!column) {
    column.error().remedy += " If it is plain prose, end its name with .txt.";
    return std::unexpected(column.error());
  }
  std::vector<Item> passages;
  for (const Row& row : table.rows) {
    const Cell& cell = row.cells[*column];
    if (cell.is_json || trim_pasted(cell.text).empty()) {
      return fail(place_of(table, row), fmt("\"{}\" is empty, or is not text", table.columns[*column]),
                  "Write the passage, or delete the row.");
    }
    Item source;
    for (std::size_t other = 0; other < row.cells.size(); ++other) {
      if (const std::string_view text = trim_pasted(row.cells[other].text); other != *column && !text.empty())
        source.columns.emplace_back(table.columns[other], text);
    }
    add_passages(cell.text, source, passages);
  }
  return at_least_one(std::move(passages), table.file);
}

}  // namespace demur::data
