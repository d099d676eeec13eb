#include "models/local/reader_model.hpp"

#include "base/json.hpp"

namespace demur::models {
namespace {

const Json& about_encoder() {
  static const Json kAbout = or_throw(parse_json(reader_listing().front().bytes));
  return kAbout;
}

}  // namespace

const ModelSpec& reader_model() {
  static const ModelSpec kModel{.provider = std::string(kLocalProvider),
                                .model = text_of(member(about_encoder(), "model")),
                                .name = "the reader",
                                .revision = reader_download().commit,
                                .device = "cpu"};
  return kModel;
}

const HubListing& reader_download() {
  static const HubListing kListing = [] {
    HubListing listing{text_of(member(about_encoder(), "commit"))};
    for (const Json& file : member(about_encoder(), "files")) {
      const auto end = [&](std::size_t at) {
        return static_cast<std::int64_t>(number_of(element(member(file, "bytes"), at)));
      };
      listing.files.push_back({text_of(member(file, "name")), end(1) - end(0),
                               text_of(member(file, "sha256")), text_of(member(file, "part_of")), end(0)});
    }
    return listing;
  }();
  return kListing;
}

std::int64_t reader_download_bytes() {
  std::int64_t bytes = 0;
  for (const HubFile& file : reader_download().files) bytes += file.size.value_or(0);
  return bytes;
}

}  // namespace demur::models
