#include "ui/lessons/lessons.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/shell/route.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

using Lessons = std::vector<const Lesson*>;

Lessons lessons_of(const App& app) {
  Lessons lessons;
  for (const BenchmarkView& view : app.benchmark_views)
    for (const Lesson& lesson : view.lessons) lessons.push_back(&lesson);
  return lessons;
}

std::string check_id(const Lesson& lesson) { return fmt("check/{}", lesson.name); }

bool has_chosen(const App& app, const Lesson& lesson, std::size_t choice) {
  return note_of(app, check_id(lesson)) == fmt("{}", choice);
}

bool is_finished(const App& app, const Lesson& lesson) {
  return has_chosen(app, lesson, lesson.checkpoint.right);
}

std::string fragment_to(const Route& route, const Lesson& lesson) {
  return report::fragment_of(address_of(route, "lesson", lesson.name));
}

void list_of_lessons(Ui& ui, App& app, Route& route) {
  route.title = "Lessons";
  heading(ui, 2, "Six short lessons", is_narrow(ui) ? kTitle : kDisplay, kScreenId);
  gap(ui, kSmall);
  text(ui,
       "How do you measure whether a model knows when not to answer? Each lesson takes about five minutes, "
       "runs on Demur’s own estimator and scorers, and needs no key.",
       kLead);
  if (!route.address.rest.empty()) {
    gap(ui, kMedium);
    notice(ui, Tone::warning,
           fmt("There is no lesson called “{}”. Choose one of these.", shorten(route.address.rest, 40)));
  }
  gap(ui, kSmall);
  int number = 0;
  for (const Lesson* lesson : lessons_of(app)) {
    const std::string action = is_finished(app, *lesson) ? "Done: again" : "Start";
    const auto words = [&] {
      heading(ui, 3, fmt("{}. {}", ++number, lesson->title));
      text(ui, lesson->teaser, kBody.in(&Theme::muted));
    };
    const auto start = [&] {
      link_button(ui, fmt("lesson/{}", lesson->name), action, fragment_to(route, *lesson),
                  {.primary = action == "Start"});
      ui.frame.nodes.back().label += fmt(": {}", lesson->title);
    };
    gap(ui, 12);
    card(ui, [&] {
      columns(ui, {{words}, {.content = start, .fixed = button_width(ui, action)}}, {.stack_below = 0});
    });
  }
}

bool choice_row(Ui& ui, const std::string& id, const char* words, bool on) {
  const std::vector<std::string> lines = lines_of(ui, words, kBody, ui.width - 52);
  const Rect rect = take(ui, 20 + kBody.leading * static_cast<float>(lines.size()));
  outline(ui, rect, on ? ui.theme.accent : ui.theme.line, kControlRadius, on ? 2 : 1);
  Rect line{rect.x + 40, rect.y + 10, rect.width - 52, kBody.leading};
  dot(ui, rect.x + 21, line.middle(), 8, on ? ui.theme.accent : ui.theme.edge);
  dot(ui, rect.x + 21, line.middle(), on ? 3 : 6.5F, ui.theme.card);
  for (const std::string& part : lines) {
    draw_label(ui, line, part, kBody);
    line.y += line.height;
  }
  gap(ui, kSmall);
  return hotspot(ui, {.kind = "radio", .id = id, .label = words, .rect = rect, .on = on});
}

void checkpoint_card(Ui& ui, App& app, const Lesson& lesson) {
  const Checkpoint& check = lesson.checkpoint;
  heading(ui, 3, "Check yourself");
  gap(ui, kTight);
  text(ui, check.question);
  gap(ui, 12);
  group(ui, check_id(lesson), check.question, [&] {
    for (std::size_t at = 0; at < check.choices.size(); ++at)
      if (choice_row(ui, fmt("{}/{}", check_id(lesson), at), check.choices[at], has_chosen(app, lesson, at)))
        set_note(app, check_id(lesson), fmt("{}", at));
  });
  if (note_of(app, check_id(lesson)).empty()) return;
  const bool right = is_finished(app, lesson);
  const std::string words = right ? fmt("Right. {}", check.because) : fmt("Not quite. {}", check.hint);
  notice(ui, right ? Tone::news : Tone::error, words, "check/verdict");
}

