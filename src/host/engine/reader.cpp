// The engine module's events for the reader: "load_reader" once, then "read". web/engine/reader.js sends
// them.
#include <algorithm>
#include <cstring>
#include <map>

#include "base/json.hpp"
#include "engine/loading.hpp"
#include "engine/reader/tensors.hpp"
#include "host/engine/model.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

struct Reader {
  std::vector<float> words;
  std::map<std::string, engine::Encoder> by_head;
};

Reader& the_reader() {
  static Reader reader;
  return reader;
}

std::string_view own_file(std::string_view name) {
  return std::ranges::find(engine::reader_files(), name, &EmbeddedFile::name)->bytes;
}

std::uint64_t bytes_at(const Json& range, std::size_t end) {
  return static_cast<std::uint64_t>(number_of(element(range, end)));
}

Task<std::string> read_whole(std::string file, std::uint64_t offset, std::uint64_t size) {
  std::string bytes = co_await read_bytes(file, offset, size);
  if (bytes.size() != size) throw Error{file, "the file is cut short", "Delete the download, and try again."};
  co_return bytes;
}

// Of the hub's weights, as one file of the download holds them.
struct Stretch {
  std::string file;
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

std::vector<Stretch> stretches_in(const Json& about) {
  std::vector<Stretch> stretches;
  for (const Json& file : member(about, "files")) {
    const Json& range = member(file, "bytes");
    if (file.contains("part_of"))
      stretches.emplace_back(text_of(member(file, "name")), bytes_at(range, 0), bytes_at(range, 1));
  }
  return stretches;
}

// In chunks, so that the largest tensor is never held twice.
Task<> read_words(const std::vector<Stretch>& stretches, const engine::StoredTensor& table,
                  std::vector<float>& words) {
  const auto within = [&](std::uint64_t at) {
    return std::clamp(at, table.offset, table.offset + table.size);
  };
  std::uint64_t size = 0, done = 0;
  for (const Stretch& stretch : stretches) size += within(stretch.end) - within(stretch.first);
  words.resize(size / sizeof(float));
  for (const Stretch& stretch : stretches) {
    for (std::uint64_t at = within(stretch.first); at < within(stretch.end); at += engine::kChunkBytes) {
      const std::string bytes =
          co_await read_whole(stretch.file, at - stretch.first,
                              std::min<std::uint64_t>(engine::kChunkBytes, within(stretch.end) - at));
      std::memcpy(&words[done / sizeof(float)], bytes.data(), bytes.size());
      done += bytes.size();
      perform("progress", Json::array({done, size}));
    }
  }
  co_return {};
}

Task<> load_reader(Json request) {
  const Json about = or_throw(parse_json(own_file("encoder.json")));
  const std::vector<Stretch> stretches = stretches_in(about);
  const std::string& opening = stretches.front().file;
  const engine::WeightFile file =
      engine::header_in(co_await read_whole(opening, 0, engine::kChunkBytes),
                        static_cast<std::uint64_t>(number_of(member(about, "weights_size"))), opening);
  const engine::StoredTensor& table = file.tensors.at("embeddings.word_embeddings.weight");
  Reader& reader = the_reader();
  co_await read_words(stretches, table, reader.words);

  std::vector<engine::FilePart> parts;
  parts.emplace_back(0, co_await read_whole(opening, 0, table.offset));
  for (const Stretch& stretch : stretches) {
    const std::uint64_t first = std::max(stretch.first, table.offset + table.size);
    if (first < stretch.end)
      parts.emplace_back(first,
                         co_await read_whole(stretch.file, first - stretch.first, stretch.end - first));
  }
  const engine::FilePart heads[] = {{0, std::string(own_file("heads.safetensors"))}};
  const engine::WeightFile heads_file = engine::header_in(heads[0].bytes, heads[0].bytes.size(), "heads");
  for (const std::string head : {"stance", "match"}) {
    reader.by_head[head] = engine::make_encoder(engine::tensors_in(file, parts),
                                                engine::tensors_in(heads_file, heads, head + "."),
                                                static_cast<int>(number_of(member(about, "layers"))));
  }
  perform("answer", {{"id", member(request, "id")}, {"vocabulary", member(about, "vocabulary")}});
  co_return {};
}

void read_texts(const Json& request) {
  const auto ids = [&](std::string_view name) {
    return member(request, name).get<std::vector<std::uint32_t>>();
  };
  const std::string head = text_of(member(request, "head"));
  const std::vector<engine::MarkedToken> tokens =
      head == "stance" ? engine::stance_layout(ids("reply"))
                       : engine::match_layout(ids("question"), ids("answer"), ids("reply"));
  const Reader& reader = the_reader();
  perform("answer", {{"id", member(request, "id")},
                     {"logits", engine::encode(reader.by_head.at(head), reader.words, tokens)}});
}

const EventHandler kLoadReader("load_reader", [](Outcome event) {
  launch(load_reader(std::move(event.value)), [](const Error& error) { perform("fail", describe(error)); });
});

// NOLINTNEXTLINE(performance-unnecessary-value-param): EventHandler fixes the signature.
const EventHandler kRead("read", [](Outcome event) { read_texts(event.value); });

}  // namespace

}  // namespace demur::host
