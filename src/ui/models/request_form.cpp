#include "ui/models/request_form.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <tuple>
#include <utility>

#include "base/json.hpp"
#include "base/json_path.hpp"
#include "base/text.hpp"
#include "run/experiment/model_fields.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kMostPaths = 300;

std::string laid_out(const std::string& json) {
  return json.empty() ? "" : to_text(parse_json(json).value_or(Json()), 2);
}

std::string checked_json(const std::string& typed, const std::string& place) {
  return trim(typed).empty() ? "" : to_text(or_throw(parse_json(typed, place)));
}

bool is_called_a_reply(const std::string& path) {
  const std::string name = ascii_lower(path);
  return std::ranges::any_of(
      std::array{"answer", "reply", "response", "output", "result", "message", "completion"},
      [&](const char* word) { return name.contains(word); });
}

// "sources[2].text" gives "sources[*].text".
std::string for_all_in_last_list(const std::string& path) {
  const std::size_t open = path.rfind('['), close = path.rfind(']');
  const bool is_position = open != std::string::npos && parse_number(path.substr(open + 1, close - open - 1));
  return is_position ? fmt("{}[*{}", path.substr(0, open), path.substr(close)) : path;
}

}  // namespace

RequestForm request_form_of(const models::ModelSpec& spec) {
  RequestForm form{.extra_body = laid_out(spec.extra_body),
                   .stream = !spec.stream   ? ""
                             : *spec.stream ? "yes"
                                            : "no"};
  for (const auto& [name, value] : spec.headers) form.headers += fmt("{}: {}\n", name, value);
  for (const auto& [name, variable] : spec.header_env)
    form.secret_headers += (form.secret_headers.empty() ? "" : ", ") + name;
  if (!models::is_http(spec)) return form;
  form.curl_open = false;
  form.shape = spec.shape;
  form.shape.body = laid_out(spec.shape.body);
  return form;
}

std::vector<std::string> secret_header_names(const RequestForm& form) {
  std::vector<std::string> names;
  for (const std::string_view part : split(form.secret_headers, ',')) {
    std::string name = ascii_lower(trim(part));
    if (!name.empty() && !std::ranges::contains(names, name)) names.push_back(std::move(name));
  }
  return names;
}

void add_request(models::ModelSpec& spec, const RequestForm& form, const std::string& whose) {
  for (const std::string_view line : split(form.headers, '\n')) {
    const std::size_t colon = line.find(':');
    if (trim(line).empty()) continue;
    if (colon == std::string_view::npos)
      throw Error{whose + ", headers", "a line has no colon", "Write each like x-team: search."};
    spec.headers[ascii_lower(trim(line.substr(0, colon)))] = trim(line.substr(colon + 1));
  }
  for (const std::string& name : secret_header_names(form)) spec.header_env[name] = "";
  spec.extra_body = checked_json(form.extra_body, whose + ", added fields");
  if (spec.extra_body == "{}") spec.extra_body.clear();
  if (models::is_http(spec)) {
    spec.shape = form.shape;
    spec.shape.body = checked_json(form.shape.body, whose + ", body");
  } else if (!form.stream.empty()) {
    spec.stream = form.stream == "yes";
  }
  models::ModelSpec named = spec;
  named.model = "any";
  if (named.shape.reply_path.empty()) named.shape.reply_path = "$";
  run::read_model(run::model_to_json(named), whose, "");
}

EndpointSample sample_of(const std::string& answer, std::string_view question) {
  const Json root = parse_json(answer).value_or(Json());
  EndpointSample sample{shorten(root.is_string() ? text_of(root) : to_text(root, 2), 4000)};
  std::vector<JsonLeaf> leaves = leaves_of(root, kMostPaths);
  const auto option = [](const std::string& path, const Json& value) {
    return PathOption{path, shorten(to_text(value), 60)};
  };
  for (const JsonLeaf& leaf : leaves) {
    const std::string text = text_of(*leaf.value), all = for_all_in_last_list(leaf.path);
    if (leaf.value->is_number() || parse_number(replace_all(text, "%", "")))
      sample.confidences.push_back(option(leaf.path, *leaf.value));
    if (!text.empty() && !std::ranges::contains(sample.contexts, all, &PathOption::path))
      sample.contexts.push_back(option(all, *leaf.value));
  }
  // Beside "data", a "message" says how the request went.
  const bool has_envelope =
      std::ranges::any_of(leaves, [](const JsonLeaf& leaf) { return leaf.path.starts_with("data"); });
  std::ranges::stable_sort(leaves, std::greater(), [&](const JsonLeaf& leaf) {
    const std::string text = text_of(*leaf.value);
    return std::tuple(!text.empty() && text != question, !has_envelope || leaf.path != "message",
                      is_called_a_reply(leaf.path), !has_envelope || leaf.path.starts_with("data"),
                      text.contains(' '), !leaf.path.contains('['), text.size());
  });
  for (const JsonLeaf& leaf : leaves) sample.replies.push_back(option(leaf.path, *leaf.value));
  return sample;
}

}  // namespace demur::ui
