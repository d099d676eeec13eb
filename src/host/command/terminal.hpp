// Writing to the terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.hpp"
#include "run/schedule/runner.hpp"

namespace demur::host {

struct Terminal {
  bool is_live = false;  // stderr is a terminal, so a line can be redrawn
  std::size_t columns = 80;
  bool prints_to_screen = false;  // stdout is a terminal
};
Terminal& terminal();

// These drop control characters: a reply or a file must not be able to steer the terminal.
void print(std::string_view text);
void print_to_stderr(std::string_view text);  // on stderr

void clear_line();  // of a live terminal, to draw it again

void print_json(const Json& value);

// What would otherwise be written to a file of this name.
void print_file(std::string_view name, std::string_view bytes);

// The first row is the heading.
using TextTable = std::vector<std::vector<std::string>>;
std::string format_table(const TextTable& rows);

// Broken into lines that fit the terminal.
std::string paragraph(std::string_view text);

// A bar on a terminal; elsewhere, a line now and then.
class ProgressLine {
 public:
  void show(const run::Runner& runner, const run::Run& run);
  void clear() const;

 private:
  double shown_ms_ = 0;
};

}  // namespace demur::host