// The lesson with its sliders as they are. A presenter's enlargement would not suit a course page.
std::string embedded_address(Route route) {
  route.address.settings.erase("present");
  return route.site + fragment_with(route, "embed", true);
}

void ways_on(Ui& ui, App& app, const Lessons& lessons, std::size_t at) {
  const Route& route = app.route;
  row(ui, [&] {
    if (at > 0) link_button(ui, "lesson/previous", "Previous", fragment_to(route, *lessons[at - 1]));
    if (at + 1 < lessons.size())
      link_button(ui, "lesson/next", "Next lesson", fragment_to(route, *lessons[at + 1]),
                  {.primary = is_finished(app, *lessons[at])});
    else
      link_button(ui, "lesson/next", "Try it on a model", report::fragment_of(address_of(route, "")),
                  {.primary = true});
  });
  gap(ui, kSmall);
  if (!disclosure(ui, "embedding", "Put this lesson in a course page", app.coursework.embedding_open)) return;
  const std::string source = replace_all(embedded_address(route), "&", "&amp;");
  code_block(ui, "embed-code",
             fmt(R"(<iframe src="{}" title="{}" width="100%" height="900"></iframe>)",
                 replace_all(source, "\"", "%22"), lessons[at]->title));
}

void one_lesson(Ui& ui, App& app, Route& route, const Lessons& lessons, std::size_t at) {
  const Lesson& lesson = *lessons[at];
  route.title = lesson.title;
  text(ui, fmt("Lesson {} of {}", at + 1, lessons.size()), kLabel.in(&Theme::accent));
  heading(ui, 2, lesson.title, kTitle, kScreenId);
  gap(ui, kTight);
  gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 860.0F)},
                 [&] { text(ui, lesson.lead, {16, 25, Face::regular, &Theme::muted}); }));
  gap(ui, kMedium);
  lesson.draw(ui, app);
  if (!lesson.holds_back_checkpoint || !lesson.holds_back_checkpoint()) {
    gap(ui, kMedium);
    card(ui, [&] { checkpoint_card(ui, app, lesson); });
  }
  if (is_embedded(route)) return;
  gap(ui, kMedium);
  ways_on(ui, app, lessons, at);
}

}  // namespace

void lessons_view(Ui& ui, App& app) {
  Route& route = app.route;
  const Lessons lessons = lessons_of(app);
  for (std::size_t at = 0; at < lessons.size(); ++at)
    if (route.address.rest == lessons[at]->name) return one_lesson(ui, app, route, lessons, at);
  list_of_lessons(ui, app, route);
}

double value_of(App& app, const Knob& knob) {
  const auto& settings = app.route.address.settings;
  const auto given = settings.find(knob.name);
  const double value =
      given == settings.end() ? knob.usual : parse_number(given->second).value_or(knob.usual);
  return std::clamp(std::round(value / knob.range.step) * knob.range.step, knob.range.low, knob.range.high);
}

void set_value(App& app, const Knob& knob, double value) {
  Route& route = app.route;
  route.address.settings[knob.name] =
      fmt("{}", std::round(100 * std::clamp(value, knob.range.low, knob.range.high)) / 100);
  enqueue(app, UpdateAddress{});
}

void knob_slider(Ui& ui, App& app, const Knob& knob, const std::string& shown) {
  double value = value_of(app, knob);
  if (slider(ui, fmt("knob/{}", knob.name), knob.label, value, knob.range, shown))
    set_value(app, knob, value);
  gap(ui, kSmall);
}

std::string note_of(const App& app, std::string_view name) {
  const auto note = app.coursework.notes.find(name);
  return note == app.coursework.notes.end() ? "" : note->second;
}

void set_note(App& app, const std::string& name, std::string words) {
  app.coursework.notes[name] = std::move(words);
  enqueue(app, KeepCoursework{});
}

void lesson_figure(Ui& ui, const std::string& id, const std::string& title, const std::string& figure,
                   const std::string& remark) {
  text(ui, title, kLabel.in(&Theme::muted));
  text(ui, figure, kTitle, id);
  text(ui, remark, kNote);
}

void lesson_link(Ui& ui, const App& app, const std::string& name, const std::string& label) {
  report::Address address = address_of(app.route, "lesson", name);
  address.settings.erase("embed");
  text_link(ui, "see/" + name, label, report::fragment_of(address), is_embedded(app.route));
}

}  // namespace demur::ui
