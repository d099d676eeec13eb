// A local model's files, in the store of downloads or in a user's folder. local_models.hpp describes the
// effects. A download lies in OWNER/NAME/COMMIT, and counts only once its manifest is there. Each
// GGUF file has a manifest of its own. Each function throws Error.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "host/shared/local_models.hpp"

namespace demur::host {

using FileSizes = std::map<std::string, std::int64_t>;

struct ModelFiles {
  std::string revision;
  std::string folder;               // empty for the store
  std::string prefix;               // before each name, in the store
  FileSizes sizes;                  // by name
  std::string file;                 // the GGUF file that was chosen among those of a repository or folder
  std::set<std::string> picked_by;  // as for StoredModel
};

// By path. `depth` is how far down to look in a user's folder.
Task<FileSizes> list_model_files(std::string folder, std::size_t depth = 0);

Task<std::string> read_model_file(const ModelFiles& files, std::string name);

// The safetensors files, once `files` has the small ones.
Task<std::vector<std::string>> weights_named_by(const std::string& model, const ModelFiles& files,
                                                const std::vector<std::string>& present);

// `kind` is "sha256" or "git". Empty where the host cannot work out the second.
Task<std::string> hash_model_file(const ModelFiles& files, std::string name, std::string kind);

Task<> delete_from_store(std::string path);

// `revision` is a commit, or a branch or tag as it stood when it was downloaded.
Task<std::optional<ModelFiles>> find_in_store(std::string id, std::string revision, std::string file);
Task<> mark_complete(const ModelFiles& files, std::string revision);

}  // namespace demur::host
