#include "report/exports/escape.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace demur::report {
namespace {

using Swap = std::pair<char32_t, std::string_view>;

std::string swapped(std::string_view text, std::initializer_list<Swap> swaps) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t letter = next_code_point(text, at);
    const bool is_control = (letter < ' ' && letter != '\n' && letter != '\t' && letter != '\r') ||
                            letter == 0xFFFE || letter == 0xFFFF;
    if (const Swap* swap = std::ranges::find(swaps, letter, &Swap::first); swap != swaps.end())
      result += swap->second;
    else
      append_utf8(result, is_control ? U'\uFFFD' : letter);
  }
  return result;
}

}  // namespace

std::string csv_text(std::string_view text) {
  std::string cell = swapped(text, {{'"', "\"\""}});
  const std::string_view start = trim(cell);
  const bool could_run =
      cell.starts_with('\t') || cell.starts_with('\r') ||
      std::ranges::any_of(std::initializer_list<std::string_view>{"=", "+", "-", "@", "＝", "＋", "－", "＠"},
                          [&](std::string_view sign) { return start.starts_with(sign); });
  if (could_run) cell.insert(0, 1, '\'');
  return could_run || cell.find_first_of("\",;\t\r\n") != std::string::npos ? fmt("\"{}\"", cell) : cell;
}

std::string xml_text(std::string_view text) {
  return swapped(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}});
}

std::string markdown_text(std::string_view text) {
  return swapped(text, {{'\n', " "},
                        {'\r', " "},
                        {'&', "&amp;"},
                        {'<', "&lt;"},
                        {'>', "&gt;"},
                        {'\\', "\\\\"},
                        {'`', "\\`"},
                        {'*', "\\*"},
                        {'_', "\\_"},
                        {'[', "\\["},
                        {']', "\\]"},
                        {'|', "\\|"},
                        {'~', "\\~"},
                        {'#', "\\#"},
                        {'$', "\\$"}});
}

std::string latex_text(std::string_view text) {
  return swapped(text, {{'\n', " "},
                        {'\r', " "},
                        {'\\', "\\textbackslash{}"},
                        {'{', "\\{"},
                        {'}', "\\}"},
                        {'$', "\\$"},
                        {'&', "\\&"},
                        {'#', "\\#"},
                        {'%', "\\%"},
                        {'_', "\\_"},
                        {'^', "\\textasciicircum{}"},
                        {'~', "\\textasciitilde{}"},
                        {'<', "\\textless{}"},
                        {'>', "\\textgreater{}"},
                        {'|', "\\textbar{}"},
                        {'[', "{[}"},
                        {'*', "{*}"},
                        {U'·', "$\\cdot$"},
                        {U'×', "$\\times$"},
                        {U'ρ', "$\\rho$"},
                        {U'η', "$\\eta$"},
                        {U'²', "$^2$"},
                        {U'χ', "$\\chi$"},
                        {U'−', "$-$"},
                        {U'→', "$\\to$"},
                        {U'≤', "$\\le$"},
                        {U'≥', "$\\ge$"},
                        {U'±', "$\\pm$"}});
}

std::string file_stem(std::string_view text) {
  std::string stem;
  for (const char letter : ascii_lower(text.substr(0, 80))) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0)
      stem += letter;
    else if (!stem.empty() && !stem.ends_with('-'))
      stem += '-';
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "untitled" : stem;
}

}  // namespace demur::report
