#include "data/tables/json_cells.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/grid.hpp"

namespace demur::data {
namespace {

constexpr int kMaxDepth = 100;

bool is_word_letter(char letter) {
  const char lower = letter | 0x20;
  return (lower >= 'a' && lower <= 'z') || (letter >= '0' && letter <= '9') ||
         std::string_view("+-.").contains(letter);
}

bool is_number(std::string_view word) {
  return word.find_first_not_of("0123456789+-.eE") == std::string_view::npos &&
         word.find_first_of("0123456789") != std::string_view::npos;
}

struct Scanner {
  std::string_view rest;
  const std::string& file;
  std::size_t line = 1;

  [[noreturn]] void reject(std::string_view why, std::size_t at_line) const {
    throw Error{place_of_line(file, at_line), fmt("this is not valid JSON: {}", why),
                "Look there for a missing or extra comma, quote or bracket."};
  }

  bool take(std::string_view text) {
    const bool found = rest.starts_with(text);
    if (found) rest.remove_prefix(text.size());
    return found;
  }

  void skip_space() {
    while (true) {
      if (take("\n")) {
        ++line;
      } else if (take("//")) {
        rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
      } else if (!take(" ") && !take("\t") && !take("\u00A0")) {
        return;
      }
    }
  }

  char32_t take_hex(std::size_t length) {
    const std::string digits(rest.substr(0, length));
    unsigned value = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr;
    if (end - digits.data() != static_cast<std::ptrdiff_t>(length))
      reject("an escape lacks its hex digits", line);
    rest.remove_prefix(length);
    return value;
  }

  char32_t take_escape() {
    if (take("x")) return take_hex(2);
    if (take("u")) {
      const char32_t unit = take_hex(4);
      if (unit < 0xD800 || unit > 0xDFFF) return unit;
      // A reply that was cut off by UTF-16 units can end in half an emoji.
      const std::string_view after = rest;
      const char32_t second = unit < 0xDC00 && take("\\u") ? take_hex(4) : 0;
      if (second >= 0xDC00 && second <= 0xDFFF) return 0x10000 + ((unit - 0xD800) << 10) + (second - 0xDC00);
      rest = after;
      return 0xFFFD;
    }
    constexpr std::string_view kWritten = "\"'\\/bfnrt";
    constexpr std::string_view kMeant = "\"'\\/\b\f\n\r\t";
    const std::size_t index = rest.empty() ? std::string_view::npos : kWritten.find(rest.front());
    if (index == std::string_view::npos) reject("a backslash in a string must be written twice", line);
    rest.remove_prefix(1);
    return kMeant[index];
  }

  bool at_string() const { return rest.starts_with('"') || rest.starts_with('\''); }
  bool at_container() const { return rest.starts_with('{') || rest.starts_with('['); }

  std::string take_string() {
    const char quote = rest.front();
    rest.remove_prefix(1);
    std::string text;
    while (true) {
      const auto end =
          std::ranges::find_if(rest, [&](char c) { return c == quote || c == '\\' || c == '\n'; });
      if (end == rest.end() || *end == '\n') reject("a string does not end on its line", line);
      text.append(rest.begin(), end);
      rest = {end + 1, rest.end()};
      if (*end == quote) return text;
      append_utf8(text, take_escape());
    }
  }

  // A number or a truth value as written, or nothing for the ways to write a missing value.
  std::string take_word() {
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_letter));
    rest.remove_prefix(word.size());
    if (word == "null" || word == "None" || word == "NaN" || word == "nan" || word == "Infinity" ||
        word == "-Infinity")
      return "";
    if (word == "true" || word == "false" || word == "True" || word == "False" || is_number(word))
      return std::string(word);
    reject(word.empty() ? "a value is missing, or text lacks its straight quotes" : "text lacks its quotes",
           line);
  }

  // What lies within a value is only checked, so that deep nesting does not multiply the copying.
  Member take_value(int depth, bool keep = true) {
    Member member;
    member.line = line;
    member.is_string = at_string();
    if (at_container()) {
      const std::string_view start = rest;
      take_members(depth + 1, nullptr);
      if (keep) member.value = {std::string(start.begin(), start.end() - rest.size()), true};
    } else {
      member.value.text = member.is_string ? take_string() : take_word();
    }
    return member;
  }

  void take_members(int depth, const std::function<void(Member)>& visit) {
    if (depth > kMaxDepth)
      throw Error{place_of_line(file, line), fmt("the JSON nests more than {} levels deep", kMaxDepth),
                  "Flatten it."};
    const std::size_t first_line = line;
    const bool is_object = rest.starts_with('{');
    const std::string_view close = is_object ? "}" : "]";
    rest.remove_prefix(1);
    for (skip_space(); !take(close); skip_space()) {
      if (rest.empty() || (is_object && at_container()))
        reject(fmt("the closing {} is missing", close), first_line);
      std::string name;
      if (is_object) {
        if (!at_string()) reject("a name lacks its straight quotes", line);
        name = take_string();
        skip_space();
        if (!take(":")) reject("a name has no colon after it", line);
        skip_space();
      }
      Member member = take_value(depth, visit != nullptr);
      member.name = std::move(name);
      const std::size_t value_ends = line;
      skip_space();
      if (!take(",") && !rest.starts_with(close))
        reject(fmt("a comma or the closing {} is missing", close), value_ends);
      if (visit) visit(std::move(member));
    }
  }
};

}  // namespace

Result<std::vector<Member>> json_values(std::string_view text, const std::string& file) {
  return caught([&] {
    Scanner scanner{text, file};
    std::vector<Member> values;
    for (scanner.skip_space(); !scanner.rest.empty(); scanner.skip_space()) {
      values.push_back(scanner.take_value(0));
      scanner.skip_space();
      scanner.take(",");  // lines cut out of an array keep their commas
    }
    return values;
  });
}

void for_each_json_row(std::string_view text, const std::string& file, std::size_t line,
                       const std::function<void(const Member& value, bool is_alone)>& visit,
                       const std::function<void(const Error& fault, std::size_t line)>& on_bad_line) {
  Scanner scanner{text, file, line};
  scanner.skip_space();
  for (bool is_first = true; !scanner.rest.empty(); is_first = false) {
    std::optional<Member> value;
    const std::string_view start = scanner.rest;
    const std::size_t first_line = scanner.line;
    if (start.starts_with('[')) {
      scanner.take_members(1, [&](const Member& member) { visit(member, false); });
    } else if (auto taken = caught([&] { return scanner.take_value(0); })) {
      value = std::move(*taken);
    } else {
      // Only in JSON Lines is it known where the next row starts.
      scanner.rest = start.substr(std::min(start.find('\n'), start.size()));
      scanner.line = first_line;
      scanner.skip_space();
      if (is_first && !scanner.rest.starts_with('{')) throw Error(taken.error());
      on_bad_line(taken.error(), first_line);
    }
    scanner.skip_space();
    if (scanner.take(",")) scanner.skip_space();
    if (value) visit(*value, is_first && scanner.rest.empty());
  }
}

Result<std::vector<Member>> json_members(std::string_view text, const std::string& file, std::size_t line) {
  return caught([&] {
    Scanner scanner{trim(text), file, line};
    if (!scanner.at_container()) scanner.reject("a list or an object should start here", line);
    std::vector<Member> members;
    scanner.take_members(1, [&](Member member) {
      members.push_back(std::move(member));
      check_size(file, members.size(), 0);
    });
    if (!scanner.rest.empty()) scanner.reject("there is more after the closing bracket", scanner.line);
    return members;
  });
}

}  // namespace demur::data
