#include "run/experiment/request_fields.hpp"

#include <algorithm>
#include <cctype>

#include "base/json_path.hpp"
#include "base/text.hpp"
#include "models/formats/endpoint.hpp"
#include "models/secrets.hpp"
#include "models/url.hpp"

namespace demur::run {
namespace {

constexpr std::string_view kTransportHeaders[] = {"host", "content-length", "transfer-encoding",
                                                  "connection"};

bool has_only(std::string_view text, std::string_view beside_letters) {
  return std::ranges::all_of(text, [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || beside_letters.contains(letter);
  });
}

void check_variable(const Fields& fields, std::string_view name, std::string_view variable) {
  if (!has_only(variable, "_"))
    fields.reject(name, "this is not the name of an environment variable",
                  "Give the variable's name, such as \"MY_KEY\", never the key itself.");
}

models::Headers read_headers(const Fields& fields, std::string_view field, std::string_view example) {
  models::Headers headers;
  if (fields[field].is_null()) return headers;
  const std::string remedy = fmt("Write it like {}.", example);
  if (!fields[field].is_object()) fields.reject(field, "this is not a JSON object", remedy);
  for (const auto& [typed, value] : fields[field].get_ref<const Json::object_t&>()) {
    const std::string name = ascii_lower(trim(typed));
    if (name.empty() || !has_only(name, "-_."))
      fields.reject(field, "a header's name has something other than letters, digits and dashes", remedy);
    if (std::ranges::contains(kTransportHeaders, name))
      fields.reject(field, fmt("\"{}\" is set by the connection itself", name), "Remove it.");
    const std::string text(trim(value.is_number() || value.is_boolean() ? to_text(value) : text_of(value)));
    if (value.is_structured() ||
        std::ranges::any_of(text, [](char letter) { return letter < ' ' || letter > '~'; }))
      fields.reject(field, fmt("the value of \"{}\" is not one line of plain ASCII text", name), remedy);
    if (!headers.emplace(name, text).second)
      fields.reject(field, fmt("\"{}\" is given twice", name), "Remove one.");
  }
  return headers;
}

std::string read_body(const Fields& fields, std::string_view name) {
  if (const auto secret = models::secret_in_body(fields[name]))
    fields.reject(
        name, fmt("its \"{}\" looks like a key, which would be kept in runs and links", shorten(*secret, 40)),
        "Send it in a secret header.");
  return to_text(fields[name]);
}

std::string read_path(const Fields& fields, std::string_view name) {
  std::string path(trim(fields.text(name).value_or("")));
  if (!parse_json_path(path))
    fields.reject(name, "this is not a path", "Write it like data.answers[0].text.");
  return path;
}

}  // namespace

void read_request_fields(const Fields& fields, models::ModelSpec& spec) {
  check_variable(fields, "key_env", spec.key_env);
  spec.headers = read_headers(fields, "headers", R"({"x-team": "search"})");
  spec.header_env = read_headers(fields, "header_env", R"({"x-api-key": "MY_KEY"})");
  for (const auto& [name, variable] : spec.header_env) check_variable(fields, "header_env", variable);
  for (const auto& [name, value] : spec.headers) {
    if (spec.header_env.contains(name))
      fields.reject("headers", fmt("\"{}\" is a secret header too", name), "Remove one.");
    if (models::names_a_secret(name))
      fields.reject("headers", fmt("\"{}\" looks like a key, which would be kept in runs and links", name),
                    "Make it a secret header. In a file, \"header_env\" names the variable that holds it.");
  }
  if (!fields["extra_body"].is_null() && !fields["extra_body"].is_object())
    fields.reject("extra_body", "this is not a JSON object", R"(Write it like {"seed": 7}.)");
  for (const char* name : {"messages", "contents", "input", "model"})
    if (!models::is_http(spec) && fields["extra_body"].contains(name))
      fields.reject("extra_body", fmt("its \"{}\" would take the place of what Demur asks", name),
                    "Remove it.");
  if (!fields["extra_body"].empty()) spec.extra_body = read_body(fields, "extra_body");
  if (!fields["stream"].is_null()) spec.stream = fields.flag("stream");
}

models::EndpointShape read_endpoint_shape(const Fields& fields) {
  models::EndpointShape shape{read_body(fields, "body"), read_path(fields, "reply_path"),
                              read_path(fields, "confidence_path"), read_path(fields, "context_path")};
  if (!models::has_blank(shape.body, "question"))
    fields.reject("body", "it has no place for the question", R"(Write it like {"query": "{{question}}"}.)");
  if (shape.reply_path.empty())
    fields.reject(
        "reply_path", "this is missing",
        "Say where the reply is in the response, such as data.answers[0].text, or $ for all of it.");
  return shape;
}

void check_address(const Fields& fields, std::string_view name, const std::string& address) {
  if (!models::origin_of(address) || address.find_first_of("# \t\r\n") != std::string::npos)
    fields.reject(name, "this is not a plain http:// or https:// address",
                  "Write it like \"http://127.0.0.1:8080/v1\", with no user name or password.");
  if (address.contains("{{")) fields.reject(name, "blanks are filled in only in the body", "Move it there.");
  if (const auto secret = models::secret_in_query(address))
    fields.reject(name,
                  fmt("its query's \"{}\" looks like a key, which would be kept in runs and links",
                      shorten(*secret, 40)),
                  "Take it out, and give it as the key, which goes in a header.");
}

void add_request_fields(Json& object, const models::ModelSpec& spec) {
  for (const auto& [name, value] : spec.headers) object["headers"][name] = value;
  for (const auto& [name, variable] : spec.header_env) object["header_env"][name] = variable;
  if (!spec.extra_body.empty()) object["extra_body"] = parse_json(spec.extra_body).value_or(Json());
  if (spec.stream) object["stream"] = *spec.stream;
  if (!models::is_http(spec)) return;
  object["body"] = parse_json(spec.shape.body).value_or(Json());
  object["reply_path"] = spec.shape.reply_path;
  if (!spec.shape.confidence_path.empty()) object["confidence_path"] = spec.shape.confidence_path;
  if (!spec.shape.context_path.empty()) object["context_path"] = spec.shape.context_path;
}

}  // namespace demur::run
