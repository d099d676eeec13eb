#include "host/shared/model_store.hpp"

#include <algorithm>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "models/local/hub.hpp"

namespace demur::host {
namespace {

using Sizes = std::map<std::string, std::int64_t>;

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

Task<Json> read_manifest(std::string prefix, const Sizes& stored) {
  if (!stored.contains(prefix + kManifest)) co_return Json();
  const ModelFiles files{.prefix = std::move(prefix)};
  co_return parse_json(co_await read_model_file(files, kManifest)).value_or(Json());
}

// None unless every file that the manifest lists is there, whole.
std::optional<Sizes> whole_files(const Json& manifest, const std::string& prefix, const Sizes& stored) {
  const Json& listed = member(manifest, "files");
  if (!listed.is_object()) return std::nullopt;
  Sizes sizes;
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

std::vector<StoredModel> downloads_in(const Sizes& stored) {
  std::vector<StoredModel> models;
  for (const auto& [path, size] : stored) {
    const auto parts = split(path, '/');
    if (parts.size() != 4 || !models::is_commit(parts[2])) continue;
    const StoredModel model{fmt("{}/{}", parts[0], parts[1]), std::string(parts[2])};
    if (models.empty() || models.back().id != model.id || models.back().revision != model.revision)
      models.push_back(model);
    models.back().bytes += size;
  }
  return models;
}

}  // namespace

Task<Sizes> list_model_files(std::string folder) {
  const Outcome listed = co_await file_effect("model_files", {{"folder", folder}});
  Sizes sizes;
  for (const Json& file : listed.value)
    sizes[text_of(member(file, "path"))] = static_cast<std::int64_t>(number_of(member(file, "size")));
  co_return sizes;
}

Task<std::string> read_model_file(const ModelFiles& files, std::string name) {
  co_return (co_await read_slice(files, name, 0, kLargestText)).bytes;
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

Task<std::optional<ModelFiles>> find_in_store(std::string id, std::string revision) {
  const Sizes stored = co_await list_model_files("");
  for (const StoredModel& model : downloads_in(stored)) {
    if (model.id != id) continue;
    const std::string prefix = fmt("{}/{}/", id, model.revision);
    const Json manifest = co_await read_manifest(prefix, stored);
    if (model.revision != revision && !is_known_as(manifest, revision)) continue;
    if (auto sizes = whole_files(manifest, prefix, stored))
      co_return ModelFiles{model.revision, "", prefix, std::move(*sizes)};
  }
  co_return std::nullopt;
}

Task<> mark_complete(const ModelFiles& files, std::string revision) {
  const Json before = co_await read_manifest(files.prefix, co_await list_model_files(""));
  Json manifest;
  if (member(before, "known_as").is_object()) manifest["known_as"] = member(before, "known_as");
  manifest["known_as"][revision] = true;
  for (const auto& [name, size] : files.sizes) manifest["files"][name] = size;
  co_await file_effect("model_write", {{"path", files.prefix + kManifest}}, to_text(manifest));
  co_return {};
}

Task<std::vector<StoredModel>> stored_models() {
  const Sizes stored = co_await list_model_files("");
  std::vector<StoredModel> models = downloads_in(stored);
  for (StoredModel& model : models) {
    const std::string prefix = fmt("{}/{}/", model.id, model.revision);
    model.complete = whole_files(co_await read_manifest(prefix, stored), prefix, stored).has_value();
  }
  co_return models;
}

Task<> delete_stored_model(std::string id) {
  std::vector<std::string> ids;
  for (const StoredModel& model : downloads_in(co_await list_model_files(""))) {
    if (!std::ranges::contains(ids, model.id)) ids.push_back(model.id);
  }
  if (!std::ranges::contains(ids, id))
    throw Error{id, "no such model has been downloaded",
                ids.empty() ? "There is nothing to delete." : suggest_name(id, ids)};
  co_return co_await delete_from_store(id);
}

}  // namespace demur::host
