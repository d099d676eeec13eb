// The state machine that takes a run to its end. It does no I/O and reads no clock: the host tells
// it what happened and when, and carries out the effects that `advance` returns.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/http.hpp"
#include "run/schedule/agenda.hpp"

namespace demur::run {

struct Keys {
  std::vector<models::Secrets> models;  // by position in the experiment; empty or missing for none
  models::Secrets judge;
};

// The group of a runner's requests.
inline constexpr std::string_view kRunRequests = "run";

struct Send {
  std::uint32_t id = 0;
  models::HttpRequest request;
};

struct Effects {
  std::string append;  // lines to add to the run file, before anything is sent
  std::vector<Send> sends;
  std::optional<double> wake_at_ms;  // call `advance` again by then
};

struct Progress {
  std::int64_t done = 0;   // trials with nothing left to ask, and no failure
  std::int64_t total = 0;  // trials: items × models × prompts × repeats
  std::int64_t in_flight = 0;
  std::int64_t retries = 0;
  std::int64_t failed = 0;  // trials
  std::optional<double> seconds_left;
  std::vector<std::string> hold_ups;  // a sentence for each model that the run is waiting for
};

struct RunnerOptions {
  // Spreads a simulated model's replies over time, so that the page can show the figures settle.
  std::optional<double> simulated_replies_per_second;
  Scope scope = Scope::everything;
};

class Runner {
 public:
  // `run` must outlive the runner. What it already holds is not asked again, unless it failed.
  Runner(Run& run, Keys keys, RunnerOptions options = {});
  ~Runner();

  Effects advance(double now_ms);
  void on_response(std::uint32_t id, const models::HttpResponse& response, double now_ms);

  // Sends nothing more. Replies on their way are still recorded: they were paid for.
  void stop();
  // Undoes that, before it has finished.
  void go_on();

  // Gives up on each model for which a secret that it began with is no longer held.
  void keep_to(const Keys& held);

  // For a request that has had to wait before it leaves. True if it may leave no longer.
  bool takes_back(std::uint32_t id);

  // Nothing is in flight and nothing more will be sent.
  bool finished() const;
  Progress progress(double now_ms) const;

  // Why models were paused, such as a bad key, a spent quota or the budget. A new runner takes them up again.
  std::vector<Error> problems() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace demur::run
