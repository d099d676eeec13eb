// Records commands for a WebGPU device, and sends them through a link. A batch is a JSON list of these:
//   ["buffer", size]  ["kernel", name, code]  ["bind", kernel, [buffer…]]   each kind numbered from 0
//   ["write", buffer, offset, size]   takes the batch's next bytes; may overtake the batch's earlier
//   dispatches
//   ["dispatch", binding, x, y]
//   ["read", buffer, size]            adds to the bytes that come back
//   ["destroy", buffer]
//   ["trial"]                         too little memory fails this batch alone
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"
#include "engine/gpu/shader.hpp"

namespace demur::engine {

using GpuReply = std::function<void(Result<std::string>)>;

struct GpuLink {
  std::string adapter;
  bool software = false;         // a CPU that stands in for a GPU
  std::uint64_t most_bytes = 0;  // in one buffer
  // Once a batch other than a trial has failed, so does each later one, with the same error. `done` may be
  // empty.
  std::function<void(Json commands, std::string_view bytes, GpuReply done)> send;
};

// Starts as zeros, and lasts until it is destroyed or the device ends.
enum class GpuBuffer : std::uint32_t {};

constexpr std::uint32_t parts_of(std::uint32_t count, std::uint32_t part) {
  return (count + part - 1) / part;
}

// Matrices and activations are padded with zeros to whole blocks in each direction.
inline constexpr std::uint32_t kBlock = 64;
constexpr std::uint32_t padded(std::uint32_t count) { return parts_of(count, kBlock) * kBlock; }

class GpuDevice {
 public:
  explicit GpuDevice(GpuLink link) : link_(std::move(link)) {}
  const GpuLink& link() const { return link_; }

  // How many things of this size one buffer holds. Like `buffer`, throws an Error about `what` if none fits.
  std::uint32_t how_many_fit(std::uint64_t bytes, std::string_view what) const;
  GpuBuffer buffer(std::uint64_t bytes, std::string_view what);
  void destroy(GpuBuffer buffer) { commands_.push_back({"destroy", buffer}); }
  void mark_as_trial() { commands_.push_back(Json::array({"trial"})); }
  // A buffer of these numbers, made on first use.
  GpuBuffer constant(const std::vector<std::uint32_t>& values);

  void write(GpuBuffer buffer, std::uint64_t offset, std::span<const std::byte> bytes);
  template <class T>
  void write(GpuBuffer buffer, const std::vector<T>& values) {
    write(buffer, 0, std::as_bytes(std::span(values)));
  }

  // A kernel is compiled, and its buffers bound, on first use. Names must outlive the device.
  void dispatch(std::string_view shader, ShaderConstants constants, std::vector<GpuBuffer> buffers,
                std::uint32_t x, std::uint32_t y = 1);
  void read(GpuBuffer buffer, std::uint64_t bytes);
  void submit(GpuReply done = {});

 private:
  GpuLink link_;
  Json commands_ = Json::array();
  std::string bytes_;
  std::uint32_t buffers_ = 0;
  std::map<std::vector<std::uint32_t>, GpuBuffer> constants_;
  std::map<std::pair<std::string_view, ShaderConstants>, std::uint32_t> kernels_;
  std::map<std::pair<std::uint32_t, std::vector<GpuBuffer>>, std::uint32_t> bindings_;
};

}  // namespace demur::engine
