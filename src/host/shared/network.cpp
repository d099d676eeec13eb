#include "host/shared/network.hpp"

#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/local_models.hpp"
#include "models/url.hpp"

namespace demur::host {
namespace {

run::Contacts& the_contacts() {
  static run::Contacts contacts;
  return contacts;
}

Json arguments_of(const models::HttpRequest& request, bool follow) {
  Json arguments;
  arguments["url"] = request.url;
  arguments["method"] = request.method;
  arguments["headers"] = request.headers;
  arguments["timeout_ms"] = request.timeout_ms;
  arguments["streams"] = request.streams;
  arguments["follow"] = follow;
  arguments["group"] = request.group;
  return arguments;
}

models::HttpResponse response_of(Outcome outcome) {
  const Json& value = outcome.value;
  const auto status = static_cast<int>(number_of(member(value, "status")));
  return {.status = status,
          .body = std::move(outcome.bytes),
          .network_error = outcome.error + text_of(member(value, "network_error")),
          .timed_out = is_true(member(value, "timed_out")),
          // A browser hides a redirect's status.
          .redirected = status / 100 == 3 || text_of(member(value, "type")) == "opaqueredirect",
          .retry_after_s = parse_number(text_of(member(value, "retry_after"))),
          .broke_off = is_true(member(value, "broke_off")),
          .cancelled = is_true(member(value, "cancelled"))};
}

}  // namespace

void allow_host(std::string_view url) { run::allow(the_contacts(), url); }

void allow_hosts(const run::Experiment& experiment) {
  for (const models::ModelSpec& spec : experiment.models) allow_host(spec.base_url);
  if (experiment.judge) allow_host(experiment.judge->base_url);
}

const run::Contacts& contacts_so_far() { return the_contacts(); }

void admit_download(const models::HttpRequest& request) {
  run::record_contact(the_contacts(), or_throw(run::admit(the_contacts(), request)), request);
}

// A download may be passed on to a content network, which the ledger should name too.
void note_redirect(std::string_view url) {
  if (const auto origin = models::origin_of(url))
    run::record_contact(the_contacts(), *origin, {.purpose = "a request without a key, redirected here"});
}

void send_request(const models::HttpRequest& request, std::function<void(models::HttpResponse)> done) {
  if (!request.engine.empty()) return send_to_engine(request, std::move(done));
  const auto origin = run::admit(the_contacts(), request);
  if (!origin) {
    // Callers expect their answer later, never from inside this call.
    return perform("sleep", {{"ms", 0}}, {},
                   [done = std::move(done), why = describe(origin.error())](const Outcome&) {
                     done({.network_error = why, .withheld = true});
                   });
  }
  run::record_contact(the_contacts(), *origin, request);
  const Json arguments = arguments_of(request, run::may_follow_redirects(request));
  perform(request.probe_only ? "probe" : "http", arguments, request.body,
          [done = std::move(done)](Outcome outcome) {
            note_redirect(text_of(member(outcome.value, "redirected_to")));
            done(response_of(std::move(outcome)));
          });
}

void cancel_requests(std::string_view group) { perform("http_cancel", {{"group", group}}); }

Task<models::HttpResponse> fetch_download(models::HttpRequest request) {
  admit_download(request);
  Outcome outcome = co_await effect("http", arguments_of(request, true));
  note_redirect(text_of(member(outcome.value, "redirected_to")));
  co_return response_of(std::move(outcome));
}

Task<models::HttpResponse> fetch(models::HttpRequest request) {
  co_return co_await Callback<models::HttpResponse>(
      [&](auto done) { send_request(request, std::move(done)); });
}

}  // namespace demur::host
