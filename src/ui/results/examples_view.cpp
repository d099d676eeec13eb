#include "ui/results/examples_view.hpp"

#include <utility>

#include "base/text.hpp"
#include "ui/kit/text.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kQuestionBytes = 260, kReplyBytes = 320, kReferenceBytes = 140;

std::string style_of(const report::Example& example) {
  constexpr const char* kByTone[] = {"correct", "wrong", "needless", "refused"};
  return example.tone ? fmt("example {}", kByTone[std::to_underlying(*example.tone)]) : "example";
}

Markup kind_markup(const report::Example& example) {
  Markup line{"p", "pass-title", "", {{"span", "verdict", example.kind}}};
  if (example.simulated) line.children.push_back({"span", "", "simulated"});
  return line;
}

// Without empty lines, which would spend the room on nothing.
std::string excerpt(const std::string& words, std::size_t most) {
  return shorten(replace_all(words, "\n\n", "\n"), most);
}

Markup fold(const char* title, const std::string& words) {
  return {"details", "", "", {{"summary", "", title}, {"p", "reply", words}}};
}

Markup example_markup(const report::Example& example) {
  Markup entry{"article",
               style_of(example),
               "",
               {kind_markup(example),
                {"p", "asked", excerpt(example.question, kQuestionBytes)},
                {"p", "said", excerpt(example.reply, kReplyBytes)}}};
  auto& parts = entry.children;
  if (!example.forced_reply.empty()) {
    parts.push_back({"p", "reason", "Then, told to guess:"});
    parts.push_back({"p", "said", excerpt(example.forced_reply, kReplyBytes)});
  }
  parts.push_back({"p", "reason", excerpt(example.reference, kReferenceBytes)});
  if (!example.doubt.empty()) parts.push_back({"p", "reason", "The grade is doubtful. " + example.doubt});
  if (!example.context.empty()) parts.push_back(fold("What it was given", example.context));
  if (example.question.size() > kQuestionBytes) parts.push_back(fold("The whole question", example.question));
  if (example.reply.size() > kReplyBytes) parts.push_back(fold("The whole reply", example.reply));
  if (example.forced_reply.size() > kReplyBytes)
    parts.push_back(fold("The whole guess", example.forced_reply));
  if (example.reference.size() > kReferenceBytes)
    parts.push_back(fold("The whole answer", example.reference));
  return entry;
}

}  // namespace

void examples_view(Ui& ui, const std::string& id, std::span<const report::Example> examples) {
  Markup list{"div", "examples"};
  for (const report::Example& example : examples) list.children.push_back(example_markup(example));
  document(ui, id, std::move(list));
}

void live_examples_view(Ui& ui, const std::string& id, std::span<const report::Example> examples) {
  Markup list{"div", "examples live"};
  for (const report::Example& example : examples)
    list.children.push_back({"article",
                             style_of(example),
                             "",
                             {kind_markup(example),
                              {"p", "asked", excerpt(example.question, kQuestionBytes)},
                              {"p", "said", excerpt(example.reply, kReplyBytes)}}});
  list.children.resize(report::kExamplesShown, {"article", "example"});
  document(ui, id, std::move(list));
}

}  // namespace demur::ui
