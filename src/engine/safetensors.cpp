#include "engine/safetensors.hpp"

#include <algorithm>
#include <cstdint>
#include <expected>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"
#include "base/text.hpp"

namespace demur::engine {
namespace {

constexpr std::uint64_t kMostHeaderBytes = 16 << 20;

std::unexpected<Error> damaged(const std::string& file, const std::string& cause) {
  return fail(file, "the file is damaged: " + cause, "Download the model again.");
}

std::optional<std::vector<std::uint64_t>> whole_numbers(const Json& array) {
  if (!array.is_array()) return std::nullopt;
  std::vector<std::uint64_t> numbers;
  for (const Json& value : array) {
    if (!value.is_number_unsigned()) return std::nullopt;
    numbers.push_back(value.get<std::uint64_t>());
  }
  return numbers;
}

}  // namespace

Result<std::uint32_t> safetensors_header_size(std::string_view prefix, std::uint64_t file_size,
                                              const std::string& file) {
  if (prefix.starts_with("version "))
    return fail(file, "this is a Git LFS pointer, not the weights", "Run `git lfs pull` in its folder.");
  if (prefix.size() < kSafetensorsPrefix) return damaged(file, "it ends before its header");
  std::uint64_t size = 0;
  for (std::uint32_t i = kSafetensorsPrefix; i-- > 0;)
    size = size << 8 | static_cast<std::uint8_t>(prefix[i]);
  if (size > kMostHeaderBytes) return damaged(file, "it does not start as a safetensors file does");
  if (kSafetensorsPrefix + size > file_size) return damaged(file, "it ends inside its header");
  return static_cast<std::uint32_t>(size);
}

Result<WeightFile> read_safetensors_header(std::string_view header, std::uint64_t file_size,
                                           const std::string& file) {
  const Result<Json> json = parse_json(header, file);
  const std::uint64_t start = kSafetensorsPrefix + header.size();
  if (!json || !json->is_object() || start > file_size) return damaged(file, "its header cannot be read");

  WeightFile weights{file, {}};
  std::multimap<std::uint64_t, std::uint64_t> spans;
  for (const auto& [name, entry] : json->items()) {
    if (name == "__metadata__") continue;
    auto shape = whole_numbers(member(entry, "shape"));
    const auto span = whole_numbers(member(entry, "data_offsets"));
    if (!shape || !span || span->size() != 2 || span->front() > span->back())
      return damaged(file, fmt("its header does not say where \"{}\" is", shorten(name, 100)));
    if (span->back() > file_size - start)
      return damaged(file, fmt("it ends before \"{}\" does", shorten(name, 100)));
    const std::uint64_t size = span->back() - span->front();
    weights.tensors[name] = {text_of(member(entry, "dtype")), std::move(*shape), start + span->front(), size};
    if (size > 0) spans.emplace(span->front(), span->back());
  }
  // The format allows no gaps, so a byte added or lost anywhere shows here.
  std::uint64_t reached = 0;
  for (const auto& [begin, end] : spans) {
    if (begin != reached) return damaged(file, "its tensors overlap or leave a gap");
    reached = end;
  }
  if (start + reached != file_size) return damaged(file, "it goes on past its last tensor");
  return weights;
}

Result<std::vector<std::string>> read_shard_names(std::string_view json, const std::string& file) {
  const Json index = parse_json(json, file).value_or(Json::object());
  std::vector<std::string> names;
  for (const Json& shard : member(index, "weight_map"))
    if (const std::string name = text_of(shard); !name.empty() && std::ranges::count(names, name) == 0)
      names.push_back(name);
  if (names.empty()) return damaged(file, "it names no files of weights");
  return names;
}

}  // namespace demur::engine
