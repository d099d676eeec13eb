#include "host/shared/datasets.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "benchmarks/recipes.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/network.hpp"

namespace demur::host {
namespace {

constexpr double kDownloadTimeoutMs = 600'000;

constexpr std::string_view kDownloadStopped = "You stopped the download";

// A file as it was found, still packed.
struct Copy {
  std::string bytes;
  std::string origin;
  bool downloaded = false;
};

std::string how_to_supply(const data::RecipeFile& file, const std::string& folder) {
  const std::string saving = folder.empty() ? fmt("save it as DIR/{} and pass --data DIR", file.path)
                                            : fmt("save it as {}/{}", folder, file.path);
  if (file.directions.empty())
    return fmt("Check the connection. The command can also read a copy: {}.", saving);
  return fmt("{} In the page, choose the file; for the command, {}.", file.directions, saving);
}

// Nothing else would tell an unpinned copy from one that came from an earlier address.
Json cache_key(const data::RecipeFile& file) {
  if (!file.sha256.empty()) return {{"key", file.path}};
  return {{"key", fmt("{}.{}", file.path, sha256_hex(join(file.urls, " ")).substr(0, 12))}};
}

Task<Copy> download(const data::RecipeFile& file, const std::string& folder) {
  Error error{file.path, "Demur cannot download this file", how_to_supply(file, folder)};
  for (const std::string& url : file.urls) {
    allow_host(url);  // the user chose this dataset, and its recipe pins the address
    models::HttpResponse response = co_await fetch({.url = url,
                                                    .timeout_ms = kDownloadTimeoutMs,
                                                    .follow_redirects = true,
                                                    .purpose = "a request for a dataset"});
    if (response.cancelled) throw Error{"", std::string(kDownloadStopped), "What had come whole is kept."};
    if (response.status == 200) {
      const auto checked = data::check_recipe_file(file, response.body, url);
      if (checked) co_return Copy{std::move(response.body), url, true};
      error = checked.error();
    } else {
      error = {url,
               fmt("the download failed ({})",
                   response.status == 0 ? response.network_error : fmt("HTTP {}", response.status)),
               how_to_supply(file, folder)};
    }
  }
  throw Error(std::move(error));
}

Task<Copy> find_copy(const data::RecipeFile& file, const std::string& folder) {
  if (!file.built_in.empty()) co_return Copy{std::string(file.built_in), file.path};
  if (!folder.empty()) {
    const std::string path = fmt("{}/{}", folder, file.path);
    Outcome local = co_await effect("read_file", {{"path", path}});
    if (local.error.empty()) {
      or_throw(data::check_recipe_file(file, local.bytes, path));
      co_return Copy{std::move(local.bytes), path};
    }
    if (!local.error.starts_with("ENOENT"))
      throw Error{path, fmt("it cannot be read ({})", local.error), "Check the path and its permissions."};
  }
  Outcome cached = co_await effect("cache_get", cache_key(file));
  if (is_true(member(cached.value, "found")) && data::check_recipe_file(file, cached.bytes, ""))
    co_return Copy{std::move(cached.bytes), fmt("the cached {}", file.path)};
  co_return co_await download(file, folder);
}

// A cache that cannot be written costs only another download.
Task<> cache(const data::RecipeFile& file, Copy& copy) {
  if (std::exchange(copy.downloaded, false)) co_await effect("cache_put", cache_key(file), copy.bytes);
  co_return {};
}

Task<std::string> unpack(const data::RecipeFile& file, const Copy& copy) {
  if (!data::is_packed(file, copy.bytes)) co_return copy.bytes;
  const std::size_t colon = file.packing.find(':');
  const Json packing = {{"format", file.packing.substr(0, colon)},
                        {"member", colon == std::string::npos ? "" : file.packing.substr(colon + 1)}};
  Outcome unpacked = co_await effect("unpack", packing, copy.bytes);
  if (unpacked.error.empty()) co_return std::move(unpacked.bytes);
  throw Error{copy.origin, fmt("it cannot be unpacked ({})", unpacked.error), "Get the file again."};
}

bool uses(std::span<const data::Recipe* const> parts, const std::string& path) {
  return std::ranges::any_of(parts, [&](const data::Recipe* part) {
    return std::ranges::contains(part->files, path, &data::RecipeFile::path);
  });
}

struct Loader {
  std::string folder;
  SuppliedFiles supplied;
  std::map<std::string, Copy> copies;  // by path, for as long as a part needs them
  LoadedDataset dataset;
};

Task<std::string> load_file(Loader& loader, const data::RecipeFile& file) {
  if (!loader.copies.contains(file.path)) {
    Copy copy;
    if (const auto chosen = loader.supplied.find(file.path); chosen != loader.supplied.end()) {
      copy = {std::move(chosen->second), fmt("the file chosen as {}", file.path)};
      or_throw(data::check_recipe_file(file, copy.bytes, copy.origin));
    } else {
      copy = co_await find_copy(file, loader.folder);
    }
    if (file.sha256.empty())
      loader.dataset.provenance.unpinned_files[file.path] = sha256_hex(copy.bytes);
    else
      co_await cache(file, copy);
    loader.copies[file.path] = std::move(copy);
  }
  co_return co_await unpack(file, loader.copies[file.path]);
}

Task<> load_part(Loader& loader, const data::Recipe& part, std::span<const data::Recipe* const> later_parts) {
  std::vector<std::string> contents;
  contents.reserve(part.files.size());
  for (const data::RecipeFile& file : part.files) contents.push_back(co_await load_file(loader, file));
  std::vector<data::Item> items = or_throw(benchmarks::read_recipe(part, contents));
  std::ranges::move(items, std::back_inserter(loader.dataset.items));
  // An unpinned download is trusted only once every reader has accepted it.
  for (const data::RecipeFile& file : part.files) {
    if (uses(later_parts, file.path)) continue;
    co_await cache(file, loader.copies[file.path]);
    loader.copies.erase(file.path);
  }
  co_return {};
}

}  // namespace

Task<LoadedDataset> load_recipe(const data::Recipe& recipe, RecipeSources sources) {
  Loader loader{std::move(sources.folder), std::move(sources.supplied)};
  std::vector<const data::Recipe*> parts = data::parts_of(recipe);
  std::erase_if(parts,
                [&](const data::Recipe* part) { return std::ranges::contains(sources.without, part->name); });
  std::optional<Error> first_fault;
  std::vector<std::string> failed;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    try {
      co_await load_part(loader, *parts[i], std::span(parts).subspan(i + 1));
    } catch (Error& error) {
      if (parts[i] == &recipe || error.cause == kDownloadStopped) throw;
      error.place = fmt("the part \"{}\", {}", parts[i]->name, error.place);
      if (!first_fault) first_fault = std::move(error);
      failed.push_back(parts[i]->name);
    }
  }
  if (first_fault && !loader.dataset.items.empty() && sources.on_failed_parts)
    sources.on_failed_parts(std::move(failed));
  if (first_fault) throw Error(*first_fault);
  if (sources.without.empty()) or_throw(data::check_recipe_count(recipe, loader.dataset.items.size()));
  co_return std::move(loader.dataset);
}

Task<std::string> load_pinned_file(data::RecipeFile file, std::string folder) {
  Loader loader{std::move(folder)};
  co_return co_await load_file(loader, file);
}

}  // namespace demur::host
