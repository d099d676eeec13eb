#include "host/command/terminal.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "run/schedule/cost.hpp"

namespace demur::host {
namespace {

void write(std::string_view stream, std::string_view bytes) { perform("write", {{"stream", stream}}, bytes); }

bool is_control(char32_t letter) {
  // Those that reorder text can make a line say what it does not.
  const bool reorders = (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
  return (letter < 0x20 && letter != '\n') || (letter >= 0x7F && letter < 0xA0) || reorders;
}

// In JSON they can be escaped, which loses nothing.
std::string printable(std::string_view text, bool is_json = false) {
  std::string kept;
  kept.reserve(text.size());
  for (std::size_t offset = 0; offset < text.size();) {
    if (const char32_t letter = next_code_point(text, offset); !is_control(letter))
      append_utf8(kept, letter);
    else
      kept += is_json ? fmt("\\u{:04x}", static_cast<unsigned>(letter)) : " ";
  }
  return kept;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t offset = 0; offset < text.size(); ++width) next_code_point(text, offset);
  return width;
}

std::string duration(double seconds) {
  if (seconds < 90) return fmt("{:.0f} s", seconds);
  return seconds < 5400 ? fmt("{:.0f} min", seconds / 60) : fmt("{:.1f} h", seconds / 3600);
}

}  // namespace

Terminal& terminal() {
  static Terminal instance;
  return instance;
}

void print(std::string_view text) { write("stdout", printable(text)); }

void print_to_stderr(std::string_view text) { write("stderr", printable(text)); }

void clear_line() {
  if (terminal().is_live) write("stderr", "\r\x1b[K");
}

void print_json(const Json& value) { write("stdout", printable(to_text(value, 2) + "\n", true)); }

void print_file(std::string_view name, std::string_view bytes) {
  // A table that goes to another program must hold the replies as they were.
  if (name.ends_with(".csv") && !terminal().prints_to_screen) return write("stdout", bytes);
  write("stdout", printable(bytes, name.ends_with(".json")));
}

std::string format_table(const TextTable& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text.append("  ").append(replace_all(row[i], "\n", " ")).append(widths[i] - width_of(row[i]), ' ');
    }
    while (text.ends_with(' ')) text.pop_back();
    text += '\n';
  }
  return text;
}

std::string paragraph(std::string_view text) {
  const std::size_t most = std::min<std::size_t>(terminal().columns, 100);
  std::string lines;
  std::size_t width = 0;
  for (const std::string_view word : split(text, ' ')) {
    const bool wraps = width > 0 && width + 1 + width_of(word) > most;
    if (width > 0) lines += wraps ? '\n' : ' ';
    width = (wraps || width == 0 ? 0 : width + 1) + width_of(word);
    lines += word;
  }
  return lines + "\n";
}

void ProgressLine::show(const run::Runner& runner, const run::Run& run) {
  const double now = now_ms();
  if (shown_ms_ == 0 && !terminal().is_live) shown_ms_ = now;
  if (now - shown_ms_ < (terminal().is_live ? 100 : 10'000)) return;
  shown_ms_ = now;
  const run::Progress progress = runner.progress(now);
  std::string line = fmt("{} of {}", with_commas(progress.done), with_commas(progress.total));
  if (progress.seconds_left) line += fmt(", {} left", duration(*progress.seconds_left));
  if (progress.failed > 0) line += fmt(", {} failed", with_commas(progress.failed));
  if (progress.retries > 0) line += ", " + counted(progress.retries, "retry");
  if (!progress.hold_ups.empty())
    line = printable(replace_all(fmt("{}. {}", line, join(progress.hold_ups, " ")), "\n", " "));
  else if (const run::Usage used = run::usage_of(run); used.requests > 0)
    line += "; " + describe(used);
  if (!terminal().is_live) return write("stderr", line + "\n");

  const auto cells =
      std::clamp<std::int64_t>(static_cast<std::int64_t>(terminal().columns) - std::ssize(line) - 2, 0, 30);
  std::string bar;
  for (std::int64_t cell = 0; cell < cells; ++cell)
    bar += cell * progress.total < progress.done * cells ? "█" : "░";
  write("stderr", fmt("\r{} {}\x1b[K", bar, shorten(line, terminal().columns - 2)));
}

void ProgressLine::clear() const {
  if (shown_ms_ > 0) clear_line();
}

}  // namespace demur::host
