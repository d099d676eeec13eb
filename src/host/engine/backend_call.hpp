#pragma once

#include <coroutine>
#include <functional>
#include <optional>
#include <utility>

#include "base/result.hpp"

namespace demur::host {

// Awaits a back end, which unlike an effect may report before it returns. Throws its Error.
template <class T = void>
class BackendCall {
 public:
  explicit BackendCall(std::function<void(std::function<void(Result<T>)>)> start)
      : start_(std::move(start)) {}

  bool await_ready() {
    start_([this](Result<T> result) {
      result_ = std::move(result);
      if (waiter_) waiter_.resume();
    });
    return result_.has_value();
  }
  void await_suspend(std::coroutine_handle<> waiter) { waiter_ = waiter; }
  T await_resume() { return or_throw(std::move(result_).value()); }

 private:
  std::function<void(std::function<void(Result<T>)>)> start_;
  std::optional<Result<T>> result_;
  std::coroutine_handle<> waiter_;
};

}  // namespace demur::host
