#include "models/formats/endpoint.hpp"

#include <map>
#include <span>
#include <utility>

#include "base/json_path.hpp"
#include "models/faults.hpp"
#include "models/formats/events.hpp"
#include "models/formats/format.hpp"

namespace demur::models {
namespace {

struct Blank {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string_view name;
};

std::optional<Blank> next_blank(std::string_view text, std::size_t from) {
  for (std::size_t at = text.find("{{", from); at != std::string_view::npos; at = text.find("{{", at + 1)) {
    const std::string_view inside = text.substr(at + 2, 20);
    const std::size_t size = inside.find("}}");
    const std::string_view name = trim(inside.substr(0, size));
    if (size != std::string_view::npos && (name == "question" || name == "system" || name == "context"))
      return Blank{at, at + size + 4, name};
  }
  return std::nullopt;
}

// In the parsed body and in one pass, so that what is filled in stays text, whatever it holds.
void fill_blanks(Json& value, const std::map<std::string_view, std::string>& fillings) {
  if (value.is_structured())
    for (Json& inner : value) fill_blanks(inner, fillings);
  if (!value.is_string()) return;
  const std::string text = text_of(value);
  std::string filled;
  std::size_t copied = 0;
  while (const auto blank = next_blank(text, copied)) {
    filled.append(text, copied, blank->begin - copied).append(fillings.at(blank->name));
    copied = blank->end;
  }
  value = filled.append(text, copied);
}

std::string endpoint_path(const ModelSpec& /*spec*/, bool /*streams*/) { return ""; }

Json write_endpoint_settings(const ModelSpec& /*spec*/, const Settings& /*settings*/) {
  return Json::object();
}

// What has no blank of its own goes before the question.
void add_endpoint_chat(Json& body, const ModelSpec& spec, const Chat& chat) {
  const bool takes_apart = !chat.context.empty() && has_blank(spec.shape.body, "context");
  std::string question = takes_apart ? chat.question : chat.user;
  if (!chat.system.empty() && !takes_system_prompt(spec)) question.insert(0, chat.system + "\n\n");
  body = parse_json(spec.shape.body).value_or(Json::object());
  fill_blanks(body, {{"question", question}, {"system", chat.system}, {"context", chat.context}});
}

std::vector<const Json*> found_at(const Json& answer, const std::string& path) {
  return values_at(answer, parse_json_path(path).value_or(JsonPath()));
}

// Each piece of text in it, as a paragraph. A passage's title or score does no harm to a search for the
// answer.
void add_passages(const Json& value, std::vector<std::string>& passages) {
  if (value.is_structured())
    for (const Json& inner : value) add_passages(inner, passages);
  if (!trim(text_of(value)).empty()) passages.push_back(text_of(value));
}

std::optional<double> confidence_in(const Json& value) {
  if (value.is_number()) return number_of(value);
  const std::string text = text_of(value);
  const auto number = parse_number(trim(without_end(trim(text), "%")));
  return number && text.contains('%') ? *number / 100 : number;
}

void read_beside_reply(const Json& answer, const EndpointShape& shape, Reply& reply) {
  if (!shape.confidence_path.empty())
    for (const Json* value : found_at(answer, shape.confidence_path))
      if (!reply.confidence) reply.confidence = confidence_in(*value);
  if (shape.context_path.empty()) return;
  const std::vector<const Json*> found = found_at(answer, shape.context_path);
  std::vector<std::string> passages;
  for (const Json* value : found) add_passages(*value, passages);
  if (!found.empty()) reply.context = join(passages, "\n\n");
}

// A stream gives its reply in pieces. None if there is no text at the path.
std::optional<std::string> reply_in(std::span<const Json> pieces, const std::string& path) {
  std::optional<std::string> text;
  for (const Json& piece : pieces) {
    for (const Json* value : found_at(piece, path)) {
      if (value->is_structured()) return std::nullopt;
      if (!text) text.emplace();
      *text += value->is_string() || value->is_null() ? text_of(*value) : to_text(*value);
    }
  }
  return text;
}

std::vector<Json> pieces_of(std::string_view body) {
  auto whole = parse_foreign_json(body);
  std::vector<Json> pieces = whole ? std::vector<Json>() : events_in(body);
  if (!pieces.empty()) return pieces;
  // Through JSON, so that it is valid UTF-8.
  pieces.push_back(whole ? std::move(*whole) : parse_json(to_text(body)).value_or(Json()));
  return pieces;
}

Json merged(std::span<const Json> pieces) {
  Json answer = pieces.front();
  for (const Json& piece : pieces.subspan(1)) take_latest(answer, piece);
  return answer;
}

Fault no_reply_at(const std::string& path, const Json& answer) {
  std::vector<std::string> paths;
  for (const JsonLeaf& leaf : leaves_of(answer, 40))
    if (leaf.value->is_string()) paths.push_back(leaf.path);
  // Asking again would bring the same shape, at the same price.
  return {.kind = FaultKind::bad_request,
          .message = fmt("the response has no text at {}; {}", path,
                         answer.is_string() ? "it is not JSON"
                         : paths.empty()    ? "it has none anywhere"
                                            : "it has some at " + join(paths, ", ")),
          .remedy = "Correct the path to the reply.",
          .billed = Reply()};
}

}  // namespace

bool has_blank(std::string_view body, std::string_view name) {
  for (auto blank = next_blank(body, 0); blank; blank = next_blank(body, blank->end))
    if (blank->name == name) return true;
  return false;
}

bool takes_system_prompt(const ModelSpec& spec) {
  return !is_http(spec) || has_blank(spec.shape.body, "system");
}

Json endpoint_answer(std::string_view body) { return merged(pieces_of(body)); }

std::expected<Reply, Fault> read_endpoint_reply(const ModelSpec& spec, const HttpResponse& response) {
  const std::vector<Json> pieces = pieces_of(response.body);
  const Json answer = merged(pieces);
  auto text = reply_in(pieces, spec.shape.reply_path);
  if (text.value_or("").empty() && holds_error(answer)) return read_error(answer, response);
  if (!text) return std::unexpected(no_reply_at(spec.shape.reply_path, answer));
  Reply reply{.text = std::move(*text)};
  read_beside_reply(answer, spec.shape, reply);
  return reply;
}

const Format kEndpointFormat = {.add_headers = add_openai_headers,
                                .chat_path = endpoint_path,
                                .write_settings = write_endpoint_settings,
                                .add_chat = add_endpoint_chat};

}  // namespace demur::models
