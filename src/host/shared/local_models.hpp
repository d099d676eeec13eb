// Local models: getting their files, and loading them into engines that `send_request` then reaches.
//
// The effects that a host provides (web/node/model-files.js and local-engines.js are the command's).
// `path` has slashes and is plain: no "..". With `folder` empty it lies in the host's store of downloads;
// otherwise in the user's folder of that name, which is only ever read.
//   model_files {folder, depth}     gives [{path, size}]: all the store's files, or those in the folder and
//                                   up to `depth` folders down; [] where there is no such folder
//   model_read {folder, path, offset, size}   gives those bytes, or fewer at the file's end
//   model_hash {folder, path, kind} gives the file's hash in hex, for kind "sha256" or "git" (the SHA-1 of
//                                   a blob); or null, and then the core works out SHA-256 by `model_read`
//   model_write {path}              takes the bytes
//   model_delete {path}             a file, or a folder with all in it; a missing one is no error
//   model_download {url, headers, path, part}
//       A GET that follows redirects, dropping `authorization` at another origin. Where `path` already
//       holds N bytes it asks for "Range: bytes=N-". It appends a 206, starts over on a 200, and stores no
// other body. With `part`, [first, end], it asks for just those bytes, and stores only a 206.
//       What came before a failure is kept. Now and then it sends the event
//       `model_progress {done, size}`, in bytes of the whole file (`size` 0 if unknown). It gives
//       {status, network_error, redirected_to, etag}: `status` is 0 unless the response came whole, and
//       `etag` is X-Linked-Etag, else ETag. It throws where the bytes cannot be stored.
//   engine_load {engine, folder, files: {NAME: path}, weight_bits, device, reader}
//       Files that end in .gguf are one GGUF model, whole or in parts. It starts workers under the name
//       `engine` and calls `load` of web/engine/client.js, sending `model_progress {done, size}`. Gives
//       load's result, or throws.
//   engine_generate {engine, request}   gives generate's result, or {error, fatal}
//   engine_close {engine}
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "host/platform/task.hpp"
#include "models/http.hpp"
#include "models/local/engine_used.hpp"
#include "run/experiment/experiment.hpp"

namespace demur::host {

struct LocalProgress {
  enum class Stage { downloading, checking, loading };

  std::string model;
  Stage stage = Stage::downloading;
  std::int64_t done = 0;  // bytes
  std::int64_t size = 0;  // 0 if unknown
};

struct LocalOptions {
  std::string endpoint = "https://huggingface.co";
  std::string token;        // goes to the endpoint's origin only
  std::string folder_root;  // put before a relative folder's name: empty, or ending in a slash
  std::function<void(const LocalProgress&)> on_progress;
  // Asked before each file and each load. To stop in mid-file, also make `model_download` fail.
  std::function<bool()> cancelled;
};

struct LoadedModel {
  models::ModelSpec spec;  // with its revision and file filled in
  models::EngineUsed used;
  bool on_gpu = false;
  bool software = false;  // a WebGPU adapter that is really the CPU
};

// The reader counts as one.
bool has_local_model(const run::Experiment& experiment);

// Finds the files, downloads those that are missing, and loads them, unless they are loaded already. It
// opens the gate to the endpoint, so call it only once the user has chosen to run. A model in the store needs
// no request. One call at a time. Throws Error.
Task<LoadedModel> load_local_model(models::ModelSpec spec, LocalOptions options);

// The same for each local model, the judge and the reader, after closing engines that it does not use. Give
// the result to `start_run` or `resume_run`: it holds the revisions and files. To resume, pass the run's
// experiment as `begun`, whose revisions and files then stand where `experiment` names none.
Task<run::Experiment> load_local_models(run::Experiment experiment, LocalOptions options,
                                        const run::Experiment* begun = nullptr);

// Those whose engines are running.
std::vector<LoadedModel> loaded_local_models();
void close_local_models();

// For `send_request`.
void send_to_engine(const models::HttpRequest& request, std::function<void(models::HttpResponse)> done);

struct StoredModel {
  std::string id;
  std::string revision;
  std::int64_t bytes = 0;
  bool complete = false;
  std::string file;  // empty for safetensors
  // The other values of a model's `file` that pick it, in lower case: its type, or "" for the usual choice.
  std::set<std::string> picked_by;
};

// These throw Error.
Task<std::vector<StoredModel>> stored_models();
Task<> delete_stored_model(std::string name);  // "OWNER/NAME" or "OWNER/NAME/FILE", at every revision

}  // namespace demur::host
