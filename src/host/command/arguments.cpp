#include "host/command/arguments.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/text.hpp"
#include "benchmarks/benchmark.hpp"

namespace demur::host {
namespace {

const Flag& find_option(const Verb& verb, std::string_view name) {
  std::vector<std::string> names;
  for (const auto options : {verb.options, common_options()}) {
    for (const Flag& option : options) {
      if (option.name == name) return option;
      names.emplace_back(option.name);
    }
  }
  throw Error{"", fmt("`demur {}` has no option {}", verb.name, name), suggest_name(name, names)};
}

}  // namespace

std::optional<std::string> Arguments::get(std::string_view name) const {
  const auto found = options.find(name);
  return found == options.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Arguments::list(std::string_view name) const {
  std::vector<std::string> parts;
  if (const auto text = get(name))
    for (const std::string_view part : split(*text, ',')) parts.emplace_back(trim(part));
  return parts;
}

std::optional<double> Arguments::number(std::string_view name, double least, double most) const {
  const auto text = get(name);
  if (!text) return std::nullopt;
  const auto value = parse_number(*text);
  if (value && *value >= least && *value <= most) return value;
  throw Error{std::string(name), fmt("\"{}\" cannot be used", *text),
              fmt("Give a number from {} to {}.", least, most)};
}

std::optional<std::int64_t> Arguments::whole_number(std::string_view name, std::int64_t least,
                                                    std::int64_t most) const {
  const auto value = number(name, static_cast<double>(least), static_cast<double>(most));
  if (!value) return std::nullopt;
  if (*value != std::floor(*value))
    throw Error{std::string(name), fmt("{} is not a whole number", *value), "Round it."};
  return static_cast<std::int64_t>(*value);
}

std::string_view flag_text(std::string text) {
  static std::deque<std::string> kept;
  return kept.emplace_back(std::move(text));
}

std::string benchmark_choices(std::string_view after_default) {
  std::vector<std::string> names = benchmarks::benchmark_names();
  names.front() += after_default;
  return listed(names, "or");
}

std::span<const Flag> common_options() {
  static constexpr Flag kOptions[] = {
      {"--json", "", "Print one JSON value on stdout"},
      {"--data", "DIR", "Look here for a recipe's files before downloading"},
      {"--help", "", "Show this help"},
  };
  return kOptions;
}

Arguments read_arguments(const Verb& verb, std::span<const std::string> words) {
  Arguments arguments;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (!word.starts_with("--")) {
      arguments.operands.push_back(word);
      continue;
    }
    const std::size_t equals = word.find('=');
    const Flag& option = find_option(verb, std::string_view(word).substr(0, equals));
    // A list may be given in parts, so that a second --min does not silently replace the first.
    std::string& value = arguments.options[std::string(option.name)];
    const std::string earlier = option.value.ends_with(",...") && !value.empty() ? value + "," : "";
    if (option.value.empty()) {
      if (equals != std::string::npos)
        throw Error{std::string(option.name), "this option takes no value", "Write it alone."};
    } else if (equals != std::string::npos) {
      value = earlier + word.substr(equals + 1);
    } else if (i + 1 < words.size() && !words[i + 1].starts_with("--")) {
      value = earlier + words[++i];
    } else {
      throw Error{word, "its value is missing", fmt("Write {} {}.", option.name, option.value)};
    }
  }
  const std::size_t count = arguments.operands.size();
  if (count < verb.least_operands || count > verb.most_operands) {
    throw Error{"",
                count < verb.least_operands
                    ? "an argument is missing"
                    : fmt("\"{}\" is one argument too many", arguments.operands.back()),
                fmt("Usage: demur {} {}", verb.name, verb.usage)};
  }
  return arguments;
}

}  // namespace demur::host
