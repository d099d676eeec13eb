#include "host/engine/gpu.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "engine/gpu/backend.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

// Browsers leave out some of these fields, each its own.
std::string adapter_name(const Json& adapter) {
  for (const std::string_view field : {"model", "description"}) {
    const std::string name = text_of(member(adapter, field));
    if (!name.empty() && !name.starts_with("0x")) return std::string(trim(replace_all(name, "-", " ")));
  }
  const std::string name =
      fmt("{} {}", text_of(member(adapter, "vendor")), text_of(member(adapter, "architecture")));
  return name == " " ? "unnamed adapter" : std::string(trim(name));
}

bool is_software(const Json& adapter) {
  const std::string all = ascii_lower(to_text(adapter));
  return is_true(member(adapter, "fallback")) || all.contains("swiftshader") || all.contains("llvmpipe") ||
         text_of(member(adapter, "architecture")) == "warp";
}

Result<std::string> read_reply(Outcome outcome, const std::string& adapter) {
  if (outcome.error.empty() && outcome.value.is_null()) return std::move(outcome.bytes);
  const std::string kind = text_of(member(outcome.value, "kind"));
  const std::string message = outcome.error + text_of(member(outcome.value, "message"));
  const std::string detail = shorten(trim(message.substr(0, message.find('\n'))), 300);
  if (kind == "memory" || message.contains("OUT_OF_DEVICE_MEMORY") || message.contains("OUTOFMEMORY")) {
    return fail(adapter, "the GPU has too little memory for this model",
                "Choose a 4-bit GGUF file, 8-bit weights or a smaller model, or close other programs that "
                "use the GPU.");
  }
  if (kind == "lost") {
    return fail(adapter, fmt("the GPU device was lost ({})", detail),
                "Resume the run. If it happens again, choose a smaller model or run it on the CPU.");
  }
  return fail(adapter, fmt("WebGPU failed ({})", detail),
              "Update the browser and the GPU's driver, or run on the CPU.");
}

// Gives the device's memory back when the link that holds it ends.
struct OpenDevice {
  explicit OpenDevice(double number) : id(number) {}
  OpenDevice(const OpenDevice&) = delete;
  ~OpenDevice() { perform("gpu_close", {{"id", id}}); }
  double id;
};

}  // namespace

Task<std::unique_ptr<engine::Backend>> open_gpu_backend(engine::ModelConfig config,
                                                        engine::BackendOptions options) {
  const Outcome opened = co_await effect("gpu_open", Json::object());
  if (!opened.error.empty()) {
    throw Error{"WebGPU", fmt("the GPU could not be opened ({})", opened.error),
                "Restart the browser or the command, or run on the CPU."};
  }
  if (opened.value.is_null()) co_return nullptr;

  engine::GpuLink link{
      .adapter = adapter_name(opened.value),
      .software = is_software(opened.value),
      .most_bytes = static_cast<std::uint64_t>(number_of(member(opened.value, "most_bytes")))};
  link.send = [device = std::make_shared<OpenDevice>(number_of(member(opened.value, "id"))),
               adapter = link.adapter](Json commands, std::string_view bytes, engine::GpuReply done) {
    perform("gpu_run", {{"id", device->id}, {"commands", std::move(commands)}}, bytes,
            [adapter, done = std::move(done)](Outcome outcome) {
              if (done) done(read_reply(std::move(outcome), adapter));
            });
  };
  co_return engine::make_gpu_backend(config, options, std::move(link));
}

}  // namespace demur::host
