#include "grade/choice/options.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "grade/text/fold.hpp"

namespace demur::grade {
namespace {

struct OptionLabel {
  char name = 0;  // as written
  std::string_view close;
  bool starts_line = false;
  std::size_t begin = 0;
  std::size_t end = 0;
};

std::optional<OptionLabel> label_at(std::string_view text, std::size_t at) {
  const char name = text[at];
  const bool is_capital = name >= 'A' && name <= 'Z';
  if (!is_capital && !(name >= 'a' && name <= 'z') && !is_digit(name)) return std::nullopt;
  const std::size_t begin = at - (at > 0 && (text[at - 1] == '(' || text[at - 1] == '['));
  const char before = begin == 0 ? '\n' : text[begin - 1];
  if (before != ' ' && before != '\n' && before != '\t' && static_cast<unsigned char>(before) < 0x80)
    return std::nullopt;
  for (const std::string_view close : {")", "]", ". ", ": ", "）", "．", "、", "：", "."}) {
    if (!text.substr(at + 1).starts_with(close)) continue;
    const std::size_t last = begin == 0 ? std::string_view::npos : text.find_last_not_of(" \t-*", begin - 1);
    const bool starts_line = last == std::string_view::npos || text[last] == '\n';
    // Steps and footnotes are numbered too, and a sentence may end in a letter.
    const bool is_label = close == ")" || (is_capital && close != ".") || (starts_line && !is_digit(name));
    if (is_label) return OptionLabel{name, close, starts_line, begin, at + 1 + close.size()};
  }
  return std::nullopt;
}

std::string_view without_joint(std::string_view text) {
  text = trim(text);
  if (text == "or" || text.ends_with(" or")) text = trim(text.substr(0, text.size() - 2));
  return trim(text.substr(0, text.find_last_not_of(",;?") + 1));
}

// Empty where the labels only refer to options, as in "reply (1), (2) or (3)", or are a name's initials.
std::vector<Option> options_between(std::string_view question, std::span<const OptionLabel> labels) {
  std::vector<Option> options;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const std::size_t begin = labels[index].end;
    const std::size_t end = index + 1 < labels.size() ? labels[index + 1].begin : question.find('\n', begin);
    const std::string_view text = without_joint(question.substr(begin, end - begin));
    if (text.empty()) return {};
    options.push_back({ascii_lower({&labels[index].name, 1})[0], text});
  }
  return options;
}

}  // namespace

std::vector<Option> find_options(std::string_view question) {
  std::vector<Option> options;
  std::vector<OptionLabel> run;
  const auto end_run = [&] {
    if (auto found = options_between(question, run); found.size() > 1) options = std::move(found);
    run.clear();
  };
  for (std::size_t at = 0; at < question.size(); ++at) {
    const auto label = label_at(question, at);
    // An option on a line of its own may mention another: "D. Both (A) and (B)".
    if (!label || (run.size() > 1 && run[1].starts_line && !label->starts_line)) continue;
    if (label->name == 'A' || label->name == 'a' || label->name == '1') {
      if (run.size() == 1 && run[0].starts_line && !label->starts_line) continue;
      end_run();
      run.push_back(*label);
    } else if (!run.empty() && label->name == run.back().name + 1 && label->close == run.back().close) {
      run.push_back(*label);
    }
  }
  end_run();
  return options;
}

}  // namespace demur::grade
