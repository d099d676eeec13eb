#include "run/log/reader.hpp"

#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "run/log/memory.hpp"
#include "run/log/replay.hpp"
#include "run/log/sniff.hpp"

namespace demur::run {
namespace {

constexpr std::size_t kMostLineBytes = 1'000'000'000;
constexpr std::size_t kMostOtherHeaderBytes = 16'000'000;  // of a first line that does not look like ours

struct CutLine {
  std::string rest;
  std::size_t reasoning_bytes = 0;
};

// A reply's line without its reasoning, which is far quicker to pass over than to parse. None for other
// lines.
std::optional<CutLine> without_reasoning(std::string_view line) {
  constexpr std::string_view kField = R"(,"reasoning":")";  // no JSON string can hold these bare quotes
  const bool is_reply =
      line.starts_with(R"({"type":"reply",)") || line.starts_with(R"({"type":"judge_reply",)");
  const std::size_t start = is_reply ? line.find(kField) : std::string_view::npos;
  if (start == std::string_view::npos) return std::nullopt;
  std::size_t size = 0;
  for (std::size_t at = start + kField.size(); at + 1 < line.size(); ++at, ++size) {
    if (line[at] == '"') return CutLine{std::string(line.substr(0, start)).append(line.substr(at + 1)), size};
    if (line[at] == '\\') at += line[at + 1] == 'u' ? 5 : 1;
  }
  return std::nullopt;
}

}  // namespace

void RunReader::take(std::string_view bytes) {
  for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos;
       bytes.remove_prefix(end + 1)) {
    const std::string_view line = bytes.substr(0, end + 1);
    take_line(open_line_.empty() ? line : open_line_.append(line));
    open_line_.clear();
  }
  if (open_line_.size() + bytes.size() > kMostLineBytes)
    throw Error{fmt("{}, line {}", file_, lines_ + 1), "it is longer than 1 GB",
                "Restore the file from a copy."};
  open_line_ += bytes;
  if (!has_header_ && open_line_.size() > kMostOtherHeaderBytes && !looks_like_run(open_line_))
    take_line(open_line_);
}

void RunReader::take_line(std::string_view line) {
  const std::size_t size = line.size();
  if (lines_++ == 0 && line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  Run& run = read_.run;
  if (!trim(line).empty()) {
    const auto cut = run.reasoning_bytes >= kMostReasoningBytes ? without_reasoning(line) : std::nullopt;
    const auto record = parse_json(cut ? cut->rest : line, file_, lines_);
    if (!record && has_header_ && !line.ends_with('\n')) return;  // torn
    const auto applied = caught([&] {
      if (!record && (has_header_ || looks_like_run(line))) damaged(record.error().cause);
      if (!std::exchange(has_header_, true)) return read_header(run, record.value_or(Json()));
      read_record(run, *record, cut ? cut->reasoning_bytes : 0);
      if (run.reply_bytes > kMostBytesToOpen) throw out_of_room(kMostBytesToOpen);
    });
    if (!applied) {
      const Error& error = applied.error();
      throw Error{fmt("{}, line {}{}{}", file_, lines_, error.place.empty() ? "" : ", ", error.place),
                  error.cause, error.remedy};
    }
  }
  read_.whole_bytes += size;
  read_.lacks_line_end = !line.ends_with('\n');
}

bool RunReader::is_unbegun() const { return lines_ == 0 && is_unbegun_run(open_line_); }

ReadRun RunReader::finish() {
  if (!open_line_.empty()) take_line(open_line_);
  if (!has_header_)
    throw Error{file_, "the file is empty", "Choose a file that `demur run` or the page's Save wrote."};
  add_missing_doubts(read_.run);
  return std::move(read_);
}

Result<ReadRun> read_run(std::string_view bytes, const std::string& file) {
  return caught([&] {
    RunReader reader(file);
    reader.take(bytes);
    return reader.finish();
  });
}

bool is_unbegun_run(std::string_view bytes) {
  constexpr std::string_view kStart = R"({"type":"header","format":"demur-run")";
  return !bytes.contains('\n') && kStart.starts_with(bytes.substr(0, kStart.size()));
}

}  // namespace demur::run
