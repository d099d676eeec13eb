// A request for a host to send, and what came back.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace demur::models {

struct HttpRequest {
  std::string method = "GET";
  std::string url;
  std::vector<std::pair<std::string, std::string>> headers;
  std::string body;
  double timeout_ms = 120'000;
  bool streams = false;           // the time allowed then starts again whenever more arrives
  bool follow_redirects = false;  // never with a key
  bool carries_key = false;
  std::string purpose;  // what it sends, for the privacy panel: "questions for gpt-x"
  // A bare GET that ignores CORS: no header or body goes, and any answer reads as an empty 200.
  // It shows that a server is up, even one that does not let the page read its replies.
  bool probe_only = false;
  std::string engine;  // set in place of `url` for a local model: the request never leaves the machine
  std::string group;   // the requests of one group are called off together
};

struct HttpResponse {
  int status = 0;  // 0 where no whole response came
  std::string body;
  std::string network_error;  // the platform's words, when `status` is 0
  bool timed_out = false;
  bool redirected = false;  // the server pointed elsewhere, and the host did not go
  std::optional<double> retry_after_s;
  bool withheld = false;   // never sent, and no retry would be: `network_error` says why and what to do
  bool broke_off = false;  // its body had begun
  bool cancelled = false;  // by the user
};

}  // namespace demur::models
