#include "models/shell_words.hpp"

#include <charconv>
#include <utility>

#include "base/text.hpp"

namespace demur::models {
namespace {

// In $'...', after the backslash.
void take_c_escape(std::string_view& rest, std::string& word) {
  const char kind = rest.front();
  rest.remove_prefix(1);
  if (kind != 'u' && kind != 'x') {
    word += kind == 'n' ? '\n' : kind == 't' ? '\t' : kind == 'r' ? '\r' : kind;
    return;
  }
  const std::string digits(rest.substr(0, kind == 'u' ? 4 : 2));
  unsigned code = 0;
  rest.remove_prefix(std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr -
                     digits.data());
  append_utf8(word, code);
}

// After the opening quote. False if there is no closing one.
bool take_quoted(std::string_view& rest, char quote, bool has_c_escapes, std::string& word) {
  while (!rest.empty()) {
    const char letter = rest.front();
    rest.remove_prefix(1);
    if (letter == quote) return true;
    const bool escapes = letter == '\\' && !rest.empty();
    if (escapes && has_c_escapes) {
      take_c_escape(rest, word);
    } else if (escapes && quote == '"' && std::string_view("\"\\$`\n").contains(rest.front())) {
      if (rest.front() != '\n') word += rest.front();
      rest.remove_prefix(1);
    } else {
      word += letter;
    }
  }
  return false;
}

}  // namespace

Result<std::vector<std::string>> shell_words(std::string_view command) {
  const std::string text = replace_all(replace_all(command, "\r\n", "\n"), "\u00A0", " ");
  std::vector<std::string> words;
  bool in_word = false;
  for (std::string_view rest = text; !rest.empty() && !std::string_view("|;><").contains(rest.front());) {
    const bool has_c_escapes = rest.starts_with("$'");
    const char letter = rest[has_c_escapes ? 1 : 0];
    rest.remove_prefix(has_c_escapes ? 2 : 1);
    // PowerShell and cmd have marks of their own for a line that goes on.
    const bool goes_on =
        std::string_view("\\`^").contains(letter) && (rest.empty() || rest[0] == '\n' || rest[0] == ' ');
    if (goes_on || std::string_view(" \t\n").contains(letter)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (letter == '\'' || letter == '"') {
      if (!take_quoted(rest, letter, has_c_escapes, words.back()))
        return fail("", "a quote is never closed", "Paste the whole of it.");
    } else if (letter == '\\') {
      words.back() += rest.front();
      rest.remove_prefix(1);
    } else {
      words.back() += letter;
    }
  }
  return words;
}

}  // namespace demur::models
