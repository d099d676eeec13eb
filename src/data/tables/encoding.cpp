#include "data/tables/encoding.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace demur::data {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kByteOrderMark = "\uFEFF";
constexpr const char* kSaveAsUtf8 = "Save the file as UTF-8 (in a spreadsheet, \"CSV UTF-8\").";

constexpr const char* kExport = "Unpack or export it as CSV or JSON Lines, in UTF-8.";

struct Signature {
  std::string_view start;
  std::string_view kind;
  const char* remedy = kExport;
};
constexpr Signature kOtherFormats[] = {
    {"PK\3\4", "a spreadsheet or a zip archive"},
    {"\xD0\xCF\x11\xE0", "an old Excel workbook, or one with a password",
     "Save it as XLSX with no password, or as CSV."},
    {"\x1F\x8B", "a gzip archive"},
    {"PAR1\x15", "a Parquet file"},
    {"%PDF-", "a PDF"},
    {"{\\rtf", "a rich-text document"},
    {"\xFF\xFE\0\0"sv, "UTF-32 text", kSaveAsUtf8},
    {"\0\0\xFE\xFF"sv, "UTF-32 text", kSaveAsUtf8},
};

// Bytes 0x80 to 0x9F, where Windows-1252 differs from Latin-1. It leaves five undefined.
constexpr char16_t kWindows1252[] = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";

std::string with_plain_lines(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    // Files that were joined end to end have a mark at the start of each.
    while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    const auto end = std::ranges::find_if(text, [](char byte) { return byte == '\r' || byte == '\n'; });
    plain.append(text.begin(), end);
    text = {end, text.end()};
    if (text.empty()) break;
    plain += '\n';
    // Python's csv module writes "\r\r\n" on Windows unless told otherwise.
    text.remove_prefix(text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : 1);
  }
  if (plain.ends_with('\x1A')) plain.pop_back();  // the end-of-file mark of DOS
  return plain;
}

std::string place_at(const std::string& file, std::string_view text, std::size_t offset) {
  return place_of_line(file, 1 + std::ranges::count(with_plain_lines(text.substr(0, offset)), '\n'));
}

// Which byte of each pair is the high one, if this is UTF-16. Without a mark, the ASCII of the
// header gives it away: every other byte is zero.
std::optional<std::size_t> utf16_high_byte(std::string_view bytes) {
  if (bytes.starts_with("\xFE\xFF")) return 0;
  if (bytes.starts_with("\xFF\xFE")) return 1;
  std::size_t zeros[2] = {};
  const std::size_t seen = std::min<std::size_t>(bytes.size(), 64);
  for (std::size_t at = 0; at < seen; ++at) zeros[at % 2] += bytes[at] == '\0';
  for (const std::size_t high : {0, 1}) {
    if (zeros[high] > seen / 4 && zeros[1 - high] < zeros[high] / 2) return high;
  }
  return std::nullopt;
}

Result<std::string> from_utf16(std::string_view bytes, std::size_t high, const std::string& file) {
  std::string text;
  const auto take_unit = [&]() -> char32_t {
    const char32_t unit =
        static_cast<unsigned char>(bytes[high]) << 8 | static_cast<unsigned char>(bytes[1 - high]);
    bytes.remove_prefix(2);
    return unit;
  };
  const auto broken = [&] {
    return fail(place_at(file, text, text.size()), "a UTF-16 character is cut in half", kSaveAsUtf8);
  };
  while (!bytes.empty()) {
    if (bytes.size() < 2) return broken();
    char32_t unit = take_unit();
    if (unit >= 0xD800 && unit <= 0xDFFF) {
      const char32_t second = bytes.size() < 2 ? 0 : take_unit();
      if (unit >= 0xDC00 || second < 0xDC00 || second > 0xDFFF) return broken();
      unit = 0x10000 + ((unit - 0xD800) << 10) + (second - 0xDC00);
    }
    append_utf8(text, unit);
  }
  return text;
}

// Any bytes pass for Windows-1252, so look for signs of another code page: in Western text,
// accented letters do not come five in a row.
Result<std::string> from_windows_1252(std::string_view bytes, const std::string& file) {
  constexpr int kLongestAccentedRun = 4;
  std::string text;
  int run = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const auto byte = static_cast<unsigned char>(bytes[at]);
    const char32_t letter = byte >= 0x80 && byte < 0xA0 ? kWindows1252[byte - 0x80] : byte;
    run = byte >= 0xC0 ? run + 1 : 0;
    if (letter == 0xFFFD || run > kLongestAccentedRun)
      return fail(place_at(file, bytes, at), "the text is not UTF-8, UTF-16 or Windows-1252", kSaveAsUtf8);
    append_utf8(text, letter);
  }
  return text;
}

Result<std::string> from_bytes(std::string_view bytes, const std::string& file) {
  std::size_t good = 0;
  std::size_t bad = 0;
  std::size_t first_bad = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const std::size_t start = at;
    if (static_cast<unsigned char>(bytes[at]) < 0x80) {
      ++at;
    } else if (next_code_point(bytes, at); at - start > 1) {
      ++good;
    } else if (bad++ == 0) {
      first_bad = start;
    }
  }
  if (bad == 0) return std::string(bytes);
  // Windows-1252 text forms a UTF-8 character only by rare accident, as in "CAFÉ”".
  if (good * 20 < bad && !bytes.starts_with(kByteOrderMark)) return from_windows_1252(bytes, file);
  return fail(place_at(file, bytes, first_bad),
              "a character here is not UTF-8, though others in the file are",
              "Retype that line's accents and quotes, and save the file as UTF-8.");
}

}  // namespace

Result<std::string> decode_text(std::string_view bytes, const std::string& file) {
  for (const auto& [start, kind, remedy] : kOtherFormats) {
    if (bytes.starts_with(start)) return fail(file, fmt("this is {}", kind), remedy);
  }
  const auto high = utf16_high_byte(bytes);
  auto text = high ? from_utf16(bytes, *high, file) : from_bytes(bytes, file);
  if (!text) return text;
  if (const std::size_t zero = text->find('\0'); zero != std::string::npos)
    return fail(place_at(file, *text, zero), "there is a zero byte, which text never has", kSaveAsUtf8);
  return with_plain_lines(*text);
}

std::string_view trim_pasted(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text = trim(text);
    for (const std::string_view space : {"\u00A0"sv, "\u200B"sv, "\u202F"sv, "\u3000"sv, kByteOrderMark}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string place_of_line(const std::string& file, std::size_t line) {
  return fmt("{}, line {}", file, line);
}

}  // namespace demur::data
