// What to ask a Hugging Face hub for, and which of a model's files the engine needs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "models/http.hpp"

namespace demur::models {

inline constexpr std::string_view kShardIndex = "model.safetensors.index.json";
inline constexpr std::size_t kMostSubfolders = 3;  // above a GGUF file

struct Hub {
  std::string endpoint;
  std::string token;
};

struct HubFile {
  std::string name;
  std::optional<std::int64_t> size;
  std::string hash;  // SHA-256 or git's SHA-1, told apart by length; empty if the hub gave none
  // Set where this is only `size` bytes of a file on the hub.
  std::string part_of;
  std::int64_t offset = 0;
};

struct HubListing {
  std::string commit;
  std::vector<HubFile> files;
};

// "owner/name", and so safe in an address and in a path.
bool is_hub_id(std::string_view model);
// The same of a file in a repository.
bool is_plain_path(std::string_view path);
bool is_commit(std::string_view revision);

HttpRequest listing_request(const Hub& hub, const std::string& id, const std::string& revision);
HttpRequest file_request(const Hub& hub, const std::string& id, const std::string& commit,
                         const std::string& name);

Result<HubListing> read_listing(const Hub& hub, const std::string& id, const std::string& revision,
                                const HttpResponse& response);

// Why a file did not come. It never quotes the response, which might echo the token.
Error download_error(const Hub& hub, const std::string& id, const std::string& name,
                     const HttpResponse& response);

// The hash that an ETag holds, or "".
std::string hash_in_etag(std::string_view etag);

// Of the files that a model has: its settings and tokenizer, and the index if the weights are in shards.
Result<std::vector<std::string>> small_files(const std::string& model, std::span<const std::string> present);

// `index` is the text of kShardIndex, where `small_files` named it.
Result<std::vector<std::string>> weight_files(const std::string& model, std::span<const std::string> present,
                                              const std::optional<std::string>& index);

// Spares the download of safetensors that Demur's engine would refuse.
Result<> check_family(const std::string& model, std::string_view config);

}  // namespace demur::models
