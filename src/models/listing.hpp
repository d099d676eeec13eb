// Asking a provider which models it has, a page at a time.
#pragma once

#include <string>
#include <vector>

#include "models/wire.hpp"

namespace demur::models {

struct ListedModel {
  std::string id;
  std::optional<Price> price;  // where the provider publishes it
};

struct ModelPage {
  std::vector<ListedModel> models;
  std::string next;  // the next page's cursor; empty on the last
};

// `cursor` is empty for the first page.
HttpRequest make_list_request(const ModelSpec& spec, const Secrets& secrets, const std::string& cursor);

std::expected<ModelPage, Fault> read_list_response(const ModelSpec& spec, const Secrets& secrets,
                                                   const HttpResponse& response);

}  // namespace demur::models
