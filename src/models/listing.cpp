#include "models/listing.hpp"

#include "models/faults.hpp"
#include "models/formats/format.hpp"

namespace demur::models {
namespace {

std::expected<ModelPage, Fault> read_page(const ModelSpec& spec, const HttpResponse& response) {
  if (auto fault = network_fault(response)) return std::unexpected(std::move(*fault));
  const Json body = parse_foreign_json(response.body).value_or(Json());
  if (response.status != 200 || holds_error(body)) {
    const auto error = read_error(body, response);
    return std::unexpected(error ? Fault{FaultKind::bad_request, error->error} : error.error());
  }
  if (auto page = format_of(spec).read_models(spec, body)) return std::move(*page);
  return std::unexpected(Fault{FaultKind::unknown_model, "the response is not a list of models"});
}

}  // namespace

HttpRequest make_list_request(const ModelSpec& spec, const Secrets& secrets, const std::string& cursor) {
  HttpRequest request = request_to(spec, secrets, format_of(spec).models_path(cursor));
  request.timeout_ms = 30'000;
  request.purpose = "a request for the list of models";
  return request;
}

std::expected<ModelPage, Fault> read_list_response(const ModelSpec& spec, const Secrets& secrets,
                                                   const HttpResponse& response) {
  auto page = read_page(spec, response);
  if (!page) {
    make_presentable(page.error().message, secrets);
    return page;
  }
  std::erase_if(page->models, [](const ListedModel& model) { return model.id.empty(); });
  for (ListedModel& model : page->models) remove_secrets(model.id, secrets);
  remove_secrets(page->next, secrets);
  return page;
}

}  // namespace demur::models
