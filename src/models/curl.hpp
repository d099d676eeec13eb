// A request, as an API's manual or a browser's "Copy as cURL" gives it.
#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"
#include "models/model.hpp"

namespace demur::models {

struct CurlRequest {
  std::string url;
  Headers headers;
  Headers secret_headers;    // a value is empty where the command had only a shell's variable
  std::string body;          // JSON, with {{question}} in place of the question if one could be told
  std::string question;      // the text that the blank replaced
  bool had_cookies = false;  // a page cannot send them
};

// No error quotes the command, which may hold a key.
Result<CurlRequest> read_curl(std::string_view command);

}  // namespace demur::models
