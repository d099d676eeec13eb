#include "base/text.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

constexpr Flag kServeOptions[] = {
    {"--port", "N", "The port on 127.0.0.1; 0 takes any (default 8642, or the next free one)"}};

// The browser keeps stored data by port, so the default is a fixed one.
constexpr std::int64_t kDefaultPort = 8642;
constexpr std::int64_t kPortsToTry = 20;

Task<ExitStatus> serve_verb(const Arguments& arguments) {
  const auto chosen = arguments.whole_number("--port", 0, 65535);
  const std::int64_t last = chosen.value_or(kDefaultPort + kPortsToTry);
  Outcome listening;
  for (std::int64_t port = chosen.value_or(kDefaultPort); port <= last; ++port) {
    listening = co_await effect("serve", {{"port", port}});
    if (listening.error.empty()) break;
  }
  if (!listening.error.empty())
    throw Error{"", fmt("the page cannot be served ({})", listening.error), "Try another --port."};
  const std::string url = fmt("http://127.0.0.1:{}/", number_of(listening.value));
  arguments.has("--json") ? print_json({{"url", url}})
                          : print(fmt("Demur is at {} (Ctrl-C stops it)\n", url));
  co_return co_await Callback<ExitStatus>([](const auto& /*never called*/) {});
}

}  // namespace

const Verb kServeVerb = {"serve",       "[--port N]", "Serve the page on this machine", 0, 0,
                         kServeOptions, serve_verb};

}  // namespace demur::host
