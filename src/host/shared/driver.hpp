// Carries out a runner's effects, for the page and the command alike.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "host/platform/task.hpp"
#include "run/schedule/runner.hpp"

namespace demur::host {

struct Driver {
  std::unique_ptr<run::Runner> runner;
  std::function<void(std::string lines)> store;  // takes each batch of new records
  std::function<void()> on_change;               // after each step; often, so keep it cheap

  // For a store that takes time: calls back once all it was given is safe. Requests wait for that, so a
  // crash loses no more replies than can be in flight.
  std::function<void(std::function<void()>)> when_stored;

  std::function<void()> step;  // set while it is driven: call it after `runner->stop()`
};

// Ends when the runner has finished. It goes on by events and timers, never by frames.
// Call `allow_hosts` for the run's experiment first: requests to any other host are withheld.
Task<> drive(std::shared_ptr<Driver> driver);

}  // namespace demur::host
