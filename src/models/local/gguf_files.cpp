#include "models/local/gguf_files.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace demur::models {
namespace {

using FileNames = std::vector<std::string>;

constexpr std::string_view kExtension = ".gguf";
// The best trade of size against quality first. Demur's own engine reads all three.
constexpr std::string_view kPreferredTypes[] = {"Q4_K_M", "Q4_0", "Q8_0"};
constexpr std::size_t kMostListed = 40;

// "STEM-00002-of-00003.gguf". A whole file is part 1 of 0.
struct SplitName {
  std::string_view stem;
  int part = 1;
  int parts = 0;
};

SplitName split_name(std::string_view name) {
  constexpr std::size_t kSuffix = std::string_view("-00002-of-00003").size();
  const std::string_view stem = name.substr(0, name.size() - (is_gguf_name(name) ? kExtension.size() : 0));
  if (stem.size() <= kSuffix) return {stem};
  const std::string_view suffix = stem.substr(stem.size() - kSuffix);
  const auto number_at = [&](std::size_t at) {
    const std::string_view digits = suffix.substr(at, 5);
    const bool is_number = digits.find_first_not_of("0123456789") == std::string_view::npos;
    return is_number ? static_cast<int>(parse_number(digits).value_or(0)) : 0;
  };
  const SplitName split{stem.substr(0, stem.size() - kSuffix), number_at(1), number_at(10)};
  const bool is_split =
      suffix[0] == '-' && suffix.substr(6, 4) == "-of-" && split.part > 0 && split.part <= split.parts;
  return is_split ? split : SplitName{stem};
}

std::string name_of_part(std::string_view name, int part) {
  const SplitName split = split_name(name);
  if (split.parts == 0) return std::string(name);
  return fmt("{}-{:05}-of-{:05}{}", split.stem, part, split.parts,
             name.substr(name.size() - kExtension.size()));
}

std::string_view last_step(std::string_view path) {
  while (path.ends_with('/') || path.ends_with('\\')) path.remove_suffix(1);
  return path.substr(path.find_last_of("/\\") + 1);
}

bool begins_with_type(std::string_view lower) {
  for (const std::string_view start : {"q", "iq", "tq", "f", "bf", "fp", "mxfp"}) {
    if (lower.size() > start.size() && lower.starts_with(start) &&
        std::isdigit(static_cast<unsigned char>(lower[start.size()])) != 0)
      return true;
  }
  return false;
}

// Not an image projector, nor the statistics that a quantizer used. "m-Q4_0-imatrix" was made with those.
bool holds_a_model(std::string_view name) {
  const std::string lower = ascii_lower(last_step(name));
  return is_gguf_name(name) && !lower.starts_with('.') && !lower.contains("mmproj") &&
         !(lower.contains("imatrix") && type_in_name(lower).empty());
}

// A repository may hold one file both whole and split.
FileNames matching(const FileNames& choices, std::string_view wanted) {
  const std::string lower = ascii_lower(wanted);
  FileNames found;
  for (const std::string& name : choices) {
    const SplitName split = split_name(name);
    const bool is_also_whole =
        split.parts > 0 && std::ranges::contains(choices, fmt("{}{}", split.stem, kExtension));
    if (ascii_lower(name) == lower || ascii_lower(last_step(name)) == lower ||
        (!is_also_whole && ascii_lower(type_in_name(name)) == lower))
      found.push_back(name);
  }
  return found;
}

std::string offer_of(const FileNames& choices) {
  const std::size_t shown = std::min(choices.size(), kMostListed);
  return fmt("Set \"file\" to one of: {}{}.", join(std::span(choices).first(shown), ", "),
             shown < choices.size() ? fmt(" and {} more", choices.size() - shown) : "");
}

Result<std::string> choose_usual(const std::string& model, const FileNames& choices) {
  for (const std::string_view type : kPreferredTypes) {
    const FileNames found = matching(choices, type);
    if (found.size() == 1) return found[0];
    if (!found.empty()) return fail(model, fmt("it has several {} files", type), offer_of(found));
  }
  if (choices.size() == 1) return choices[0];
  return fail(model, "it has several GGUF files, and none is Q4_K_M, Q4_0 or Q8_0", offer_of(choices));
}

}  // namespace

bool is_gguf_name(std::string_view name) { return ascii_lower(name).ends_with(kExtension); }

std::string type_in_name(std::string_view name) {
  const std::string lower = ascii_lower(name);
  // From the end: "m-f16-q4_0" is a Q4_0 file that was made from an F16 one.
  for (std::size_t at = lower.size(); at-- > 0;) {
    if (at > 0 && std::isalnum(static_cast<unsigned char>(lower[at - 1])) != 0) continue;
    if (!begins_with_type(std::string_view(lower).substr(at))) continue;
    std::string type = lower.substr(at, lower.find_first_of("-./ ", at) - at);
    for (char& letter : type) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return type;
  }
  return {};
}

std::string first_part_of(std::string_view name) { return name_of_part(name, 1); }

std::vector<std::string> gguf_choices(std::span<const std::string> present) {
  FileNames choices;
  for (const std::string& name : present)
    if (holds_a_model(name) && split_name(name).part == 1) choices.push_back(name);
  std::ranges::sort(choices);
  return choices;
}

Result<std::string> choose_gguf(const std::string& model, std::span<const std::string> present,
                                std::string_view wanted) {
  const FileNames choices = gguf_choices(present);
  if (choices.empty()) {
    return fail(
        model, "it has no GGUF file that holds a model",
        "Remove \"file\", or name a GGUF copy of the model, whose name most often ends in \"-GGUF\".");
  }
  if (wanted.empty()) return choose_usual(model, choices);
  if (std::ranges::contains(choices, wanted)) return std::string(wanted);
  const FileNames found = matching(choices, wanted);
  if (found.size() == 1) return found[0];
  if (found.empty())
    return fail(model, fmt("it has no model file \"{}\"", shorten(wanted, 200)), offer_of(choices));
  return fail(model, fmt("several of its files fit \"{}\"", shorten(wanted, 200)), offer_of(found));
}

Result<std::vector<std::string>> gguf_parts(const std::string& model, std::span<const std::string> present,
                                            const std::string& first) {
  const SplitName split = split_name(first);
  if (split.part != 1) {
    return fail(model, "this is a later part of a split file",
                fmt("Name its first part, {}.", first_part_of(first)));
  }
  FileNames names;
  for (int part = 1; part <= std::max(1, split.parts); ++part) {
    names.push_back(name_of_part(first, part));
    if (!std::ranges::contains(present, names.back()))
      return fail(model, fmt("its part {} is missing", names.back()), "Get all of the file's parts.");
  }
  return names;
}

void name_files_apart(std::vector<ModelSpec>& models) {
  const std::vector<ModelSpec> given = models;
  for (ModelSpec& spec : models) {
    if (!spec.name.empty() || spec.file.empty()) continue;
    std::string mark = type_in_name(spec.file);
    bool has_sibling = false;
    for (const ModelSpec& other : given) {
      if (!other.name.empty() || other.model != spec.model || other.file == spec.file) continue;
      has_sibling = true;
      if (mark.empty() || type_in_name(other.file) == mark) mark = spec.file;
    }
    // Without the folders above it, since a name goes into links.
    if (has_sibling) spec.name = fmt("{} ({})", last_step(spec.model), mark);
  }
}

}  // namespace demur::models
