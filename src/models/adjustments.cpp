// Getting round a setting that a model rejects.
#include <algorithm>
#include <utility>

#include "models/efforts.hpp"
#include "models/formats/format.hpp"
#include "models/local/local_wire.hpp"

namespace demur::models {
namespace {

constexpr std::string_view kNoTemperature = "no_temperature";
constexpr std::string_view kNoTopP = "no_top_p";
constexpr std::string_view kNoEffort = "no_reasoning_effort";
constexpr std::string_view kNoLogprobs = "no_logprobs";
constexpr std::string_view kLowerLimit = "lower_default_limit";
constexpr std::string_view kMayBeIgnored = "settings_may_be_ignored";

struct Setting {
  std::array<std::string_view, 5> names;    // as errors write it, in lower case
  std::array<std::string_view, 2> changes;  // the mildest first
};

// A token limit is never dropped: it bounds what a run costs.
constexpr Setting kSettings[] = {
    {{"stream", "stream_options"}, {kNoStream}},
    {{"logprobs", "responselogprobs"}, {kNoLogprobs}},
    {{"top_p", "topp", "top-p"}, {kNoTopP}},
    {{"temperature"}, {kNoTemperature}},
    {{"max_tokens", "max_completion_tokens"}, {kOtherLimitName}},
    {{"reasoning", "thinking", "think value", "effort", "output_config"}, {kOlderThinking, kNoEffort}},
};

constexpr std::string_view kRejections[] = {
    "unsupported",    "not support",       "n't support",     "unrecognized",   "unknown",
    "unexpected",     "deprecated",        "not permitted",   "not allowed",    "not enabled",
    "cannot both",    "cannot be set",     "cannot be used",  "only be set",    "only works",
    "only 1 is",      "be unset",          "or unset",        "must be one of", "mandatory",
    "does not match", "input should be '", "must be verified"};

constexpr std::pair<std::string_view, std::string_view> kOtherSigns[] = {
    {"can handle the requested parameters", kMayBeIgnored},
    {"maximum allowed number of output tokens", kLowerLimit},
};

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
  for (const Setting& setting : kSettings) {
    for (const std::string_view name : setting.names) {
      const std::size_t at = name.empty() ? std::string_view::npos : message.find(name);
      if (at != std::string_view::npos && rejects_at(message, at)) return &setting;
    }
  }
  return nullptr;
}

// A validator goes on to echo the request, or to list the fields that it does know.
std::string complaint_in(const Fault& fault) {
  std::string message = ascii_lower(fault.message);
  for (const std::string_view aside : {"'input':", "expected one of"})
    message.resize(std::min(message.size(), message.find(aside)));
  return message;
}

bool has_effect(const ModelSpec& spec, const Adjustments& adjustments, std::string_view change) {
  Adjustments more = adjustments;
  more.emplace(change);
  return make_request(spec, {}, {}, more).body != make_request(spec, {}, {}, adjustments).body;
}

}  // namespace

Json own_settings(const ModelSpec& spec, const Adjustments& adjustments) {
  const auto made = [&](std::string_view change) { return std::ranges::contains(adjustments, change); };
  return format_of(spec).write_settings(
      spec, {.temperature = made(kNoTemperature) ? std::nullopt : spec.temperature,
             .top_p = made(kNoTopP) ? std::nullopt : spec.top_p,
             .max_tokens = spec.max_tokens,
             .effort = effort_sent(spec, adjustments),
             .other_limit_name = made(kOtherLimitName),
             .older_thinking = made(kOlderThinking),
             .logprobs = spec.logprobs && !made(kNoLogprobs),
             .lower_limit = made(kLowerLimit),
             .may_be_ignored = made(kMayBeIgnored)});
}

Json settings_sent(const ModelSpec& spec, const Adjustments& adjustments) {
  if (is_local(spec)) return local_settings(spec);
  Json settings = own_settings(spec, adjustments);
  add_extra_body(settings, spec);
  return settings;
}

std::string_view effort_sent(const ModelSpec& spec, const Adjustments& adjustments) {
  return std::ranges::contains(adjustments, kNoEffort) ? "" : nearest_effort(spec, adjustments);
}

std::optional<std::string> adjustment_for(const ModelSpec& spec, const Adjustments& adjustments,
                                          const Fault& fault) {
  if (fault.kind != FaultKind::bad_request) return std::nullopt;
  const std::string message = complaint_in(fault);
  std::vector<std::string> changes;
  for (const auto& [sign, change] : kOtherSigns)
    if (message.contains(sign)) changes.emplace_back(change);
  if (const Setting* setting = setting_rejected(message)) {
    if (setting->changes.back() == kNoEffort)
      changes.append_range(other_efforts_after(spec, effort_sent(spec, adjustments), message));
    changes.insert(changes.end(), setting->changes.begin(), setting->changes.end());
  }
  for (std::string& change : changes)
    if (has_effect(spec, adjustments, change)) return std::move(change);
  return std::nullopt;
}

std::vector<std::string> describe_adjustments(const ModelSpec& spec, const Adjustments& adjustments) {
  std::vector<std::string> warnings;
  const auto made = [&](std::string_view change) { return std::ranges::contains(adjustments, change); };
  const auto say = [&](const std::string& words) {
    warnings.push_back(fmt("{} {}.", label_of(spec), words));
  };
  const auto dropped = [&](const std::string& setting) {
    say(fmt("rejected {}, so it ran at its own default", setting));
  };
  // "Tried": the model may reject this form too, which the next warning then says.
  if (made(kOlderThinking))
    say(fmt("does not know the effort \"{}\", so Demur tried {}", spec.reasoning_effort,
            wire_of(spec) == WireFormat::ollama ? "switching thinking on" : "a thinking budget in tokens"));
  if (made(kNoLogprobs)) say("rejected the request for log-probabilities");
  if (const std::string_view effort = effort_sent(spec, adjustments); effort != spec.reasoning_effort) {
    effort.empty() ? dropped(fmt("reasoning effort \"{}\"", spec.reasoning_effort))
                   : say(fmt("does not take the reasoning effort \"{}\", so it ran at the nearest, \"{}\"",
                             spec.reasoning_effort, effort));
  }
  if (made(kNoTemperature)) dropped(fmt("temperature {}", spec.temperature.value_or(1)));
  if (made(kNoTopP)) dropped(fmt("top-p {}", spec.top_p.value_or(1)));
  if (made(kMayBeIgnored))
    say("has no host at OpenRouter that takes all of its settings, so some were ignored");
  return warnings;
}

}  // namespace demur::models
