#include "ui/audit/case_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "run/grading.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {

bool key_button(Ui& ui, const std::string& id, const std::string& label, char key, ButtonOptions options) {
  const std::string name = capitalised(std::string(1, key));
  const bool pressed =
      button(ui, "audit-" + id, is_narrow(ui) ? label : fmt("{} ({})", label, name), options);
  ui.frame.nodes.back().shortcut = name;
  return pressed;
}

Markup case_markup(const run::Run& run, const run::Call& call, bool blind) {
  constexpr std::size_t kMostBytes = 20'000;
  data::Item copy;
  const data::Item& item = run::item_as_seen(run, call, copy);
  const benchmarks::Exchange& exchange = run.exchanges.at(call);
  Markup entry{"div", "trial", "", {{"p", "question", shorten(item.question, kMostBytes)}}};
  if (!item.answers.empty() &&
      std::ranges::contains(run::verdicts_open_to(run, call), grade::Verdict::correct))
    entry.children.push_back({"p", "", "Accepted: " + shorten(join(item.answers, " · "), kMostBytes)});
  if (!item.context.empty()) {
    entry.children.push_back(
        {"details", "", "", {{"summary", "", "Context"}, {"p", "reply", shorten(item.context, kMostBytes)}}});
  }
  const char* title = exchange.reply.status == ReplyStatus::truncated ? "Reply, cut off by the token limit"
                      : call.prompt == run::Call::kForced             ? "Reply, when told to guess"
                                                                      : "Reply";
  Markup pass =
      blind ? Markup{"div",
                     "pass",
                     "",
                     {{"p", "pass-title", title}, {"p", "reply", shorten(exchange.reply.text, kMostBytes)}}}
            : pass_markup(title, exchange);
  entry.children.push_back({"div", "passes", "", {std::move(pass)}});
  return {"div", "", "", {std::move(entry)}};
}

std::optional<grade::Verdict> verdict_buttons(Ui& ui, const run::Run& run, const run::Call& call,
                                              bool disabled) {
  std::optional<grade::Verdict> pressed;
  for (const grade::Verdict open : run::verdicts_open_to(run, call)) {
    const std::string name(name_of(open));
    // "Correct" alone would read as the verb.
    const bool is_mark = open == grade::Verdict::correct || open == grade::Verdict::wrong;
    if (key_button(ui, name, (is_mark ? "It’s " : "It ") + name, name[0], {.disabled = disabled}))
      pressed = open;
  }
  return pressed;
}

}  // namespace demur::ui
