#include "host/shared/model_download.hpp"

#include <algorithm>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/network.hpp"
#include "host/shared/paths.hpp"
#include "models/local/hub.hpp"
#include "models/local/reader_model.hpp"
#include "models/url.hpp"

namespace demur::host {
namespace {

using Names = std::vector<std::string>;
using enum LocalProgress::Stage;

constexpr std::string_view kFingerprint = "sha256:";
constexpr int kRangeNotSatisfiable = 416;
constexpr int kMostAttempts = 50;

const ProgressRelay* current_relay = nullptr;

const EventHandler kProgress("model_progress", [](Outcome event) {
  const auto bytes = [&](std::string_view name) {
    return static_cast<std::int64_t>(number_of(member(event.value, name)));
  };
  if (current_relay != nullptr) current_relay->report(bytes("done"), bytes("size"));
});

struct Download {
  const LocalOptions& options;
  models::Hub hub;
  std::string id;
  models::HubListing listing;
  ModelFiles files;
  std::string label = id;  // for its progress
};

Task<Names> weights_named_by(const std::string& model, const ModelFiles& files, const Names& present) {
  std::optional<std::string> index;
  if (const std::string name(models::kShardIndex); files.sizes.contains(name))
    index = co_await read_model_file(files, name);
  co_return or_throw(models::weight_files(model, present, index));
}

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

Task<ModelFiles> download_model(const std::string& id, const std::string& revision,
                                const LocalOptions& options) {
  allow_hub(id, options);
  Download download{options, {options.endpoint, options.token}, id};
  const models::HttpResponse response = co_await fetch(models::listing_request(download.hub, id, revision));
  download.listing = or_throw(models::read_listing(download.hub, id, revision, response));
  download.files = {.revision = download.listing.commit,
                    .prefix = fmt("{}/{}/", id, download.listing.commit)};
  Names present;
  for (const models::HubFile& file : download.listing.files) present.push_back(file.name);
  co_await download_files(download, or_throw(models::small_files(id, present)), false);
  or_throw(models::check_family(id, co_await read_model_file(download.files, "config.json")));
  co_await download_files(download, co_await weights_named_by(id, download.files, present), true);
  co_await mark_complete(download.files, revision);
  co_return std::move(download.files);
}

Task<ModelFiles> read_folder(const models::ModelSpec& spec, const LocalOptions& options, ModelFiles all) {
  if (all.sizes.empty()) {
    throw Error{all.folder, "there is no such folder, or it holds no files",
                "Choose the folder that holds the model's config.json, or name a model on the hub as "
                "\"owner/name\"."};
  }
  Names present;
  for (const auto& [name, size] : all.sizes) present.push_back(name);
  ModelFiles files{.folder = all.folder};
  for (const std::string& name : or_throw(models::small_files(all.folder, present)))
    files.sizes[name] = all.sizes[name];
  for (const std::string& name : co_await weights_named_by(all.folder, files, present))
    files.sizes[name] = all.sizes[name];
  const ProgressRelay relay(options, {spec.model, checking});
  // The lines that sha256sum prints, so that anyone can work the fingerprint out.
  std::string lines;
  for (const auto& [name, size] : files.sizes) {
    stop_if_cancelled(spec.model, options);
    lines += fmt("{}  {}\n", co_await hash_model_file(files, name, "sha256"), name);
  }
  files.revision = std::string(kFingerprint) + sha256_hex(lines);
  if (spec.revision.empty() || spec.revision == files.revision) co_return files;
  throw Error{files.folder,
              fmt("these are other weights: the run needs {}, and the folder's files are {}",
                  shorten(spec.revision, 22), shorten(files.revision, 22)),
              "Put the earlier files back, or start a new run with no \"revision\"."};
}

}  // namespace

ProgressRelay::ProgressRelay(const LocalOptions& options, LocalProgress start)
    : options_(options), start_(std::move(start)) {
  current_relay = this;
  report(0, 0);
}

ProgressRelay::~ProgressRelay() {
  if (current_relay == this) current_relay = nullptr;
}

void ProgressRelay::report(std::int64_t done, std::int64_t size) const {
  LocalProgress progress = start_;
  if (progress.size == 0 && size > 0) progress.size = start_.done + size;
  progress.done += done;
  if (options_.on_progress) options_.on_progress(progress);
}

void stop_if_cancelled(const std::string& model, const LocalOptions& options) {
  if (options.cancelled && options.cancelled())
    throw Error{model, "you stopped it", "A download goes on where it stopped."};
}

Task<ModelFiles> obtain_model_files(const models::ModelSpec& spec, const LocalOptions& options) {
  ModelFiles in_folder{.folder = resolve_path(spec.model, options.folder_root)};
  in_folder.sizes = co_await list_model_files(in_folder.folder);
  // "models/mine" could be either. A folder that is there wins, as in transformers.
  const bool is_folder = spec.revision.empty() ? in_folder.sizes.contains("config.json")
                                               : spec.revision.starts_with(kFingerprint);
  if (is_folder || !models::is_hub_id(spec.model))
    co_return co_await read_folder(spec, options, std::move(in_folder));
  const std::string revision = spec.revision.empty() ? "main" : spec.revision;
  if (auto stored = co_await find_in_store(spec.model, revision)) co_return std::move(*stored);
  if (models::is_reader(spec)) co_return co_await download_reader(options);
  co_return co_await download_model(spec.model, revision, options);
}

}  // namespace demur::host
