// The pretrained encoder under the reader, as reader/encoder.json pins it.
#pragma once

#include <span>

#include "base/embedded.hpp"
#include "models/local/hub.hpp"
#include "models/model.hpp"

namespace demur::models {

// reader/encoder.json
std::span<const EmbeddedFile> reader_listing();

// It is downloaded, stored and run like a local model. Its name is "the reader".
const ModelSpec& reader_model();

inline bool is_reader(const ModelSpec& spec) { return spec == reader_model(); }

// With their sizes and hashes, so the hub is asked for no list.
const HubListing& reader_download();

std::int64_t reader_download_bytes();

}  // namespace demur::models
