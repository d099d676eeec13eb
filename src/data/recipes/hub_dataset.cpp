#include "data/recipes/hub_dataset.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace demur::data {
namespace {

// So that it is safe in an address and in a path.
bool is_plain(std::string_view part) {
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
  };
  return !part.empty() && !part.starts_with('.') && std::ranges::all_of(part, is_allowed);
}

// `chosen` stays if it is set. Otherwise it becomes the only choice, or the first of `usual`.
void settle(std::string& chosen, const std::vector<std::string>& choices,
            std::initializer_list<std::string_view> usual, const char* what, const std::string& name) {
  if (chosen.empty() && choices.size() == 1) chosen = choices.front();
  for (const std::string_view each : usual)
    if (chosen.empty() && std::ranges::contains(choices, each)) chosen = each;
  if (std::ranges::contains(choices, chosen)) return;
  throw Error{name,
              chosen.empty() ? fmt("it has several {}s", what) : fmt("it has no {} \"{}\"", what, chosen),
              fmt("Write hf:OWNER/NAME/CONFIG/SPLIT, with one of: {}.", shorten(join(choices, ", "), 400))};
}

}  // namespace

Result<HubDataset> parse_hub_dataset(std::string_view name) {
  std::string_view rest = trim(name);
  for (const std::string_view prefix : {"hf:", "//datasets/", "https://huggingface.co/datasets/"})
    if (rest.starts_with(prefix)) rest.remove_prefix(prefix.size());
  if (rest.ends_with('/')) rest.remove_suffix(1);
  std::vector<std::string_view> parts = split(rest, '/');
  std::string_view commit;
  if (const std::size_t at = parts.size() > 1 ? parts[1].find('@') : std::string_view::npos;
      at != std::string_view::npos) {
    commit = parts[1].substr(at + 1);
    parts[1] = parts[1].substr(0, at);
  }
  if (parts.size() < 2 || parts.size() > 4 || !std::ranges::all_of(parts, is_plain) ||
      !(commit.empty() || is_plain(commit)))
    return fail(shorten(name, 100), "this is not the name of a dataset on the hub",
                "Write it like hf:OWNER/NAME, or hf:OWNER/NAME/CONFIG/SPLIT.");
  parts.resize(4);
  return HubDataset{fmt("{}/{}", parts[0], parts[1]), std::string(commit), std::string(parts[2]),
                    std::string(parts[3])};
}

std::string name_of(const HubDataset& dataset) {
  const auto after = [](const char* mark, const std::string& part) {
    return part.empty() ? "" : mark + part;
  };
  return fmt("hf:{}{}{}{}", dataset.id, after("@", dataset.commit), after("/", dataset.config),
             after("/", dataset.split));
}

Result<std::vector<std::string>> choose_split(HubDataset& dataset, std::span<const std::string> paths) {
  return caught([&] {
    const std::string name = "hf:" + dataset.id;
    // The distinct values at `depth`, among the files that match what is settled above it.
    const auto names_at = [&](std::size_t depth) {
      std::vector<std::string> names;
      for (const std::string& path : paths) {
        const std::vector<std::string_view> parts = split(path, '/');
        if (parts.size() != 3 || !path.ends_with(".parquet") || !std::ranges::all_of(parts, is_plain))
          continue;
        if ((depth < 1 || parts[0] == dataset.config) && (depth < 2 || parts[1] == dataset.split))
          names.emplace_back(depth < 2 ? parts[depth] : path);
      }
      std::ranges::sort(names);
      names.erase(std::ranges::unique(names).begin(), names.end());
      return names;
    };
    if (names_at(0).empty())
      throw Error{name, "the hub has no Parquet copy of it", "Download its file, and name that."};
    settle(dataset.config, names_at(0), {"default"}, "config", name);
    settle(dataset.split, names_at(1), {"test", "validation"}, "split", name);
    if (dataset.split.starts_with("partial-") || dataset.split.ends_with("-part0"))
      throw Error{name, "it is so large that the hub has copied only its start",
                  "Download a random sample of it, and name that file."};
    return names_at(2);
  });
}

}  // namespace demur::data
