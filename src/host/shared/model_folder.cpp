#include "host/shared/model_folder.hpp"

#include <utility>
#include <vector>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "host/shared/model_progress.hpp"
#include "host/shared/paths.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/hub.hpp"

namespace demur::host {
namespace {

constexpr std::string_view kFingerprint = "sha256:";

// A folder and all that it holds.
struct OwnFolder {
  std::string path;
  FileSizes sizes;
  std::vector<std::string> names;
};

Task<OwnFolder> open_folder(std::string path, std::size_t depth) {
  OwnFolder folder{path, co_await list_model_files(path, depth)};
  for (const auto& [name, size] : folder.sizes) folder.names.push_back(name);
  co_return folder;
}

void take_files(ModelFiles& files, const OwnFolder& folder, const std::vector<std::string>& names) {
  for (const std::string& name : names) files.sizes[name] = folder.sizes.at(name);
}

Task<ModelFiles> gguf_at(const std::string& path) {
  const OwnFolder folder = co_await open_folder(folder_above(path), 0);
  const std::string name = path.substr(path.find_last_of("/\\") + 1);
  if (!folder.sizes.contains(name)) {
    const auto nearest = nearest_name(name, models::gguf_choices(folder.names));
    throw Error{path, "there is no such file",
                nearest ? fmt("Did you mean \"{}\"?", *nearest)
                        : R"(Check its path. For one on the hub, give "owner/name" as "model", and "file".)"};
  }
  ModelFiles files{.folder = folder.path};
  take_files(files, folder, or_throw(models::gguf_parts(path, folder.names, name)));
  co_return files;
}

Task<Result<ModelFiles>> safetensors_in(const OwnFolder& folder) {
  const auto small = models::small_files(folder.path, folder.names);
  if (!small) co_return std::unexpected(small.error());
  ModelFiles files{.folder = folder.path};
  const Result<> known = models::check_family(folder.path, co_await read_model_file(files, "config.json"));
  if (!known) co_return std::unexpected(known.error());
  take_files(files, folder, *small);
  take_files(files, folder, co_await weights_named_by(folder.path, files, folder.names));
  co_return files;
}

Task<ModelFiles> model_in(const OwnFolder& folder, const std::string& wanted) {
  if (folder.sizes.empty()) {
    throw Error{folder.path, "there is no such folder, or it holds no files",
                "Choose a .gguf file or the folder that holds the model's config.json, or name a model on "
                "the hub as \"owner/name\"."};
  }
  if (wanted.empty()) {
    Result<ModelFiles> files = co_await safetensors_in(folder);
    if (files || models::gguf_choices(folder.names).empty()) co_return or_throw(std::move(files));
  }
  ModelFiles files{.folder = folder.path,
                   .file = or_throw(models::choose_gguf(folder.path, folder.names, wanted))};
  take_files(files, folder, or_throw(models::gguf_parts(folder.path, folder.names, files.file)));
  co_return files;
}

// Of the lines that sha256sum prints, so that anyone can work it out.
Task<std::string> fingerprint_of(const ModelFiles& files, const std::string& model,
                                 const LocalOptions& options) {
  const ProgressRelay relay(options, {model, LocalProgress::Stage::checking});
  std::string lines;
  for (const auto& [name, size] : files.sizes) {
    stop_if_cancelled(model, options);
    lines += fmt("{}  {}\n", co_await hash_model_file(files, name, "sha256"), name);
  }
  co_return std::string(kFingerprint) + sha256_hex(lines);
}

}  // namespace

std::string folder_above(const std::string& path) {
  const std::size_t slash = path.find_last_of("/\\");
  if (slash == std::string::npos) return ".";
  const bool is_root = slash == 0 || path[slash - 1] == ':';
  return path.substr(0, is_root ? slash + 1 : slash);
}

Task<std::optional<ModelFiles>> find_on_disk(const models::ModelSpec& spec, const LocalOptions& options) {
  const std::string path = resolve_path(spec.model, options.folder_root);
  ModelFiles files;
  if (models::names_gguf_file(spec)) {
    files = co_await gguf_at(path);
  } else {
    const OwnFolder folder = co_await open_folder(path, spec.file.empty() ? 0 : models::kMostSubfolders);
    // "models/mine" could be either. A folder that is there wins, as in transformers.
    const bool is_here = folder.sizes.contains("config.json") || !models::gguf_choices(folder.names).empty();
    const bool is_own = spec.revision.empty() ? is_here : spec.revision.starts_with(kFingerprint);
    if (!is_own && models::is_hub_id(spec.model)) co_return std::nullopt;
    files = co_await model_in(folder, spec.file);
  }
  files.revision = co_await fingerprint_of(files, spec.model, options);
  if (spec.revision.empty() || spec.revision == files.revision) co_return files;
  throw Error{path,
              fmt("these are other weights: the run needs {}, and these are {}", shorten(spec.revision, 22),
                  shorten(files.revision, 22)),
              "Put the earlier files back, or start a new run with no \"revision\"."};
}

}  // namespace demur::host
