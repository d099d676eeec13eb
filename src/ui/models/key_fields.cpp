#include "ui/models/key_fields.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"

namespace demur::ui {

bool key_field(Ui& ui, App& app, const std::string& id, const std::string& label, const std::string& slot,
               const std::string& placeholder) {
  Keyring& keyring = app.form.keyring;
  const auto found = keyring.find(slot);
  HeldKey held = found == keyring.end() ? HeldKey() : found->second;
  const bool changed =
      field(ui, fmt("{}-key/{}", id, slot), label, held.typed, placeholder, FieldKind::secret);
  ui.frame.nodes.back().disabled = slot.empty();
  if (slot.empty()) return false;
  gap(ui, kTight);
  const bool was_remembered = held.remember;
  checkbox(ui, fmt("{}-remember/{}", id, slot), "Remember on this device", held.remember);
  if (changed || held.remember != was_remembered) enqueue(app, StoreKeys{});
  text(ui,
       held.remember ? fmt("Goes only to {}. Stored unencrypted, where any page of this site can read it.",
                           origin_in(slot))
                     : fmt("Goes only to {}, and is gone when this tab closes.", origin_in(slot)),
       kNote);
  if (held.typed.empty() && !held.remember)
    keyring.erase(slot);
  else
    keyring[slot] = std::move(held);
  return changed;
}

void ask_for_keys(Ui& ui, App& app, const run::Experiment& experiment) {
  constexpr float kMostWidth = 480;
  std::set<std::string> seen;
  for (std::size_t lane = 0; lane < run::lane_count(experiment); ++lane) {
    const models::ModelSpec& spec = run::model_of_lane(experiment, lane);
    for (const std::string& slot : slots_of(spec)) {
      const bool is_header = slot.contains(' ');
      if ((!is_header && models::is_http(spec) && !spec.header_env.empty() && spec.key_env.empty()) ||
          !seen.insert(slot).second)
        continue;
      gap(ui, 12);
      gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, kMostWidth)}, [&] {
            key_field(ui, app, "run", "Key for " + describe_slot(slot), slot,
                      is_header ? "Its whole value" : "If the server needs one");
          }));
    }
  }
}

}  // namespace demur::ui
