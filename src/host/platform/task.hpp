// Coroutines, so that a job which waits on the platform still reads top to bottom.
// Pass a coroutine's arguments by value, unless the caller awaits it at once.
#pragma once

#include <coroutine>
#include <exception>
#include <functional>
#include <optional>
#include <utility>
#include <variant>

#include "base/result.hpp"

namespace demur::host {

// Starts when awaited. An Error that it throws comes out of the `co_await`.
template <class T = std::monostate>
class [[nodiscard]] Task {
 public:
  struct promise_type {
    std::optional<T> value;
    std::exception_ptr failure;
    std::coroutine_handle<> waiter;

    struct ResumeWaiter : std::suspend_always {
      void await_suspend(std::coroutine_handle<promise_type> self) noexcept {
        if (const auto waiting = self.promise().waiter) waiting.resume();
      }
    };

    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    ResumeWaiter final_suspend() noexcept { return {}; }
    void return_value(T result) { value = std::move(result); }
    void unhandled_exception() { failure = std::current_exception(); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // A task that never waits ends here, so a loop of such tasks does not deepen the stack.
  bool await_ready() {
    handle_.resume();
    return handle_.done();
  }
  void await_suspend(std::coroutine_handle<> waiter) { handle_.promise().waiter = waiter; }
  T await_resume() {
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
    return std::move(*handle_.promise().value);
  }

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}
  std::coroutine_handle<promise_type> handle_;
};

// Awaits a function that reports through a callback, which it must call later, not at once.
template <class T>
class Callback {
 public:
  explicit Callback(std::function<void(std::function<void(T)>)> start) : start_(std::move(start)) {}

  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> waiter) {
    start_([this, waiter](T result) {
      result_ = std::move(result);
      waiter.resume();
    });
  }
  T await_resume() { return std::move(*result_); }

 private:
  std::function<void(std::function<void(T)>)> start_;
  std::optional<T> result_;
};

// Runs a task that nobody awaits. Whatever it throws goes to `on_error`.
// A Task<> ends with `co_return {};`.
void launch(Task<> task, std::function<void(const Error&)> on_error);

}  // namespace demur::host
