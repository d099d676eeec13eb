#include "host/page/model_requests.hpp"

#include <utility>

#include "base/text.hpp"
#include "host/page/keys.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/connection.hpp"
#include "host/shared/network.hpp"
#include "models/openrouter_signin.hpp"

namespace demur::host {
namespace {

// The sign-in takes place in another window, so the verifier never leaves this tab's memory.
struct PendingSignIn {
  ui::EditorRequest request;
  std::string verifier;
};

std::optional<PendingSignIn>& pending_sign_in() {
  static std::optional<PendingSignIn> pending;
  return pending;
}

void succeed(Page& page, const ui::EditorRequest& request, std::string words) {
  ui::end_request(page.app.feedback, request, ui::Feedback::State::worked, std::move(words));
  request_frame(page);
}

void launch_request(Page& page, const ui::EditorRequest& request, Task<> task) {
  cancel_requests(request.editor);    // only its latest request counts
  allow_host(request.spec.base_url);  // the user pressed a button beside this address
  launch(std::move(task), [&page, request](const Error& error) {
    ui::end_request(page.app.feedback, request, ui::Feedback::State::failed, describe(error));
    request_frame(page);
  });
}

Inquiry inquiry_of(const Page& page, const ui::EditorRequest& request) {
  return {request.spec, ui::secrets_for(page.app.form.keyring, request.spec), page.app.privacy.page_origin,
          request.editor};
}

Task<> fill_catalog(Page& page, ui::EditorRequest request) {
  ui::Catalog catalog;
  for (const models::ListedModel& model : co_await list_models(inquiry_of(page, request)))
    catalog[model.id] = model.price;
  succeed(page, request,
          catalog.empty() ? "The server lists no models. Type a name."
                          : fmt("Found {}. Pick one in the name field, or type to search.",
                                counted(std::ssize(catalog), "model")));
  page.app.form.catalogs[request.spec.base_url] = std::move(catalog);
  co_return {};
}

Task<> try_connection(Page& page, ui::EditorRequest request) {
  succeed(page, request, co_await test_connection(inquiry_of(page, request)));
  co_return {};
}

Task<> try_endpoint(Page& page, ui::EditorRequest request, std::string question) {
  std::string answer = co_await sample_endpoint(inquiry_of(page, request), std::move(question));
  ui::end_request(page.app.feedback, request, ui::Feedback::State::worked,
                  "It answered. Check below which part is the reply.", std::move(answer));
  request_frame(page);
  co_return {};
}

Task<> begin_sign_in(ui::EditorRequest request) {
  const Outcome prepared = co_await effect("prepare_sign_in", Json::object());
  if (!prepared.error.empty()) throw Error{"Sign-in", prepared.error, "Paste a key instead."};
  const std::string verifier = models::pkce_verifier(prepared.bytes);
  pending_sign_in() = PendingSignIn{std::move(request), verifier};
  const Json where = {
      {"url", models::sign_in_url(text_of(member(prepared.value, "callback_url")), verifier)}};
  if (!is_true((co_await effect("open_sign_in", where)).value))
    throw Error{"Sign-in", "the browser blocked its window", "Allow pop-ups for this page, or paste a key."};
  co_return {};
}

Task<> finish_sign_in(Page& page, PendingSignIn sign_in, std::string code) {
  const models::HttpResponse response = co_await fetch(models::key_request(code, sign_in.verifier));
  std::string key = or_throw(models::read_key_response(response));
  page.app.form.keyring[models::kOpenRouterOrigin].typed = std::move(key);
  store_remembered_keys(page);
  succeed(page, sign_in.request, "Signed in. The new key is in the field above.");
  co_return {};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): EventHandler fixes the signature.
const EventHandler kSignInCode("sign_in_code", [](Outcome event) {
  // A code that this tab did not ask for is ignored.
  if (const auto sign_in = std::exchange(pending_sign_in(), std::nullopt))
    launch_request(the_page(), sign_in->request, finish_sign_in(the_page(), *sign_in, text_of(event.value)));
});

}  // namespace

void list_models_for(Page& page, const ui::EditorRequest& request) {
  launch_request(page, request, fill_catalog(page, request));
}

void test_connection_for(Page& page, const ui::EditorRequest& request) {
  launch_request(page, request, try_connection(page, request));
}

void sample_endpoint_for(Page& page, const ui::EditorRequest& request, std::string question) {
  launch_request(page, request, try_endpoint(page, request, std::move(question)));
}

void sign_in_for(Page& page, const ui::EditorRequest& request) {
  launch_request(page, request, begin_sign_in(request));
}

}  // namespace demur::host
