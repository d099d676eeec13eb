#include "host/shared/hub_tables.hpp"

#include <utility>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "data/tables/grid.hpp"
#include "data/tables/json_rows.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/network.hpp"
#include "host/shared/tables.hpp"
#include "models/formats/format.hpp"
#include "models/url.hpp"

namespace demur::host {
namespace {

constexpr std::string_view kNotAtHub = "there is no such dataset, or the hub has no Parquet copy of it";

Json hub_cache_key(const models::Hub& hub, const std::string& path) {
  return {{"key", "hub/" + sha256_hex(hub.endpoint + path)}};
}

Task<std::optional<std::string>> cached(const models::Hub& hub, std::string path) {
  Outcome kept = co_await effect("cache_get", hub_cache_key(hub, path));
  if (!is_true(member(kept.value, "found"))) co_return std::nullopt;
  co_return std::move(kept.bytes);
}

Task<models::HttpResponse> ask_hub(const models::Hub& hub, std::string path) {
  models::HttpRequest request{.url = models::join_url(hub.endpoint, path),
                              .timeout_ms = 600'000,
                              .carries_key = !hub.token.empty(),
                              .purpose = "a request for a dataset"};
  models::add_bearer(request, hub.token);
  allow_host(request.url);
  models::HttpResponse response = co_await fetch_download(std::move(request));
  if (response.status == 200) co_await effect("cache_put", hub_cache_key(hub, path), response.body);
  co_return response;
}

// It never quotes the response, which might echo the token.
Error fault_of(const std::string& name, const models::HttpResponse& response) {
  if (response.cancelled) return {name, "you stopped the download", "Load it again when you like."};
  if (response.status == 0)
    return {name, fmt("the hub could not be reached ({})", response.network_error),
            "Check the connection, and try again."};
  if (response.status == 401 || response.status == 403)
    return {name, "there is no such dataset, or it is private or gated",
            "Check the name. For a gated one, accept its terms, and give the command HF_TOKEN."};
  if (response.status == 404)
    return {name, std::string(kNotAtHub), "Check the name, or download its file and name that."};
  return {name, fmt("the hub answered HTTP {}", response.status), "Try again later."};
}

// What lies at a commit never changes, so the cache comes first. A branch may have moved.
Task<std::string> get(const models::Hub& hub, std::string path, bool is_fixed, std::string name) {
  auto kept = co_await cached(hub, path);
  if (kept && is_fixed) co_return std::move(*kept);
  models::HttpResponse response = co_await ask_hub(hub, path);
  if (response.status == 200) co_return std::move(response.body);
  if (kept && response.status == 0 && !response.cancelled) co_return std::move(*kept);
  throw fault_of(name, response);
}

Task<HubTable> load_at_commit(const models::Hub& hub, data::HubDataset dataset, std::string name) {
  const std::string where = fmt("api/datasets/{}/revision/{}", dataset.id,
                                dataset.commit.empty() ? "refs%2Fconvert%2Fparquet" : dataset.commit);
  const Json listing =
      parse_json(co_await get(hub, where, models::is_commit(dataset.commit), name)).value_or(Json());
  dataset.commit = text_of(member(listing, "sha"));
  if (!models::is_commit(dataset.commit))
    throw Error{name, fmt("{} did not answer as a hub does", hub.endpoint), "Check the hub's address."};
  std::vector<std::string> paths;
  for (const Json& file : member(listing, "siblings")) paths.push_back(text_of(member(file, "rfilename")));
  paths = or_throw(data::choose_split(dataset, paths));

  HubTable loaded;
  std::string rows;
  for (const std::string& path : paths) {
    std::string bytes =
        co_await get(hub, fmt("datasets/{}/resolve/{}/{}", dataset.id, dataset.commit, path), true, name);
    loaded.provenance.unpinned_files[fmt("hf:{}@{}/{}", dataset.id, dataset.commit, path)] =
        sha256_hex(bytes);
    rows += or_throw(co_await parquet_rows(std::move(bytes), name));
    if (rows.size() > data::kMaxFileBytes) throw data::too_many_bytes(name);
  }
  loaded.table = or_throw(data::read_json_rows(rows, name_of(dataset), false));
  loaded.table.notes.push_back(fmt("Read {}. Its licence is on its page at the hub.", name_of(dataset)));
  co_return loaded;
}

}  // namespace

Task<HubTable> load_hub_table(models::Hub hub, std::string name) {
  data::HubDataset dataset = or_throw(data::parse_hub_dataset(name));
  try {
    co_return co_await load_at_commit(hub, dataset, name);
  } catch (const Error& error) {
    if (error.cause != kNotAtHub || !models::is_commit(dataset.commit)) throw;
  }
  // The hub forgets a Parquet copy's commit each time that it converts a dataset anew.
  const std::string gone = std::exchange(dataset.commit, {});
  HubTable loaded = co_await load_at_commit(hub, dataset, name);
  loaded.provenance.notes.push_back(
      {fmt("The hub no longer has the commit {}, so {} was read in its place. Its rows may differ.",
           gone.substr(0, 12), loaded.table.file)});
  loaded.table.notes.push_back(loaded.provenance.notes.back().text);
  co_return loaded;
}

}  // namespace demur::host
