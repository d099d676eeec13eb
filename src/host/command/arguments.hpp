// The command line, read against a verb's list of options.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/platform/task.hpp"

namespace demur::host {

enum class ExitStatus { done = 0, gate_failed = 1, bad_input = 2, incomplete = 3 };

struct Flag {
  std::string_view name;   // "--out"
  std::string_view value;  // "RUN.jsonl"; empty for a switch
  std::string_view help;
};

struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::string, std::less<>> options;

  bool has(std::string_view name) const { return options.contains(name); }
  std::optional<std::string> get(std::string_view name) const;
  std::vector<std::string> list(std::string_view name) const;  // parted by commas
  // Throws Error unless it is a number in this range.
  std::optional<double> number(std::string_view name, double least, double most) const;
  std::optional<std::int64_t> whole_number(std::string_view name, std::int64_t least,
                                           std::int64_t most) const;
};

struct Verb {
  std::string_view name;
  std::string_view usage;  // what follows the name
  std::string_view summary;
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  std::span<const Flag> options;
  Task<ExitStatus> (*run)(const Arguments& arguments);  // throws Error on bad input
};

// Keeps text that was put together for a Flag, which only points at its words.
std::string_view flag_text(std::string text);

// "a, b or c", with `after_default` following the default one.
std::string benchmark_choices(std::string_view after_default);

// Those that every verb takes.
std::span<const Flag> common_options();

// `words` holds everything but the verb. Throws Error.
Arguments read_arguments(const Verb& verb, std::span<const std::string> words);

}  // namespace demur::host
