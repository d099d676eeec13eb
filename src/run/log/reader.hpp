// Reads a run file as a stream, so that its size is bounded by the disk and not by memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/result.hpp"
#include "run/run.hpp"

namespace demur::run {

struct ReadRun {
  Run run;
  std::uint64_t whole_bytes = 0;  // less than the file's size where its last line is torn
  bool lacks_line_end = false;    // after the last of those
};

// `take` and `finish` throw an Error that names the file and the line.
class RunReader {
 public:
  explicit RunReader(std::string file) : file_(std::move(file)) {}

  // The file's next bytes, which may end anywhere.
  void take(std::string_view bytes);

  // Empty so far, or torn within its header: it holds nothing, and a run may start over it.
  bool is_unbegun() const;

  ReadRun finish();

 private:
  void take_line(std::string_view line);

  std::string file_;
  ReadRun read_;
  std::string open_line_;
  std::size_t lines_ = 0;
  bool has_header_ = false;
};

// The same for a file that is in memory.
Result<ReadRun> read_run(std::string_view bytes, const std::string& file);
bool is_unbegun_run(std::string_view bytes);

}  // namespace demur::run
