#include "host/shared/driver.hpp"

#include <cmath>

#include "host/platform/platform.hpp"
#include "host/shared/network.hpp"

namespace demur::host {
namespace {

struct Loop {
  std::shared_ptr<Driver> driver;  // null once the run has ended; a timer may still fire
  std::function<void(std::monostate)> on_end;
  std::optional<double> timer_ms;
};

void step(const std::shared_ptr<Loop>& loop);

void wake_at(const std::shared_ptr<Loop>& loop, double when_ms) {
  if (loop->timer_ms && *loop->timer_ms <= when_ms) return;
  loop->timer_ms = when_ms;
  perform("sleep", {{"ms", std::ceil(std::fmax(0, when_ms - now_ms()))}}, {},
          [loop, when_ms](const Outcome&) {
            if (loop->timer_ms == when_ms) loop->timer_ms.reset();
            step(loop);
          });
}

void send_all(const std::shared_ptr<Loop>& loop, const std::vector<run::Send>& sends) {
  for (const run::Send& send : sends) {
    if (loop->driver->runner->takes_back(send.id)) {
      wake_at(loop, now_ms());
      continue;
    }
    send_request(send.request, [loop, id = send.id](const models::HttpResponse& response) {
      loop->driver->runner->on_response(id, response, now_ms());
      step(loop);
    });
  }
}

void step(const std::shared_ptr<Loop>& loop) {
  const std::shared_ptr<Driver> driver = loop->driver;
  if (!driver) return;
  run::Effects effects = driver->runner->advance(now_ms());
  if (!effects.append.empty()) driver->store(std::move(effects.append));
  if (driver->when_stored && !effects.sends.empty())
    driver->when_stored([loop, sends = std::move(effects.sends)] { send_all(loop, sends); });
  else
    send_all(loop, effects.sends);
  if (effects.wake_at_ms) wake_at(loop, *effects.wake_at_ms);
  if (driver->on_change) driver->on_change();
  if (driver->runner->finished() && loop->driver) {
    loop->driver = nullptr;
    loop->on_end({});
  }
}

}  // namespace

Task<> drive(std::shared_ptr<Driver> driver) {
  const auto loop = std::make_shared<Loop>(driver);
  driver->step = [loop] { wake_at(loop, now_ms()); };
  co_await Callback<std::monostate>([&](auto done) {
    loop->on_end = std::move(done);
    driver->step();
  });
  driver->step = nullptr;
  co_return {};
}

}  // namespace demur::host
