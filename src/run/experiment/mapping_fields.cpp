#include "run/experiment/mapping_fields.hpp"

#include "data/items/roles.hpp"

namespace demur::run {

data::Mapping read_mapping(const Fields& experiment, const std::string& file) {
  data::Mapping mapping{.sheet = experiment.text("sheet").value_or(""),
                        .skip_unusable_rows = experiment.flag("skip_unusable_rows")};
  const Json& object = experiment["columns"];
  if (object.is_null()) return mapping;
  const Fields columns(object, file, "columns", data::role_names());
  for (const auto& [role, name] : object.get_ref<const Json::object_t&>())
    mapping.columns[role] = columns.text(role).value_or("");
  return mapping;
}

void add_mapping(Json& experiment, const data::Mapping& mapping) {
  if (!mapping.sheet.empty()) experiment["sheet"] = mapping.sheet;
  for (const auto& [role, name] : mapping.columns)
    experiment["columns"][role] = name.empty() ? Json() : Json(name);
  if (mapping.skip_unusable_rows) experiment["skip_unusable_rows"] = true;
}

}  // namespace demur::run
