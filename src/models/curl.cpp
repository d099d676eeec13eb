#include "models/curl.hpp"

#include <algorithm>
#include <utility>

#include "base/base64.hpp"
#include "base/json.hpp"
#include "base/json_path.hpp"
#include "base/text.hpp"
#include "models/formats/endpoint.hpp"
#include "models/secrets.hpp"
#include "models/shell_words.hpp"
#include "models/url.hpp"

namespace demur::models {
namespace {

using OptionNames = std::initializer_list<std::string_view>;

constexpr OptionNames kBodyOptions = {"-d",           "--data", "--data-raw", "--data-binary",
                                      "--data-ascii", "--json"};
constexpr OptionNames kOtherValuedOptions = {"-H",
                                             "--header",
                                             "-X",
                                             "--request",
                                             "--url",
                                             "-u",
                                             "--user",
                                             "--oauth2-bearer",
                                             "-b",
                                             "--cookie",
                                             "-A",
                                             "--user-agent",
                                             "-e",
                                             "--referer",
                                             "-o",
                                             "--output",
                                             "-m",
                                             "--max-time",
                                             "--connect-timeout",
                                             "-x",
                                             "--proxy",
                                             "-w",
                                             "--write-out",
                                             "--retry",
                                             "--cacert",
                                             "-F",
                                             "--form",
                                             "--data-urlencode"};
// A browser sets these itself, as it does those that start with "sec-".
constexpr OptionNames kBrowsersHeaders = {
    "host",       "content-length",  "connection",      "origin",   "referer",
    "user-agent", "accept-encoding", "accept-language", "priority", "dnt",
    "te",         "pragma",          "cache-control"};
// What a question is usually called, the likeliest last.
constexpr OptionNames kQuestionNames = {"text",   "content", "inputs", "input",   "message",
                                        "prompt", "q",       "query",  "question"};

// A wider net than `names_a_secret`: a header that is wrongly taken for one is only left out of links.
bool may_be_secret(const std::string& name, std::string_view value) {
  const auto has_any = [&](std::string_view letters) {
    return value.find_first_of(letters) != std::string_view::npos;
  };
  const bool looks_drawn =
      value.size() >= 20 && !has_any(" ,;") && has_any("0123456789") && !value.starts_with("application/");
  return names_a_secret(name) || looks_drawn ||
         std::ranges::any_of(OptionNames{"key", "auth", "token", "session", "sig", "pass", "jwt"},
                             [&](std::string_view part) { return name.contains(part); });
}

void add_pasted_header(CurlRequest& request, std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return;
  const std::string name = ascii_lower(trim(line.substr(0, colon)));
  const std::string_view value = trim(line.substr(colon + 1));
  if (name.starts_with("sec-") || std::ranges::contains(kBrowsersHeaders, name)) return;
  if (name == "cookie") {
    request.had_cookies = true;
  } else if (may_be_secret(name, value)) {
    request.secret_headers[name] = value.starts_with('$') || value.contains(" $") ? "" : value;
  } else if (value != "*/*" && !(name == "content-type" && value.starts_with("application/json"))) {
    request.headers[name] = value;
  }
}

std::string basic_credentials(std::string_view user) {
  std::string encoded = replace_all(replace_all(base64_url(user), "-", "+"), "_", "/");
  return "Basic " + encoded.append((4 - encoded.size() % 4) % 4, '=');
}

void take_option(CurlRequest& request, std::string_view name, const std::string& value) {
  if (name == "-H" || name == "--header") add_pasted_header(request, value);
  if (name == "-u" || name == "--user") request.secret_headers["authorization"] = basic_credentials(value);
  if (name == "--oauth2-bearer") add_pasted_header(request, "authorization: Bearer " + value);
  if (name == "-b" || name == "--cookie") request.had_cookies = true;
  if (name == "--url") request.url = value;
  if (std::ranges::contains(kBodyOptions, name)) request.body = value;
  if ((name == "-X" || name == "--request") && ascii_lower(value) != "post")
    throw Error{"", "it is not a POST request", "Demur can ask only an endpoint that takes JSON by POST."};
}

// The last text under the likeliest name, as in a list of messages; failing that, the longest.
void put_blank_for_question(Json& body, CurlRequest& request) {
  const Json* best = nullptr;
  std::pair<std::ptrdiff_t, std::size_t> best_promise;
  for (const JsonLeaf& leaf : leaves_of(body, 1000)) {
    if (!leaf.value->is_string()) continue;
    const std::string name = ascii_lower(leaf.path.substr(leaf.path.rfind('.') + 1));
    const auto known = std::ranges::find_if(kQuestionNames, [&](std::string_view each) {
      return name == each || name.ends_with(fmt("_{}", each));
    });
    const auto promise = known == kQuestionNames.end()
                             ? std::pair(std::ptrdiff_t{0}, text_of(*leaf.value).size())
                             : std::pair(known - kQuestionNames.begin() + 1, std::size_t{0});
    if (promise < best_promise) continue;
    best = leaf.value;
    best_promise = promise;
  }
  if (best != nullptr) request.question = text_of(std::exchange(const_cast<Json&>(*best), "{{question}}"));
}

CurlRequest read_words(const std::vector<std::string>& words) {
  const auto start = std::ranges::find_if(
      words, [](const std::string& word) { return word == "curl" || word == "curl.exe"; });
  if (start == words.end()) throw Error{"", "it does not start with curl", "Paste the whole command."};
  CurlRequest request;
  for (auto word = start + 1; word != words.end(); ++word) {
    const bool is_short = word->starts_with('-') && !word->starts_with("--");
    const std::string name = word->substr(0, is_short ? 2 : word->find('='));
    if (!word->starts_with('-')) {
      if (request.url.empty() || word->contains("://")) request.url = *word;
    } else if (std::ranges::contains(kBodyOptions, name) ||
               std::ranges::contains(kOtherValuedOptions, name)) {
      if (name.size() < word->size())
        take_option(request, name, word->substr(name.size() + (is_short ? 0 : 1)));
      else if (word + 1 != words.end())
        take_option(request, name, *++word);
    }
  }
  if (!request.url.contains("://")) request.url.insert(0, "http://");
  if (!origin_of(request.url))
    throw Error{"", "it has no plain http:// or https:// address",
                "Write the address out, with no variable or password in it."};
  Json body = parse_json(request.body).value_or(Json());
  if (!body.is_structured())
    throw Error{"", request.body.starts_with('@') ? "its body is in a file" : "it has no JSON body",
                "Give the body after -d, in single quotes. From a browser, copy it for bash."};
  if (const auto name = secret_in_query(request.url).or_else([&] { return secret_in_body(body); }))
    throw Error{"",
                fmt("its \"{}\" looks like a key, which would be kept in runs and links", shorten(*name, 40)),
                "Send it in a header instead."};
  if (!has_blank(request.body, "question")) put_blank_for_question(body, request);
  request.body = to_text(body, 2);
  return request;
}

}  // namespace

Result<CurlRequest> read_curl(std::string_view command) {
  auto request = caught([&] { return read_words(or_throw(shell_words(command))); });
  if (!request) request.error().place = "The curl command";
  return request;
}

}  // namespace demur::models
