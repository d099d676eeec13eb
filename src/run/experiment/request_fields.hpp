// The fields of a model that shape its requests: headers, more of the body, and an endpoint's own shape.
#pragma once

#include <string>
#include <string_view>

#include "models/model.hpp"
#include "run/experiment/fields.hpp"

namespace demur::run {

// These throw Error, and never quote a value: a key pasted in the wrong field must not be repeated.
void read_request_fields(const Fields& fields, models::ModelSpec& spec);
models::EndpointShape read_endpoint_shape(const Fields& fields);
void check_address(const Fields& fields, std::string_view name, const std::string& address);

void add_request_fields(Json& object, const models::ModelSpec& spec);

}  // namespace demur::run
