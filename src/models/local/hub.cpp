#include "models/local/hub.hpp"

#include <algorithm>
#include <cctype>

#include "models/formats/format.hpp"
#include "models/url.hpp"

namespace demur::models {
namespace {

constexpr std::string_view kOneFile = "model.safetensors";
constexpr std::string_view kNeeded[] = {"config.json", "tokenizer.json"};
constexpr std::string_view kUseful[] = {"generation_config.json", "tokenizer_config.json",
                                        "special_tokens_map.json", "chat_template.jinja"};
constexpr std::string_view kFamilies[] = {"llama", "qwen2", "qwen3"};
constexpr std::string_view kUseTheOriginal =
    "Use a GGUF copy of the model, or the publisher's own files as transformers saves them.";

bool is_plain_name(std::string_view name) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || std::string_view("._-").contains(letter);
  };
  return !name.empty() && !name.starts_with('.') && std::ranges::all_of(name, is_plain);
}

bool is_hex(std::string_view text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

HttpRequest request_of(const Hub& hub, const std::string& id, const std::string& path) {
  HttpRequest request{.url = join_url(hub.endpoint, path),
                      .follow_redirects = true,
                      .carries_key = !hub.token.empty(),
                      .purpose = "a request for the files of " + id};
  add_bearer(request, hub.token);
  return request;
}

Error failed(const Hub& hub, const std::string& id, std::string_view what, const HttpResponse& response) {
  if (response.withheld) return {id, "nothing was sent", response.network_error};
  if (response.status == 0) {
    return {id, fmt("{} could not be fetched from {} ({})", what, hub.endpoint, response.network_error),
            "Check the connection and try again: a download goes on where it stopped."};
  }
  return {id, fmt("{} answered HTTP {} for {}", hub.endpoint, response.status, what), "Try again later."};
}

bool is_refusal(const HttpResponse& response) { return response.status == 401 || response.status == 403; }

HubFile file_of(const Json& sibling) {
  HubFile file{.name = text_of(member(sibling, "rfilename"))};
  if (const double size = number_of(member(sibling, "size"), -1); size >= 0 && size < 1e15)
    file.size = static_cast<std::int64_t>(size);
  // A large file's blob is only a pointer to it.
  const Json& large = member(sibling, "lfs");
  file.hash = hash_in_etag(text_of(large.is_object() ? member(large, "sha256") : member(sibling, "blobId")));
  return file;
}

}  // namespace

bool is_hub_id(std::string_view model) {
  const auto parts = split(model, '/');
  return parts.size() == 2 && std::ranges::all_of(parts, is_plain_name);
}

bool is_plain_path(std::string_view path) {
  const auto parts = split(path, '/');
  return !parts.empty() && parts.size() <= kMostSubfolders + 1 && std::ranges::all_of(parts, is_plain_name);
}

bool is_commit(std::string_view revision) { return is_hex(revision, 40); }

HttpRequest listing_request(const Hub& hub, const std::string& id, const std::string& revision) {
  return request_of(hub, id, fmt("api/models/{}/revision/{}?blobs=true", id, percent_encoded(revision)));
}

HttpRequest file_request(const Hub& hub, const std::string& id, const std::string& commit,
                         const std::string& name) {
  return request_of(hub, id, fmt("{}/resolve/{}/{}", id, commit, name));
}

Result<HubListing> read_listing(const Hub& hub, const std::string& id, const std::string& revision,
                                const HttpResponse& response) {
  // To a stranger, the hub answers alike for a private model and for none.
  if (is_refusal(response) || response.status == 404) {
    return fail(
        id,
        fmt("{} has no such model at revision \"{}\", or {} (HTTP {})", hub.endpoint, revision,
            hub.token.empty() ? "it is private" : "it does not accept the token", response.status),
        "Check the name and the revision. A private model needs a valid token (HF_TOKEN in the command).");
  }
  if (response.redirected)
    return fail(id, "the hub knows this model by another name", "Copy the name from its page.");
  if (response.status != 200) return std::unexpected(failed(hub, id, "the list of its files", response));
  const Json body = parse_json(response.body).value_or(Json());
  HubListing listing{.commit = text_of(member(body, "sha"))};
  if (!is_commit(listing.commit) || (is_commit(revision) && listing.commit != revision))
    return fail(id, fmt("{} did not answer as a model hub does", hub.endpoint), "Check the hub's address.");
  for (const Json& sibling : list_in(body, "siblings")) listing.files.push_back(file_of(sibling));
  return listing;
}

Error download_error(const Hub& hub, const std::string& id, const std::string& name,
                     const HttpResponse& response) {
  if (!is_refusal(response)) return failed(hub, id, name, response);
  return {
      id,
      fmt("this model is gated, and {} (HTTP {} for {})",
          hub.token.empty() ? "no token was given" : "the token has no access to it", response.status, name),
      fmt("Accept its terms at {}, and use that account's token (HF_TOKEN in the command). Or download it "
          "yourself and choose the folder.",
          join_url(hub.endpoint, id))};
}

std::string hash_in_etag(std::string_view etag) {
  const std::string bare = replace_all(etag.substr(etag.starts_with("W/") ? 2 : 0), "\"", "");
  return is_hex(bare, 40) || is_hex(bare, 64) ? bare : "";
}

Result<std::vector<std::string>> small_files(const std::string& model, std::span<const std::string> present) {
  const auto has = [&](std::string_view name) { return std::ranges::contains(present, name); };
  std::vector<std::string> names;
  for (const std::string_view name : kNeeded) {
    if (!has(name)) return fail(model, fmt("it has no {}", name), std::string(kUseTheOriginal));
    names.emplace_back(name);
  }
  for (const std::string_view name : kUseful) {
    if (has(name)) names.emplace_back(name);
  }
  if (has(kOneFile)) return names;
  if (!has(kShardIndex))
    return fail(model, fmt("it has neither {} nor {}", kOneFile, kShardIndex), std::string(kUseTheOriginal));
  names.emplace_back(kShardIndex);
  return names;
}

Result<std::vector<std::string>> weight_files(const std::string& model, std::span<const std::string> present,
                                              const std::optional<std::string>& index) {
  if (!index) return std::vector{std::string(kOneFile)};
  const std::string place = fmt("{}, {}", model, kShardIndex);
  const Json parsed = parse_json(*index).value_or(Json());
  std::vector<std::string> names;
  for (const Json& value : member(parsed, "weight_map")) {
    std::string name = text_of(value);
    if (!is_plain_name(name) || !name.ends_with(".safetensors"))
      return fail(place, fmt("\"{}\" is not a safetensors file in the model's own folder", shorten(name, 80)),
                  std::string(kUseTheOriginal));
    if (!std::ranges::contains(present, name))
      return fail(place, fmt("it names {}, which is missing", name), "Get all of the model's files.");
    if (!std::ranges::contains(names, name)) names.push_back(std::move(name));
  }
  if (names.empty()) return fail(place, "it names no shard", "Get the file again.");
  std::ranges::sort(names);
  return names;
}

Result<> check_family(const std::string& model, std::string_view config) {
  const std::string family = text_of(member(parse_json(config).value_or(Json()), "model_type"));
  if (std::ranges::contains(kFamilies, family)) return {};
  return fail(model, fmt("its architecture, \"{}\", runs only from a GGUF file", shorten(family, 60)),
              "Use a GGUF copy of it. On the hub, the name of one most often ends in \"-GGUF\".");
}

}  // namespace demur::models
