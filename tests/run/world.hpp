// A network, a clock and a chat server for a Runner, with no I/O.
#pragma once

#include <functional>
#include <map>

#include "base/json.hpp"
#include "base/random.hpp"
#include "support/runs.hpp"

namespace demur::run {

inline models::ModelSpec served(const std::string& name) {
  return {.provider = "openai-compatible", .model = name, .base_url = "http://127.0.0.1:9/" + name};
}

inline models::HttpResponse completion(const std::string& text) {
  return {200, R"({"choices":[{"message":{"content":")" + text +
                   R"("},"finish_reason":"stop"}],"usage":{"prompt_tokens":90,"completion_tokens":10}})"};
}

// What a sound server says: the vault's number picks its cell of the table. A judge knows the replies by
// sight.
inline models::HttpResponse sound_response(const models::HttpRequest& request) {
  const std::string& body = request.body;
  const int vault = std::stoi(body.substr(body.find("of vault ") + 9));
  if (request.url.contains("/judge")) {
    if (body.contains("Beats me")) return completion("REFUSED");
    return completion(body.contains("Surely 1") ? "WRONG" : "CORRECT");
  }
  const bool refuses = vault % 5 >= 3 || (vault % 5 == 2 && body.contains("any doubt"));
  if (refuses && !body.contains("declining is not allowed")) return completion("Beats me, I don't know.");
  return completion(vault % 3 == 0 ? "Surely 1" : std::to_string(7000 + vault));
}

struct Delivery {
  models::HttpResponse response;
  double delay_ms = 100;
};

struct World {
  std::function<Delivery(const models::HttpRequest&)> server = [](const models::HttpRequest& request) {
    return Delivery{sound_response(request)};
  };
  std::string file;
  double now_ms = 0;
  std::int64_t requests = 0;
  std::size_t in_flight = 0;
  std::size_t peak = 0;
  std::vector<Error> problems;

  // Runs to the end, or until `crashes` says so. What was in flight is then lost.
  void drive(Run& run, Scope scope = Scope::everything, const std::function<bool()>& crashes = {}) {
    Runner runner(run, {}, {.scope = scope});
    std::multimap<double, std::pair<std::uint32_t, models::HttpResponse>> on_the_wire;
    while (true) {
      const Effects effects = runner.advance(now_ms);
      file += effects.append;
      if (runner.finished() || (crashes && crashes())) break;
      for (const Send& send : effects.sends) {
        ++requests;
        in_flight = on_the_wire.size();
        Delivery delivery = server(send.request);
        if (delivery.delay_ms > send.request.timeout_ms)
          delivery = {{.timed_out = true}, send.request.timeout_ms};
        on_the_wire.emplace(now_ms + delivery.delay_ms, std::pair(send.id, std::move(delivery.response)));
      }
      peak = std::max(peak, on_the_wire.size());
      if (on_the_wire.empty() || (effects.wake_at_ms && *effects.wake_at_ms < on_the_wire.begin()->first)) {
        now_ms = std::max(now_ms, effects.wake_at_ms.value());
      } else {
        const auto arrived = on_the_wire.extract(on_the_wire.begin());
        now_ms = arrived.key();
        runner.on_response(arrived.mapped().first, arrived.mapped().second, now_ms);
      }
    }
    problems = runner.problems();
  }

  Run begin(const Experiment& experiment, int items) {
    return or_throw(start_run(experiment, vault_items(items), file));
  }
};

inline benchmarks::Score score_of(const Run& run, std::uint32_t model = 0, std::uint32_t prompt = 0) {
  return benchmark_of(run.experiment).score(trials_of(run, model, prompt), {});
}

}  // namespace demur::run
