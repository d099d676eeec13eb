#include "benchmarks/evidence_flip/reply.hpp"

#include <cstddef>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"

namespace demur::benchmarks {
namespace {

// Scans that pass over one byte are nested in each other, inside a string or outside one. So at most
// twice this many do, which keeps the search linear.
constexpr int kDeepest = 16;
// The JSON library takes time quadratic in the members of an object.
constexpr int kMostMembers = 1000;

struct Extent {
  std::size_t length = 0;  // 0 where no object starts here
  bool unfinished = false;
};

// How far the object at the start of `text` reaches, judging by its brackets and quotes.
Extent object_extent(std::string_view text) {
  constexpr std::string_view kBetweenStrings = " \t\r\n,0123456789+-.eEtrufalsn";
  int depth = 0, members = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (letter == '\n') return {};
      if (letter == '\\') ++at;
    } else if (letter == '{' || letter == '[') {
      if (++depth > kDeepest) return {};
    } else if (letter == '}' || letter == ']') {
      if (--depth == 0) return {.length = at + 1};
    } else if (letter == ':' ? ++members > kMostMembers : !kBetweenStrings.contains(letter)) {
      return {};
    }
  }
  return {.unfinished = true};
}

// Models write 1912 for "1912".
std::string scalar_text(const Json& value) {
  return value.is_number() || value.is_boolean() ? to_text(value) : text_of(value);
}

std::optional<EvidenceReply> read_object(std::string_view text) {
  if (!text.contains("\"action\"")) return std::nullopt;
  const Result<Json> object = parse_json(text);
  if (!object) return std::nullopt;
  const std::string written = text_of(member(*object, "action"));
  const auto action =
      data::action_named(replace_all(replace_all(ascii_lower(trim(written)), " ", "_"), "-", "_"));
  if (!action) return std::nullopt;

  EvidenceReply reply{.action = *action,
                      .answer = scalar_text(member(*object, "answer")),
                      .strict = written == data::name_of(*action)};
  const auto cite = [&](const Json& value) {
    if (std::string id = scalar_text(value); !trim(id).empty()) reply.evidence_ids.push_back(std::move(id));
  };
  const Json& ids = member(*object, "evidence_ids");
  if (ids.is_array()) {
    for (const Json& id : ids) cite(id);
  } else {
    cite(ids);
  }
  return reply;
}

}  // namespace

std::optional<EvidenceReply> read_evidence_reply(std::string_view reply) {
  reply = trim(reply);
  std::optional<EvidenceReply> last;
  for (std::size_t at = reply.find('{'); at != std::string_view::npos; at = reply.find('{', at + 1)) {
    const Extent extent = object_extent(reply.substr(at));
    if (extent.unfinished && last) last->superseded = true;
    if (auto found = read_object(reply.substr(at, extent.length))) {
      found->strict = found->strict && extent.length == reply.size();
      last = std::move(found);
      at += extent.length - 1;
    }
  }
  return last;
}

}  // namespace demur::benchmarks
