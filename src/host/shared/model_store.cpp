#include "host/shared/model_store.hpp"

#include <algorithm>
#include <utility>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/hub.hpp"

namespace demur::host {
namespace {

constexpr const char* kManifest = "demur.json";
constexpr std::int64_t kLargestText = 64 << 20;
// Small enough to hash between two frames of the page.
constexpr std::int64_t kHashSlice = 2 << 20;

Task<Outcome> file_effect(std::string name, Json arguments, std::string bytes = {}) {
  Outcome outcome = co_await effect(std::move(name), arguments, std::move(bytes));
  if (outcome.error.empty()) co_return outcome;
  const std::string folder = text_of(member(arguments, "folder"));
  throw Error{
      fmt("{}/{}", folder.empty() ? "the downloaded models" : folder, text_of(member(arguments, "path"))),
      fmt("it cannot be used ({})", outcome.error), "Check its permissions and the free space."};
}

Task<Outcome> read_slice(const ModelFiles& files, const std::string& name, std::int64_t offset,
                         std::int64_t size) {
  return file_effect(
      "model_read",
      {{"folder", files.folder}, {"path", files.prefix + name}, {"offset", offset}, {"size", size}});
}

std::string manifest_name(const std::string& file) {
  return file.empty() ? kManifest : fmt("{}.{}", file, kManifest);
}

std::string prefix_of(const StoredModel& model) { return fmt("{}/{}/", model.id, model.revision); }

Task<Json> read_manifest(std::string prefix, std::string file, const FileSizes& stored) {
  if (!stored.contains(prefix + manifest_name(file))) co_return Json();
  const ModelFiles files{.prefix = std::move(prefix)};
  co_return parse_json(co_await read_model_file(files, manifest_name(file))).value_or(Json());
}

std::set<std::string> picked_by_in(const Json& manifest) {
  std::set<std::string> picked_by;
  for (const Json& wanted : member(manifest, "picked_by")) picked_by.insert(text_of(wanted));
  return picked_by;
}

// None unless every file that the manifest lists is there, whole.
std::optional<FileSizes> whole_files(const Json& manifest, const std::string& prefix,
                                     const FileSizes& stored) {
  const Json& listed = member(manifest, "files");
  if (!listed.is_object()) return std::nullopt;
  FileSizes sizes;
  for (const auto& [name, size] : listed.get_ref<const Json::object_t&>()) {
    const auto found = stored.find(prefix + name);
    if (found == stored.end() || static_cast<double>(found->second) != number_of(size, -1))
      return std::nullopt;
    sizes[name] = found->second;
  }
  return sizes;
}

bool is_known_as(const Json& manifest, const std::string& revision) {
  return is_true(member(member(manifest, "known_as"), revision));
}

// The download that a stored file belongs to, without its size.
std::optional<StoredModel> owner_of(const std::string& path) {
  const auto parts = split(path, '/');
  if (parts.size() < 4 || !models::is_commit(parts[2])) return std::nullopt;
  StoredModel model{fmt("{}/{}", parts[0], parts[1]), std::string(parts[2])};
  std::string name = path.substr(prefix_of(model).size());
  if (const std::string end = fmt(".{}", kManifest); name.ends_with(end))
    name.resize(name.size() - end.size());
  if (models::is_gguf_name(name)) model.file = models::first_part_of(name);
  return model;
}

std::vector<StoredModel> downloads_in(const FileSizes& stored) {
  std::vector<StoredModel> models;
  for (const auto& [path, size] : stored) {
    const std::optional<StoredModel> owner = owner_of(path);
    if (!owner) continue;
    auto known = std::ranges::find_if(models, [&](const StoredModel& model) {
      return model.id == owner->id && model.revision == owner->revision && model.file == owner->file;
    });
    if (known == models.end()) known = models.insert(known, *owner);
    known->bytes += size;
  }
  return models;
}

}  // namespace

Task<FileSizes> list_model_files(std::string folder, std::size_t depth) {
  const Outcome listed = co_await file_effect("model_files", {{"folder", folder}, {"depth", depth}});
  FileSizes sizes;
  for (const Json& file : listed.value)
    sizes[text_of(member(file, "path"))] = static_cast<std::int64_t>(number_of(member(file, "size")));
  co_return sizes;
}

Task<std::string> read_model_file(const ModelFiles& files, std::string name) {
  co_return (co_await read_slice(files, name, 0, kLargestText)).bytes;
}

Task<std::vector<std::string>> weights_named_by(const std::string& model, const ModelFiles& files,
                                                const std::vector<std::string>& present) {
  std::optional<std::string> index;
  if (const std::string name(models::kShardIndex); files.sizes.contains(name))
    index = co_await read_model_file(files, name);
  co_return or_throw(models::weight_files(model, present, index));
}

Task<std::string> hash_model_file(const ModelFiles& files, std::string name, std::string kind) {
  const Json arguments = {{"folder", files.folder}, {"path", files.prefix + name}, {"kind", kind}};
  std::string hash = text_of((co_await file_effect("model_hash", arguments)).value);
  if (!hash.empty() || kind != "sha256") co_return hash;
  Sha256 running;
  for (std::int64_t offset = 0; offset < files.sizes.at(name); offset += kHashSlice)
    running.add((co_await read_slice(files, name, offset, kHashSlice)).bytes);
  co_return running.hex();
}

Task<> delete_from_store(std::string path) {
  co_await file_effect("model_delete", {{"path", path}});
  co_return {};
}

Task<std::optional<ModelFiles>> find_in_store(std::string id, std::string revision, std::string file) {
  const FileSizes stored = co_await list_model_files("");
  for (const StoredModel& model : downloads_in(stored)) {
    if (model.id != id) continue;
    const std::string prefix = prefix_of(model);
    const Json manifest = co_await read_manifest(prefix, model.file, stored);
    if (model.revision != revision && !is_known_as(manifest, revision)) continue;
    if (model.file != file && !picked_by_in(manifest).contains(ascii_lower(file))) continue;
    if (auto sizes = whole_files(manifest, prefix, stored))
      co_return ModelFiles{model.revision, "", prefix, std::move(*sizes), model.file};
  }
  co_return std::nullopt;
}

Task<> mark_complete(const ModelFiles& files, std::string revision) {
  const Json before = co_await read_manifest(files.prefix, files.file, co_await list_model_files(""));
  Json manifest;
  if (member(before, "known_as").is_object()) manifest["known_as"] = member(before, "known_as");
  manifest["known_as"][revision] = true;
  std::set<std::string> picked_by = picked_by_in(before);
  picked_by.insert(files.picked_by.begin(), files.picked_by.end());
  for (const std::string& wanted : picked_by) manifest["picked_by"].push_back(wanted);
  for (const auto& [name, size] : files.sizes) manifest["files"][name] = size;
  co_await file_effect("model_write", {{"path", files.prefix + manifest_name(files.file)}},
                       to_text(manifest));
  co_return {};
}

Task<std::vector<StoredModel>> stored_models() {
  const FileSizes stored = co_await list_model_files("");
  std::vector<StoredModel> models = downloads_in(stored);
  for (StoredModel& model : models) {
    const Json manifest = co_await read_manifest(prefix_of(model), model.file, stored);
    model.complete = whole_files(manifest, prefix_of(model), stored).has_value();
    model.picked_by = picked_by_in(manifest);
  }
  co_return models;
}

Task<> delete_stored_model(std::string name) {
  std::vector<std::string> names, doomed;
  for (const auto& [path, size] : co_await list_model_files("")) {
    const std::optional<StoredModel> owner = owner_of(path);
    if (!owner) continue;
    if (owner->id == name) co_return co_await delete_from_store(name);
    const std::string own_name = owner->file.empty() ? owner->id : fmt("{}/{}", owner->id, owner->file);
    if (own_name == name) doomed.push_back(path);
    if (!std::ranges::contains(names, own_name)) names.push_back(own_name);
  }
  if (doomed.empty())
    throw Error{name, "no such model has been downloaded",
                names.empty() ? "There is nothing to delete." : suggest_name(name, names)};
  for (const std::string& path : doomed) co_await delete_from_store(path);
  co_return {};
}

}  // namespace demur::host
