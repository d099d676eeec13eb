// What shapes a model's requests, as typed: headers, more of the body, and an endpoint's own shape.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "ui/models/keyring.hpp"

namespace demur::ui {

struct PathOption {
  std::string path;
  std::string shown;  // what is there
};

// What an endpoint sent back for one question.
struct EndpointSample {
  std::string text;                 // to show
  std::vector<PathOption> replies;  // the likeliest first
  std::vector<PathOption> confidences;
  std::vector<PathOption> contexts;
};

struct RequestForm {
  std::string headers;         // a line for each, as "name: value"
  std::string secret_headers;  // their names; the keyring has the values
  std::string extra_body;
  std::string stream;  // "yes", "no" or empty

  // For an endpoint.
  std::string curl;
  bool curl_open = true;
  models::EndpointShape shape{.body = R"({"question": "{{question}}"})"};
  std::string question = "What is the capital of France?";
  std::optional<EndpointSample> sample;
  bool sample_open = false;
};

RequestForm request_form_of(const models::ModelSpec& spec);

// In lower case.
std::vector<std::string> secret_header_names(const RequestForm& form);

// Gives `spec` these, checked as in an experiment's file. Throws an Error whose place is `whose`.
void add_request(models::ModelSpec& spec, const RequestForm& form, const std::string& whose);

// `answer` is JSON. A text that only repeats `question` is no reply.
EndpointSample sample_of(const std::string& answer, std::string_view question);

}  // namespace demur::ui
