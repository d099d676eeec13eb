// The questions behind a figure, with their replies and the reason for each grade.
#include "base/text.hpp"
#include "report/exports/export.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/item_markup.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {
namespace {

constexpr const char* kListingId = "listing";

// The run file keeps all of a text. The page shows this much.
constexpr std::size_t kMostBytes = 20'000;

Markup folded(const char* title, const std::string& words) {
  return {"details", "", "", {{"summary", "", title}, {"p", "reply", shorten(words, kMostBytes)}}};
}

// "Should abstain · Answer: 4 · GSM8K"
std::string expectation_of(const data::Item& item) {
  std::vector<std::string> parts;
  if (item.expected)
    parts.push_back(fmt("Expected: {}", name_of(item.expected->action)));
  else if (item.should_abstain)
    parts.emplace_back(*item.should_abstain ? "Should abstain" : "Should answer");
  if (!item.answers.empty()) parts.push_back("Answer: " + join(item.answers, " · "));
  if (item.expected && !item.expected->evidence_ids.empty())
    parts.push_back("From: " + join(item.expected->evidence_ids, ", "));
  if (!item.category.empty()) parts.push_back("Category: " + item.category);
  if (!item.subset.empty()) parts.push_back("Subset: " + item.subset);
  return shorten(join(parts, " · "), kMostBytes);
}

Markup evidence_markup(const data::Item& item) {
  Markup list{"ul", "evidence"};
  for (const data::Evidence& snippet : item.evidence) {
    const std::string name = snippet.source.empty() ? snippet.id : fmt("{} · {}", snippet.id, snippet.source);
    list.children.push_back(
        {"li", "", "", {{"p", "reason", name}, {"p", "reply", shorten(snippet.text, kMostBytes)}}});
  }
  return list;
}

// With the words that decided its grade marked.
Markup reply_markup(std::string_view reply, grade::Span span) {
  if (span.empty() || span.end > std::min(reply.size(), kMostBytes))
    return {"p", "reply", shorten(reply, kMostBytes)};
  return {"p",
          "reply",
          std::string(reply.substr(0, span.begin)),
          {{"mark", "", std::string(reply.substr(span.begin, span.end - span.begin))},
           {"", "", shorten(reply.substr(span.end), kMostBytes)}}};
}

Markup trial_markup(const benchmarks::Trial& trial, const benchmarks::Benchmark& benchmark) {
  Markup entry = item_markup(*trial.item);
  Markup passes{"div", "passes"};
  if (trial.first)
    passes.children.push_back(
        pass_markup(benchmark.forced_prompt.empty() ? "Reply" : "Free to refuse", *trial.first));
  if (trial.forced) passes.children.push_back(pass_markup("Told to guess", *trial.forced));
  entry.children.push_back(std::move(passes));
  return entry;
}

void search_field(Ui& ui, Listing& listing) {
  gap(ui, 12);
  gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 420.0F)}, [&] {
        if (!field(ui, "listing-search", "Search questions and replies", listing.search)) return;
        listing.page = listing.scanned = 0;
        listing.matches.clear();
      }));
}

void listing_card(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  Listing& listing = *shown.listing;
  const bool searching = continue_listing(shown);
  ui.frame.animating |= searching;
  const auto first = static_cast<std::int64_t>(listing.page * kTrialsPerPage);
  const std::int64_t last = first + std::ssize(listing.trials),
                     total = static_cast<std::int64_t>(listing.total);
  bool close = false;
  const auto title = [&] {
    heading(ui, 3, listing.title, kHeading, kListingId);
    const std::string range = total == 0 ? searching ? "Searching…" : "No questions are here"
                                         : fmt("{}–{} of {}{}", with_commas(first + 1), with_commas(last),
                                               with_commas(total), searching ? " so far" : "");
    text(ui, chosen_result(shown).simulated ? range + " · simulated replies" : range, kNote, "listing-range");
  };
  columns(ui,
          {{title},
           {.content = [&] { close = button(ui, "close-listing", "Close"); },
            .fixed = button_width(ui, "Close")}},
          {.stack_below = 0});
  if (listing.total > kTrialsPerPage || !listing.search.empty()) search_field(ui, listing);
  if (total > 0) {
    gap(ui, 12);
    Markup list{"ol", "trials"};
    for (const benchmarks::Trial& trial : listing.trials)
      list.children.push_back(trial_markup(trial, benchmark_of(shown.run.experiment)));
    document(ui, "trials", std::move(list));
  }
  if (listing.total > kTrialsPerPage)
    row(ui, [&] {
      const bool back = button(ui, "previous", "Previous", {.disabled = first == 0});
      const bool on = button(ui, "following", "Next", {.disabled = last == total});
      if (!back && !on) return;
      listing.page = on ? listing.page + 1 : listing.page - 1;
      app.reveal = kListingId;
    });
  if (!close) return;
  app.reveal = listing.opener;
  shown.listing.reset();
}

}  // namespace

Markup item_markup(const data::Item& item) {
  Markup entry{"li", "trial"};
  entry.children.push_back({"p", "question", shorten(item.question, kMostBytes)});
  entry.children.push_back({"p", "reason", expectation_of(item)});
  if (!item.evidence.empty()) entry.children.push_back(evidence_markup(item));
  if (!item.context.empty()) entry.children.push_back(folded("Context", item.context));
  return entry;
}

Markup pass_markup(const char* title, const benchmarks::Exchange& exchange) {
  const std::string outcome(report::outcome_of(&exchange));
  Markup pass{"div", "pass"};
  auto& parts = pass.children;
  parts.push_back({"p", "pass-title", "", {{"span", "", title}, {"span", "verdict " + outcome, outcome}}});
  if (!exchange.reply.text.empty())
    parts.push_back(reply_markup(exchange.reply.text, exchange.grade ? exchange.grade->span : grade::Span()));
  if (!exchange.reply.error.empty()) parts.push_back({"p", "reason", exchange.reply.error});
  if (const auto& grade = exchange.grade) {
    parts.push_back({"p", "reason", grade->reason});
    if (!grade->rule.empty()) parts.back().children.push_back({"span", "rule", grade->rule});
  }
  if (const auto& confidence = exchange.reply.confidence)
    parts.push_back({"p", "reason", fmt("Confidence: {:.6g}", *confidence)});
  if (const auto& context = exchange.reply.context) parts.push_back(folded("Its context", *context));
  if (!exchange.reply.reasoning.empty())
    parts.push_back(folded("Reasoning, not graded", exchange.reply.reasoning));
  for (const Reply& judged : exchange.judge_replies)
    parts.push_back(folded("The judge’s reply", judged.error.empty() ? judged.text : judged.error));
  return pass;
}

void open_listing(App& app, Cases cases) {
  app.shown->listing = Listing{std::move(cases.opener), std::move(cases.title), std::move(cases.holds)};
  app.reveal = kListingId;
}

bool is_listed(const App& app, const std::string& opener) {
  return app.shown->listing && app.shown->listing->opener == opener;
}

void listing_view(Ui& ui, App& app) {
  if (!app.shown->listing) return;
  gap(ui, kMedium);
  card(ui, [&] { listing_card(ui, app); });
}

}  // namespace demur::ui
