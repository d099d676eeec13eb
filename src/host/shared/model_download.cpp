#include "host/shared/model_download.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/model_folder.hpp"
#include "host/shared/model_progress.hpp"
#include "host/shared/network.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/hub.hpp"
#include "models/local/reader_model.hpp"
#include "models/url.hpp"

namespace demur::host {
namespace {

using Names = std::vector<std::string>;
using enum LocalProgress::Stage;

constexpr int kRangeNotSatisfiable = 416;
constexpr int kMostAttempts = 50;

struct Download {
  const LocalOptions& options;
  models::Hub hub;
  std::string id;
  models::HubListing listing;
  ModelFiles files;
  std::string label = id;  // for its progress
};

Task<std::int64_t> stored_size(std::string path) { co_return (co_await list_model_files(""))[path]; }

// Goes on after a broken connection for as long as each attempt brings more. Gives the hash in the ETag.
Task<std::string> transfer(Download& download, const models::HubFile& file) {
  const bool is_part = !file.part_of.empty();
  const std::string& name = is_part ? file.part_of : file.name;
  const models::HttpRequest request =
      models::file_request(download.hub, download.id, download.listing.commit, name);
  const std::string path = download.files.prefix + file.name;
  Json wanted = {{"url", request.url}, {"headers", request.headers}, {"path", path}};
  if (is_part) wanted["part"] = {file.offset, file.offset + file.size.value_or(0)};
  for (int attempt = 1;; ++attempt) {
    const std::int64_t before = co_await stored_size(path);
    admit_download(request);
    const Outcome outcome = co_await effect("model_download", wanted);
    stop_if_cancelled(download.id, download.options);
    if (!outcome.error.empty())
      throw Error{download.id, fmt("{} cannot be stored ({})", name, outcome.error),
                  "Free some space, or delete another model, and try again."};
    const std::string redirected_to = text_of(member(outcome.value, "redirected_to"));
    const bool from_hub =
        redirected_to.empty() || models::origin_of(redirected_to) == models::origin_of(request.url);
    if (!from_hub) note_redirect(redirected_to);
    const models::HttpResponse response{
        .status = static_cast<int>(number_of(member(outcome.value, "status"))),
        .network_error = text_of(member(outcome.value, "network_error"))};
    if (response.status == kRangeNotSatisfiable && before > 0) co_return "";
    if (response.status == 200 && is_part)
      throw Error{download.id, fmt("the hub would send all of {}, where only a part was asked for", name),
                  "Use a hub, or a mirror of it, that answers Range requests."};
    // A content network's ETag can look like a SHA-256 without being one.
    if (response.status == 200 || response.status == 206)
      co_return from_hub ? models::hash_in_etag(text_of(member(outcome.value, "etag"))) : "";
    if (response.status != 0 || attempt == kMostAttempts || co_await stored_size(path) <= before)
      throw models::download_error(download.hub, download.id, name, response);
  }
}

Task<> check_file(Download& download, const models::HubFile& file) {
  const std::int64_t size = download.files.sizes.at(file.name);
  std::string fault;
  if (file.size && size != *file.size) {
    fault = fmt("it has {} bytes, not {}", with_commas(size), with_commas(*file.size));
  } else if (!file.hash.empty()) {
    const std::string hash =
        co_await hash_model_file(download.files, file.name, models::is_commit(file.hash) ? "git" : "sha256");
    if (!hash.empty() && hash != file.hash) fault = "its hash is not the one that the hub lists";
  }
  if (fault.empty()) co_return {};
  co_await delete_from_store(download.files.prefix + file.name);
  throw Error{download.id, fmt("{} arrived damaged: {}", file.name, fault),
              "It has been deleted. Try again."};
}

Task<> download_files(Download& download, Names names, bool show_progress) {
  std::vector<models::HubFile> wanted;
  LocalProgress progress{.model = download.label};
  for (const std::string& name : names) {
    wanted.push_back(*std::ranges::find(download.listing.files, name, &models::HubFile::name));
    progress.size += wanted.back().size.value_or(0);
  }
  for (models::HubFile& file : wanted) {
    stop_if_cancelled(download.id, download.options);
    const std::string path = download.files.prefix + file.name;
    std::optional<ProgressRelay> relay;
    if (show_progress) relay.emplace(download.options, progress);
    if (co_await stored_size(path) != file.size) {
      std::string hash = co_await transfer(download, file);
      if (file.hash.empty()) file.hash = std::move(hash);
    }
    download.files.sizes[file.name] = co_await stored_size(path);
    progress.done += download.files.sizes[file.name];
    if (show_progress)
      relay.emplace(download.options, LocalProgress{download.label, checking, progress.done, progress.size});
    co_await check_file(download, file);
  }
  co_return {};
}

void allow_hub(const std::string& id, const LocalOptions& options) {
  // The error does not quote the address, which might hold a password.
  if (!models::origin_of(options.endpoint) || options.endpoint.find_first_of("?# ") != std::string::npos)
    throw Error{id, "the hub's address is not a plain http:// or https:// one",
                "Write it like \"https://huggingface.co\"."};
  allow_host(options.endpoint);
}

Task<ModelFiles> download_reader(const LocalOptions& options) {
  const std::string& id = models::reader_model().model;
  const models::HubListing& listing = models::reader_download();
  allow_hub(id, options);
  // Its files are public, so the user's token stays here.
  Download download{options,
                    {options.endpoint},
                    id,
                    listing,
                    {.revision = listing.commit, .prefix = fmt("{}/{}/", id, listing.commit)},
                    models::reader_model().name};
  Names names;
  for (const models::HubFile& file : listing.files) names.push_back(file.name);
  co_await download_files(download, names, true);
  co_await mark_complete(download.files, listing.commit);
  co_return std::move(download.files);
}

// Only its settings are fetched to find that out, and they are kept only if the answer is yes.
Task<Result<>> check_safetensors(Download& download, const Names& present) {
  if (const auto small = models::small_files(download.id, present); !small)
    co_return std::unexpected(small.error());
  const std::string config = "config.json";
  co_await download_files(download, Names(1, config), false);
  Result<> known = models::check_family(download.id, co_await read_model_file(download.files, config));
  if (known) co_return known;
  download.files.sizes.clear();
  co_await delete_from_store(download.files.prefix + config);
  co_return known;
}

Task<> download_gguf(Download& download, const Names& present, const std::string& wanted) {
  const auto choose = [&](std::string_view by) { return models::choose_gguf(download.id, present, by); };
  ModelFiles& files = download.files;
  files.file = or_throw(choose(wanted));
  if (wanted != files.file) files.picked_by.insert(ascii_lower(wanted));
  // So that asking for the same file in another way needs no request either.
  if (const std::string type = models::type_in_name(files.file); !type.empty() && choose(type) == files.file)
    files.picked_by.insert(ascii_lower(type));
  if (!models::small_files(download.id, present) && choose("") == files.file) files.picked_by.insert("");
  co_return co_await download_files(download, or_throw(models::gguf_parts(download.id, present, files.file)),
                                    true);
}

Task<ModelFiles> download_model(const models::ModelSpec& spec, const std::string& revision,
                                const LocalOptions& options) {
  const std::string& id = spec.model;
  allow_hub(id, options);
  Download download{options, {options.endpoint, options.token}, id};
  const models::HttpResponse response = co_await fetch(models::listing_request(download.hub, id, revision));
  download.listing = or_throw(models::read_listing(download.hub, id, revision, response));
  download.files = {.revision = download.listing.commit,
                    .prefix = fmt("{}/{}/", id, download.listing.commit)};
  Names present;
  for (const models::HubFile& file : download.listing.files)
    if (models::is_plain_path(file.name)) present.push_back(file.name);
  bool takes_gguf = !spec.file.empty();
  if (!takes_gguf) {
    const Result<> usable = co_await check_safetensors(download, present);
    if (models::gguf_choices(present).empty()) or_throw(usable);
    takes_gguf = !usable;
  }
  if (takes_gguf) {
    co_await download_gguf(download, present, spec.file);
  } else {
    co_await download_files(download, or_throw(models::small_files(id, present)), false);
    co_await download_files(download, co_await weights_named_by(id, download.files, present), true);
  }
  co_await mark_complete(download.files, revision);
  co_return std::move(download.files);
}

}  // namespace

Task<ModelFiles> obtain_model_files(const models::ModelSpec& spec, const LocalOptions& options) {
  if (auto own = co_await find_on_disk(spec, options)) co_return std::move(*own);
  const std::string revision = spec.revision.empty() ? "main" : spec.revision;
  if (auto stored = co_await find_in_store(spec.model, revision, spec.file)) co_return std::move(*stored);
  if (models::is_reader(spec)) co_return co_await download_reader(options);
  co_return co_await download_model(spec, revision, options);
}

}  // namespace demur::host
