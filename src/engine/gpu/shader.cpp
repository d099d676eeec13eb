#include "engine/gpu/shader.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

#include "base/embedded.hpp"
#include "base/result.hpp"
#include "base/text.hpp"

namespace demur::engine {

std::span<const EmbeddedFile> shader_files();

namespace {

using Lines = std::span<const std::string_view>;

std::vector<std::string_view> lines_of(std::string_view name) {
  const auto file = std::ranges::find(shader_files(), fmt("{}.wgsl", name), &EmbeddedFile::name);
  if (file == shader_files().end()) throw Error{std::string(name), "no such shader", "Build Demur again."};
  return split(file->bytes, '\n');
}

std::uint32_t count_of(std::string_view word, const ShaderConstants& constants) {
  if (const auto number = parse_number(word)) return static_cast<std::uint32_t>(*number);
  const auto found = std::ranges::find(constants, word, &ShaderConstants::value_type::first);
  return found == constants.end() ? 0 : found->second;
}

// The lines up to this block's #else or #end, which is dropped from `lines` with them.
Lines take_block(Lines& lines, bool& has_else) {
  std::size_t end = 0;
  for (int depth = 0; end + 1 < lines.size(); ++end) {
    const std::string_view line = trim(lines[end]);
    if (depth == 0 && (line == "#end" || line == "#else")) break;
    if (line.starts_with("#if ") || line.starts_with("#each ")) ++depth;
    if (line == "#end") --depth;
  }
  const Lines block = lines.first(end);
  has_else = trim(lines[end]) == "#else";
  lines = lines.subspan(end + 1);
  return block;
}

std::string expand(Lines lines, const ShaderConstants& constants) {
  std::string text;
  while (!lines.empty()) {
    const std::string_view line = trim(lines.front());
    lines = lines.subspan(1);
    if (!line.starts_with('#')) {
      text.append(line).push_back('\n');
      continue;
    }
    const std::vector<std::string_view> words = split(line, ' ');
    const std::uint32_t count = count_of(words.back(), constants);
    bool has_else = false;
    if (words[0] == "#include") {
      text += expand(lines_of(words.back()), constants);
    } else if (words[0] == "#if") {
      const Lines yes = take_block(lines, has_else);
      const Lines no = has_else ? take_block(lines, has_else) : Lines{};
      text += expand(count != 0 ? yes : no, constants);
    } else {
      const std::string body = expand(take_block(lines, has_else), constants);
      for (std::uint32_t i = 0; i < count; ++i) text += replace_all(body, fmt("${}", words[1]), fmt("{}", i));
    }
  }
  return text;
}

}  // namespace

std::string shader_source(std::string_view name, const ShaderConstants& constants) {
  std::string text;
  for (const auto& [constant, value] : constants) text += fmt("const {} = {}u;\n", constant, value);
  return text + expand(lines_of(name), constants);
}

}  // namespace demur::engine
