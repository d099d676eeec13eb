// A local model's files, in the store of downloads or in a user's folder. local_models.hpp describes the
// effects. A download lies in OWNER/NAME/COMMIT, and counts only once its manifest is there.
// Each function throws Error.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "host/shared/local_models.hpp"

namespace demur::host {

struct ModelFiles {
  std::string revision;
  std::string folder;                         // empty for the store
  std::string prefix;                         // before each name, in the store
  std::map<std::string, std::int64_t> sizes;  // by name
};

// By path.
Task<std::map<std::string, std::int64_t>> list_model_files(std::string folder);

Task<std::string> read_model_file(const ModelFiles& files, std::string name);

// `kind` is "sha256" or "git". Empty where the host cannot work out the second.
Task<std::string> hash_model_file(const ModelFiles& files, std::string name, std::string kind);

Task<> delete_from_store(std::string path);

// `revision` is a commit, or a branch or tag as it stood when it was downloaded.
Task<std::optional<ModelFiles>> find_in_store(std::string id, std::string revision);
Task<> mark_complete(const ModelFiles& files, std::string revision);

}  // namespace demur::host
