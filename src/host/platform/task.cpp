#include "host/platform/task.hpp"

namespace demur::host {
namespace {

struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
};

struct Settled {
  Task<>& task;
  bool await_ready() { return task.await_ready(); }
  void await_suspend(std::coroutine_handle<> waiter) { task.await_suspend(waiter); }
  void await_resume() {}
};

std::optional<Error> error_of(Task<>& task) {
  try {
    task.await_resume();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error{"", "there is not enough memory for this", "Use a smaller file or a lower limit."};
  } catch (const std::exception& error) {
    return Error{"", std::string("Demur hit a fault of its own: ") + error.what(), "Please report it."};
  }
}

Detached run_to_end(Task<> task, std::function<void(const Error&)> on_error) {
  co_await Settled{task};
  if (const auto error = error_of(task)) on_error(*error);
}

}  // namespace

void launch(Task<> task, std::function<void(const Error&)> on_error) {
  run_to_end(std::move(task), std::move(on_error));
}

}  // namespace demur::host
