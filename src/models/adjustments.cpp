// Getting round a setting that a model rejects.
#include <algorithm>

#include "models/formats/format.hpp"
#include "models/local/local_wire.hpp"

namespace demur::models {
namespace {

constexpr std::string_view kNoTemperature = "no_temperature";
constexpr std::string_view kNoTopP = "no_top_p";
constexpr std::string_view kNoEffort = "no_reasoning_effort";
constexpr std::string_view kNoLogprobs = "no_logprobs";

struct Setting {
  std::array<std::string_view, 5> names;    // as errors write it, in lower case
  std::array<std::string_view, 2> changes;  // the mildest first
};

// A token limit is never dropped: it bounds what a run costs.
constexpr Setting kSettings[] = {
    {{"logprobs", "responselogprobs"}, {kNoLogprobs}},
    {{"top_p", "topp", "top-p"}, {kNoTopP}},
    {{"temperature"}, {kNoTemperature}},
    {{"max_tokens", "max_completion_tokens"}, {kOtherLimitName}},
    {{"reasoning", "thinking", "think value", "effort", "output_config"}, {kOlderThinking, kNoEffort}},
};

constexpr std::string_view kRejections[] = {
    "unsupported",    "not support",   "n't support",    "unrecognized",     "unknown",     "unexpected",
    "deprecated",     "not permitted", "not allowed",    "not enabled",      "cannot both", "cannot be set",
    "cannot be used", "only be set",   "only works",     "only 1 is",        "be unset",    "or unset",
    "must be one of", "mandatory",     "does not match", "input should be '"};

// Whether `message` turns down the setting that it names at `at`.
bool rejects_at(std::string_view message, std::size_t at) {
  // Inside a word it is part of something else, such as a model's name: "qwen3-thinking".
  if (at > 0 && !std::string_view(" '\"`.[(").contains(message[at - 1])) return false;
  if (message.substr(at).starts_with("reasoning model")) return false;
  const std::size_t before = std::min<std::size_t>(at, 45);
  const std::string_view near = message.substr(at - before, before + 70);
  return std::ranges::any_of(kRejections, [&](std::string_view words) { return near.contains(words); });
}

// Of several that are named, the first in the table gives way: "temperature may only be 1 when thinking".
const Setting* setting_rejected(std::string_view message) {
  // A validator goes on to echo the request, or to list the fields that it does know.
  for (const std::string_view aside : {"'input':", "expected one of"})
    message = message.substr(0, message.find(aside));
  for (const Setting& setting : kSettings) {
    for (const std::string_view name : setting.names) {
      const std::size_t at = name.empty() ? std::string_view::npos : message.find(name);
      if (at != std::string_view::npos && rejects_at(message, at)) return &setting;
    }
  }
  return nullptr;
}

}  // namespace

Json settings_sent(const ModelSpec& spec, const Adjustments& adjustments) {
  if (is_local(spec)) return local_settings(spec);
  const auto made = [&](std::string_view change) { return std::ranges::contains(adjustments, change); };
  return format_of(spec).write_settings(
      spec, {.temperature = made(kNoTemperature) ? std::nullopt : spec.temperature,
             .top_p = made(kNoTopP) ? std::nullopt : spec.top_p,
             .max_tokens = spec.max_tokens,
             .effort = made(kNoEffort) ? std::string_view() : spec.reasoning_effort,
             .other_limit_name = made(kOtherLimitName),
             .older_thinking = made(kOlderThinking),
             .logprobs = spec.logprobs && !made(kNoLogprobs)});
}

std::optional<std::string> adjustment_for(const ModelSpec& spec, const Adjustments& adjustments,
                                          const Fault& fault) {
  if (fault.kind != FaultKind::bad_request) return std::nullopt;
  const Setting* setting = setting_rejected(ascii_lower(fault.message));
  if (setting == nullptr) return std::nullopt;
  for (const std::string_view change : setting->changes) {
    Adjustments more = adjustments;
    more.emplace(change);
    if (settings_sent(spec, more) != settings_sent(spec, adjustments)) return std::string(change);
  }
  return std::nullopt;
}

std::string describe_adjustment(const ModelSpec& spec, const std::string& adjustment) {
  const auto dropped = [&](const std::string& setting) {
    return fmt("{} rejected {}, so it ran at its own default.", label_of(spec), setting);
  };
  if (adjustment == kNoTemperature) return dropped(fmt("temperature {}", spec.temperature.value_or(1)));
  if (adjustment == kNoTopP) return dropped(fmt("top-p {}", spec.top_p.value_or(1)));
  if (adjustment == kNoEffort) return dropped(fmt("reasoning effort \"{}\"", spec.reasoning_effort));
  if (adjustment == kNoLogprobs) return fmt("{} rejected the request for log-probabilities.", label_of(spec));
  if (adjustment != kOlderThinking) return "";
  // "Tried": the model may reject this form too, which the next warning then says.
  const bool is_switch = provider_of(spec).wire == WireFormat::ollama;
  return fmt("{} does not know the effort \"{}\", so Demur tried {}.", label_of(spec), spec.reasoning_effort,
             is_switch ? "switching thinking on" : "a thinking budget in tokens");
}

}  // namespace demur::models
