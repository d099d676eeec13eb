#include "host/page/coursework.hpp"

#include "base/json.hpp"
#include "host/page/page.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

// It comes before the first frame. What cannot be read is left aside, and the lessons start afresh.
// NOLINTNEXTLINE(performance-unnecessary-value-param): EventHandler fixes the signature.
const EventHandler kCoursework("kept_coursework", [](Outcome event) {
  const Result<Json> notes = parse_json(text_of(event.value));
  if (!notes || !notes->is_object()) return;
  for (const auto& [name, words] : notes->items()) the_page().app.coursework.notes[name] = text_of(words);
});

}  // namespace

void keep_coursework(const ui::Coursework& work) {
  Json notes = Json::object();
  for (const auto& [name, words] : work.notes) notes[name] = words;
  perform("keep_in_tab", {{"name", "coursework"}, {"text", to_text(notes)}});
}

}  // namespace demur::host
