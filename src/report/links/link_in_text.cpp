#include "report/links/link_in_text.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/text.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kMostReadings = 20;
constexpr std::string_view kPackedLetters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_/";
constexpr std::string_view kSwitchLetters = "abcdefghijklmnopqrstuvwxyz&";

struct Unwrapped {
  std::string text;               // without white space, or the marks of quoting
  std::vector<std::size_t> gaps;  // where those were, in order
};

Unwrapped unwrapped(std::string_view text) {
  // The escapes of link scanners and address bars, the soft line breaks of raw mail, and invisible spaces.
  constexpr std::pair<std::string_view, std::string_view> kWrappings[] = {
      {"%23", "#"}, {"%2F", "/"}, {"%2f", "/"},   {"%26", "&"}, {"&amp;", "&"},  {"%20", " "},   {"%0A", " "},
      {"%0D", " "}, {"%3E", " "}, {"=\r\n", " "}, {"=\n", " "}, {"\u00A0", " "}, {"\u200B", " "}};
  std::string plain(text);
  for (const auto& [wrapping, letter] : kWrappings) plain = replace_all(plain, wrapping, letter);
  Unwrapped result;
  for (const char letter : plain) {
    if (static_cast<unsigned char>(letter) > ' ' && letter != '>' && letter != '|')
      result.text += letter;
    else if (result.gaps.empty() || result.gaps.back() != result.text.size())
      result.gaps.push_back(result.text.size());
  }
  return result;
}

}  // namespace

std::vector<Address> link_readings(std::string_view text) {
  const auto [plain, gaps] = unwrapped(text);
  const std::size_t start = std::min(plain.find("#run/"), plain.find("#result/"));
  if (start == std::string::npos) return {};
  const auto end_of = [&](std::string_view letters, std::size_t from) {
    return std::min(plain.find_first_not_of(letters, from), plain.size());
  };
  const auto up_to = [&](std::size_t end) { return read_address(plain.substr(start, end - start)); };
  const std::size_t longest = end_of(kPackedLetters, start + 1);
  std::vector<Address> readings = {up_to(longest)};
  if (plain[longest] == '&') {
    const std::string_view switches =
        std::string_view(plain).substr(longest, end_of(kSwitchLetters, longest) - longest);
    for (const char* name : {"again", "mine", "present", "embed"})
      if (switches.contains(fmt("&{}", name))) readings.front().settings[name];
  }
  for (auto gap = gaps.rbegin(); gap != gaps.rend() && readings.size() < kMostReadings; ++gap)
    if (start < *gap && *gap < longest && plain[*gap - 1] == kLinkEnd) readings.push_back(up_to(*gap));
  return readings;
}

}  // namespace demur::report
