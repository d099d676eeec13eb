#include "host/shared/connection.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "host/shared/network.hpp"
#include "models/diagnosis.hpp"
#include "models/providers.hpp"

namespace demur::host {
namespace {

constexpr std::size_t kMostPages = 100;
constexpr int kTinyReply = 32;

Task<Error> explain(const models::ModelSpec& spec, const models::HttpResponse& response,
                    const models::Fault& fault, models::Circumstances known) {
  if (fault.kind == models::FaultKind::unreachable && !known.page_origin.empty()) {
    models::HttpRequest probe{.url = models::make_list_request(spec, "", "").url,
                              .timeout_ms = 10'000,
                              .purpose = "a check that the server is up",
                              .probe_only = true};
    known.probe_answered = (co_await fetch(std::move(probe))).status != 0;
  }
  co_return models::diagnose(spec, response, fault, known);
}

std::string sentence_of_success(const models::ModelSpec& spec, const models::Adjustments& adjustments) {
  std::vector<std::string> sentences = {fmt("Connected: {} replied.", spec.model)};
  for (const std::string& adjustment : adjustments)
    sentences.push_back(models::describe_adjustment(spec, adjustment));
  if (spec.provider == "ollama" && models::is_ollama_cloud_tag(spec.model))
    sentences.emplace_back("It is a cloud model: Ollama passes your questions on to ollama.com.");
  std::erase(sentences, "");
  return join(sentences, " ");
}

}  // namespace

Task<std::vector<models::ListedModel>> list_models(models::ModelSpec spec, std::string key,
                                                   std::string page_origin) {
  std::vector<models::ListedModel> models;
  std::vector<std::string> cursors = {""};
  for (;;) {
    const models::HttpResponse response =
        co_await fetch(models::make_list_request(spec, key, cursors.back()));
    auto page = models::read_list_response(spec, key, response);
    if (!page) {
      const models::Circumstances known{
          .sent_key = !key.empty(), .named_model = false, .page_origin = page_origin};
      throw co_await explain(spec, response, page.error(), known);
    }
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

Task<std::string> test_connection(models::ModelSpec spec, std::string key, std::string page_origin) {
  // A thinking budget has to fit inside the limit, so that stays as a run would send it.
  if (spec.reasoning_effort.empty()) spec.max_tokens = kTinyReply;
  models::Adjustments adjustments;
  for (;;) {
    models::HttpRequest request = models::make_request(spec, key, {.user = "Say OK."}, adjustments);
    request.purpose = "a test of the connection to " + spec.model;
    const models::HttpResponse response = co_await fetch(std::move(request));
    const auto reply = models::read_response(spec, key, response);
    if (reply) co_return sentence_of_success(spec, adjustments);
    const auto adjustment = models::adjustment_for(spec, adjustments, reply.error());
    if (!adjustment) {
      const models::Circumstances known{.sent_key = !key.empty(), .page_origin = page_origin};
      throw co_await explain(spec, response, reply.error(), known);
    }
    adjustments.insert(*adjustment);
  }
}

}  // namespace demur::host
