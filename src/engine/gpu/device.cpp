#include "engine/gpu/device.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace demur::engine {

std::uint32_t GpuDevice::how_many_fit(std::uint64_t bytes, std::string_view what) const {
  // Kernels count a buffer's bytes in 32 bits.
  const std::uint64_t most = std::min(link_.most_bytes, std::uint64_t{1} << 30U);
  if (bytes > most) {
    throw Error{
        link_.adapter,
        fmt("{} would take {} bytes of GPU memory in one piece, and the limit is {}", what,
            with_commas(static_cast<std::int64_t>(bytes)), with_commas(static_cast<std::int64_t>(most))),
        "Choose a smaller model, or run it on the CPU."};
  }
  return static_cast<std::uint32_t>(most / std::max<std::uint64_t>(bytes, 1));
}

GpuBuffer GpuDevice::buffer(std::uint64_t bytes, std::string_view what) {
  const std::uint64_t size = std::max<std::uint64_t>((bytes + 15) / 16 * 16, 16);
  how_many_fit(size, what);
  commands_.push_back({"buffer", size});
  return GpuBuffer{buffers_++};
}

GpuBuffer GpuDevice::constant(const std::vector<std::uint32_t>& values) {
  const auto [entry, is_new] = constants_.try_emplace(values);
  if (is_new) {
    entry->second = buffer(values.size() * sizeof(std::uint32_t), "constants");
    write(entry->second, values);
  }
  return entry->second;
}

void GpuDevice::write(GpuBuffer buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
  commands_.push_back({"write", buffer, offset, bytes.size()});
  bytes_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

void GpuDevice::dispatch(std::string_view shader, ShaderConstants constants, std::vector<GpuBuffer> buffers,
                         std::uint32_t x, std::uint32_t y) {
  const auto [kernel, new_kernel] = kernels_.try_emplace({shader, std::move(constants)}, kernels_.size());
  if (new_kernel) commands_.push_back({"kernel", shader, shader_source(shader, kernel->first.second)});
  const auto [binding, new_binding] =
      bindings_.try_emplace({kernel->second, std::move(buffers)}, bindings_.size());
  if (new_binding) commands_.push_back({"bind", kernel->second, binding->first.second});
  commands_.push_back({"dispatch", binding->second, x, y});
}

void GpuDevice::read(GpuBuffer buffer, std::uint64_t bytes) { commands_.push_back({"read", buffer, bytes}); }

void GpuDevice::submit(GpuReply done) {
  link_.send(std::exchange(commands_, Json::array()), bytes_, std::move(done));
  bytes_.clear();
}

}  // namespace demur::engine
