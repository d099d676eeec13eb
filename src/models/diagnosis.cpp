#include "models/diagnosis.hpp"

#include <algorithm>

#include "models/formats/format.hpp"
#include "models/url.hpp"

namespace demur::models {
namespace {

std::string_view host_in(std::string_view origin) {
  const std::string_view host = origin.substr(origin.rfind('/') + 1);
  return host.substr(0, host.starts_with('[') ? host.find(']') + 1 : host.find(':'));
}

bool is_numeric(std::string_view host) {
  return host.find_first_not_of("0123456789.") == std::string_view::npos;
}

bool is_loopback(std::string_view origin) {
  const std::string_view host = host_in(origin);
  return host == "localhost" || host.ends_with(".localhost") || host == "[::1]" ||
         (is_numeric(host) && host.starts_with("127."));
}

bool is_local(std::string_view origin) {
  const std::string_view host = host_in(origin);
  if (is_loopback(origin) || host.ends_with(".local")) return true;
  if (!is_numeric(host)) return false;
  const double second = host.starts_with("172.") ? parse_number(split(host, '.')[1]).value_or(0) : 0;
  return host.starts_with("10.") || host.starts_with("192.168.") || (second >= 16 && second <= 31);
}

std::string how_to_allow(const Provider& provider, const std::string& page_origin) {
  if (provider.wire == WireFormat::ollama)
    return fmt("Quit Ollama, then start it with `OLLAMA_ORIGINS={} ollama serve`.", page_origin);
  if (provider.id == "lm-studio") return std::string(provider.hint);
  return fmt("Have the server allow the origin {}, or use the demur command, which no browser blocks.",
             page_origin);
}

Error no_response(const Provider& provider, const std::string& origin, const Fault& fault,
                  const Circumstances& known) {
  const std::string& page = known.page_origin;
  const std::string check = is_local(origin) ? "Start the server, and check its address and port."
                                             : "Check the address and your network.";
  if (page.empty()) return {origin, fmt("the server is down or out of reach ({})", fault.message), check};
  if (known.probe_answered) {
    // Hosted providers let pages in, but send some errors with no CORS headers.
    const bool hosted = !usual_key_env(provider, origin).empty();
    return {origin, "the server is up, but the browser blocked its reply (CORS)",
            hosted ? "This can hide an error: check the key and its credit, or run `demur check`."
                   : how_to_allow(provider, page)};
  }
  const bool mixed = page.starts_with("https:") && origin.starts_with("http:");
  if (mixed && !is_loopback(origin)) {
    return {
        origin,
        "the server is down, or the browser blocked an http:// address on an https:// page (mixed content)",
        "Give the server an https:// address, or open the page from `demur serve`."};
  }
  if (is_local(origin) && !is_local(page)) {
    return {
        origin, "the server is down, or the browser keeps this page off your local network",
        fmt("{} If Chrome asks for local network access, allow it; if you refused, change that in the "
            "site's settings. {}",
            check,
            mixed ? "In Safari, open the page from `demur serve`." : "Or open the page from `demur serve`.")};
  }
  return {origin, "the server is down or out of reach", check};
}

Error refused_key(const ModelSpec& spec, const std::string& origin, const Fault& fault,
                  const Circumstances& known) {
  const Provider& provider = provider_of(spec);
  if (is_passed_to_ollama_cloud(spec) && !known.sent_key)
    return {origin, fmt("this model runs at ollama.com ({})", fault.message), "Run `ollama signin`."};
  const std::string_view hint = is_http(spec)              ? "Check which header it wants its key in."
                                : provider.key_env.empty() ? "Use the key that the server was started with."
                                                           : provider.hint;
  if (known.sent_key) return {origin, fmt("the key was refused ({})", fault.message), std::string(hint)};
  std::string remedy(hint);
  if (known.page_origin.empty())
    remedy += spec.key_env.empty() ? " Name its environment variable in \"key_env\" or --key-env."
                                   : fmt(" Set {} to it.", spec.key_env);
  return {origin, fmt("the server wants a key, and none was given ({})", fault.message), remedy};
}

std::string how_to_find_model(const ModelSpec& spec, const Circumstances& known) {
  if (provider_of(spec).wire == WireFormat::ollama) return fmt("Fetch it with `ollama pull {}`.", spec.model);
  return fmt("Check the address, and pick a name from {}.",
             known.page_origin.empty() ? fmt("`demur models {}`", spec.provider) : "the list of models");
}

}  // namespace

Error diagnose(const ModelSpec& spec, const HttpResponse& response, const Fault& fault,
               const Circumstances& known) {
  const std::string origin = origin_of(request_to(spec, "", "").url).value_or("");
  const auto because = [&](std::string_view cause, std::string remedy) {
    return Error{origin, fmt("{} ({})", cause, fault.message), std::move(remedy)};
  };
  if (response.withheld) return {origin, "the request was not sent", fault.message};
  if (response.cancelled) return {origin, fault.message, "Try again when you like."};
  if (!fault.remedy.empty()) return {origin, fault.message, fault.remedy};
  if (response.timed_out) return {origin, fault.message, "The model may still be loading: try again."};
  if (response.redirected)
    return {origin, fault.message, "Give the address that it redirects to: a key never follows a redirect."};
  switch (fault.kind) {
    case FaultKind::unreachable: return no_response(provider_of(spec), origin, fault, known);
    case FaultKind::bad_key: return refused_key(spec, origin, fault, known);
    case FaultKind::unknown_model:
      if (is_http(spec)) return because("there is no such endpoint here", "Check the address.");
      if (known.named_model)
        return because(fmt("there is no model \"{}\" here", spec.model), how_to_find_model(spec, known));
      return because("there is no list of models here",
                     "Check the address, or give the model's name yourself.");
    case FaultKind::quota_spent:
      return because("the account's credit or quota is spent", "Add credit, or wait until the quota resets.");
    case FaultKind::rate_limited:
      return because("the server is busy or limiting the rate", "Try again in a minute.");
    case FaultKind::bad_request:
      return because("the server rejected the request", "Check the model's name and settings.");
    case FaultKind::engine_failed:
    case FaultKind::transient: break;
  }
  return because("the server gave no usable answer", "Check the provider and the address, or try again.");
}

}  // namespace demur::models
