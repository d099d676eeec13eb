#include "host/shared/connection.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/shared/network.hpp"
#include "models/diagnosis.hpp"
#include "models/formats/endpoint.hpp"
#include "models/providers.hpp"
#include "models/url.hpp"

namespace demur::host {
namespace {

constexpr std::size_t kMostPages = 100;
constexpr int kTinyReply = 32;

Task<models::HttpResponse> send_for(const Inquiry& inquiry, models::HttpRequest request) {
  request.group = inquiry.group;
  return fetch(std::move(request));
}

Task<Error> explain(const Inquiry& inquiry, const models::HttpResponse& response, const models::Fault& fault,
                    bool named_model = true) {
  const models::ModelSpec& spec = inquiry.spec;
  models::Circumstances known{
      .sent_key = !inquiry.secrets.empty(), .named_model = named_model, .page_origin = inquiry.page_origin};
  if (fault.kind == models::FaultKind::unreachable && !known.page_origin.empty()) {
    models::HttpRequest probe{.url = models::is_http(spec) ? models::origin_of(spec.base_url).value_or("")
                                                           : models::make_list_request(spec, "", "").url,
                              .timeout_ms = 10'000,
                              .purpose = "a check that the server is up",
                              .probe_only = true};
    known.probe_answered = (co_await send_for(inquiry, std::move(probe))).status != 0;
  }
  co_return models::diagnose(spec, response, fault, known);
}

std::string sentence_of_success(const models::ModelSpec& spec, const models::Adjustments& adjustments) {
  std::vector<std::string> sentences = {fmt("Connected: {} replied.", spec.model)};
  sentences.append_range(models::describe_adjustments(spec, adjustments));
  if (spec.provider == "ollama" && models::is_ollama_cloud_tag(spec.model))
    sentences.emplace_back("It is a cloud model: Ollama passes your questions on to ollama.com.");
  return join(sentences, " ");
}

}  // namespace

Task<std::vector<models::ListedModel>> list_models(Inquiry inquiry) {
  const models::ModelSpec& spec = inquiry.spec;
  std::vector<models::ListedModel> models;
  std::vector<std::string> cursors = {""};
  for (;;) {
    const models::HttpResponse response =
        co_await send_for(inquiry, models::make_list_request(spec, inquiry.secrets, cursors.back()));
    auto page = models::read_list_response(spec, inquiry.secrets, response);
    if (!page) throw co_await explain(inquiry, response, page.error(), false);
    std::ranges::move(page->models, std::back_inserter(models));
    if (std::ranges::contains(cursors, page->next)) break;
    if (cursors.size() == kMostPages)
      throw Error{spec.base_url, "the list of models never ends", "Give the model's name yourself."};
    cursors.push_back(std::move(page->next));
  }
  std::ranges::sort(models, {}, &models::ListedModel::id);
  models.erase(std::ranges::unique(models, {}, &models::ListedModel::id).begin(), models.end());
  co_return models;
}

Task<std::string> test_connection(Inquiry inquiry) {
  models::ModelSpec& spec = inquiry.spec;
  // A thinking budget has to fit inside the limit, so that stays as a run would send it.
  if (spec.reasoning_effort.empty()) spec.max_tokens = kTinyReply;
  models::Adjustments adjustments;
  for (;;) {
    models::HttpRequest request =
        models::make_request(spec, inquiry.secrets, {.user = "Say OK."}, adjustments);
    request.purpose = "a test of the connection to " + spec.model;
    const models::HttpResponse response = co_await send_for(inquiry, std::move(request));
    const auto reply = models::read_response(spec, inquiry.secrets, response);
    if (reply) co_return sentence_of_success(spec, adjustments);
    const auto adjustment = models::adjustment_for(spec, adjustments, reply.error());
    if (!adjustment) throw co_await explain(inquiry, response, reply.error());
    adjustments.insert(*adjustment);
  }
}

Task<std::string> sample_endpoint(Inquiry inquiry, std::string question) {
  models::HttpRequest request =
      models::make_request(inquiry.spec, inquiry.secrets, {.user = std::move(question)});
  request.purpose = "one question, to see the endpoint's response";
  const models::HttpResponse response = co_await send_for(inquiry, std::move(request));
  if (response.status / 100 != 2)
    throw co_await explain(inquiry, response,
                           models::read_response(inquiry.spec, inquiry.secrets, response).error());
  std::string answer = to_text(models::endpoint_answer(response.body));
  models::remove_secrets(answer, inquiry.secrets);
  co_return answer;
}

}  // namespace demur::host
