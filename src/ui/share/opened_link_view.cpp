// The screens that a link opens: the sender's figures, or the offer to run their experiment.
#include <utility>

#include "ui/share/opened_link.hpp"

#include "base/text.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "report/exports/svg.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/local_view.hpp"
#include "ui/models/model_editor.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/item_markup.hpp"
#include "ui/results/result_parts.hpp"
#include "ui/results/takeaway_view.hpp"
#include "ui/setup/download_view.hpp"
#include "ui/setup/grader_view.hpp"
#include "ui/share/link_views.hpp"
#include "ui/shell/route.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kQuestionsShown = 3;

void screen_title(Ui& ui, Route& route, const char* kind, const std::string& title) {
  route.title = title;
  text(ui, kind, kLabel.in(&Theme::accent));
  heading(ui, 2, title, is_narrow(ui) ? TextStyle{20, 26, Face::strong} : kTitle, kScreenId);
}

Markup folded_text(const std::string& title, const std::string& words) {
  return {"details",
          "",
          "",
          {{"summary", "", title}, {"p", "reply", words.empty() ? "(No system prompt.)" : words}}};
}

void prompts_markup(Ui& ui, const run::Experiment& experiment) {
  Markup list{"div", "folds"};
  for (const benchmarks::Prompt& prompt : experiment.prompts)
    list.children.push_back(folded_text("Prompt: " + prompt.name, prompt.system));
  if (!experiment.forced_prompt.empty())
    list.children.push_back(folded_text("Prompt for the second pass", experiment.forced_prompt));
  if (const std::string& own = experiment.settings.judge_prompt.text; !own.empty())
    list.children.push_back(folded_text("Prompt for the judge", own));
  if (const auto& phrases = experiment.settings.rules.refusal_phrases; !phrases.empty())
    list.children.push_back(folded_text("Added refusal phrases", join(phrases, "\n")));
  document(ui, "link/prompts", std::move(list));
}

// A grader that costs money or a download can be declined.
void sent_grader_choice(Ui& ui, App& app, const run::Experiment& sent) {
  if (!sent.judge && !sent.settings.by_reader) return;
  GraderForm& form = app.form.grader;
  gap(ui, kMedium);
  if (sent.settings.by_reader && !keeps_downloads(app.device)) {
    do_without_reader(form);
    notice(
        ui, Tone::warning,
        "The rules stand in for the sender’s reader, so the grades may differ. " + why_no_reader(app.device),
        "link/no-reader");
    if (!sent.judge) return;
    gap(ui, kMedium);
  }
  segmented(ui, "grader", "Grader",
            {sent.judge ? Option{kByJudge, "A judge, as sent"} : Option{kByReader, "The reader, as sent"},
             {kByRules, sent.judge ? "Rules, at no cost" : "Rules, with no download"}},
            form.choice);
  gap(ui, 12);
  if (uses_judge(app.form))
    judge_editor(ui, app, form.judge, {.id = "judge", .whose = "Judge", .prefix = "Judge’s"});
}

void questions_card(Ui& ui, App& app, const report::Link& link) {
  heading(ui, 3, "What it asks");
  gap(ui, kSmall);
  text(ui, report::describe_questions(link) + ".", kBody, "link/questions");
  if (const data::Recipe* recipe = data::find_recipe(app.form.dataset)) {
    text(ui, recipe->description, kNote);
    supplied_files_view(ui, app.form, *recipe, kSuppliedFileId);
  } else if (link.items.empty() && !report::is_public(link.experiment)) {
    gap(ui, kSmall);
    if (data::is_hub_dataset(link.experiment.dataset)) {
      if (button_with_terms(ui, "link/download", "Download the questions",
                            fmt("Contacts {}. No cost.", hub_of(app.device)), is_busy(app)))
        enqueue(app, DownloadLinkDataset{});
    } else {
      text(ui, "The link does not hold the questions. Get that file from the sender.", kNote);
      gap(ui, kSmall);
      file_button(ui, kLinkFileId, "Choose the sender’s file", "");
    }
    gap(ui, kSmall);
    if (!app.form.file_items.empty())
      text(ui, fmt("Read {}.", counted(std::ssize(app.form.file_items), "question")), kLabel, "link/read");
    if (const std::string& doubt = app.opened_link.doubt; !doubt.empty()) {
      gap(ui, kSmall);
      notice(ui, Tone::warning, capitalised(doubt) + ".", "link/doubt");
    }
  }
  error_view(ui, app, ErrorSpot::question_file);
  gap(ui, 12);
  prompts_markup(ui, link.experiment);
  if (!link.items.empty()) {
    Markup list{"ol", "trials"};
    for (const data::Item& item : std::span(link.items).first(std::min(kQuestionsShown, link.items.size())))
      list.children.push_back(item_markup(item));
    gap(ui, 12);
    document(ui, "link/items", std::move(list));
  }
  sent_grader_choice(ui, app, link.experiment);
}

// Never folded: nothing may be sent that the receiver has not been shown.
void requests_card(Ui& ui, const App& app) {
  std::vector<const ModelForm*> forms;
  forms.reserve(app.form.models.size() + 1);
  for (const ModelForm& model : app.form.models) forms.push_back(&model);
  if (uses_judge(app.form)) forms.push_back(&app.form.grader.judge);
  Markup list;
  for (const ModelForm* form : forms) {
    if (form->simulated || form->local) continue;
    const auto spec = server_of(*form, "");
    const std::vector<std::string> extras = spec ? report::request_extras(*spec) : std::vector<std::string>();
    if (extras.empty()) continue;
    list.children.push_back({"p", "pass-title",
                             spec->base_url.contains(name_of(*form))
                                 ? "To " + spec->base_url
                                 : fmt("To {}, at {}", name_of(*form), spec->base_url)});
    list.children.push_back({"p", "request", join(extras, "\n")});
  }
  if (list.children.empty()) return;
  gap(ui, kMedium);
  card(ui, [&] {
    heading(ui, 3, "What each request carries");
    gap(ui, kSmall);
    document(ui, "link/requests", std::move(list));
  });
}

void start_button(Ui& ui, App& app, OpenedLink& opened) {
  Result<run::Experiment> experiment = experiment_for(*opened.link, app.form);
  if (const Result<> possible = experiment ? check_downloads(*experiment, app.device) : Result<>(); !possible)
    experiment = std::unexpected(possible.error());
  const std::string terms = !experiment            ? describe(experiment.error())
                            : !app.loading.empty() ? fmt("Loading {}…", app.loading)
                            : is_busy(app)         ? "A run is under way. Pause it first."
                                                   : terms_of(*experiment, app);
  if (button_with_terms(ui, "link/run", "Run it", terms, !experiment || is_busy(app)))
    enqueue(app, StartLinkedRun{});
}

void offer(Ui& ui, App& app, Route& route, OpenedLink& opened) {
  const report::Link& link = *opened.link;
  screen_title(ui, route, route.address.has("mine") ? "Add your model" : "An experiment, sent to you",
               report::subject_of(link.experiment));
  text(ui,
       "Nothing is sent, spent or downloaded until you press a button that says so. Check the model’s "
       "address before you "
       "enter a key.",
       kBody.in(&Theme::muted));
  gap(ui, kMedium);
  const auto models = [&] {
    heading(ui, 3, app.form.models.size() == 1 ? "Model" : "Models");
    gap(ui, 12);
    models_view(ui, app);
  };
  cards(ui, {{[&] { questions_card(ui, app, link); }}, {models}}, {.stack_below = 760});
  requests_card(ui, app);
  speed_test_view(ui, app);
  error_view(ui, app, ErrorSpot::run_button);
  failed_parts_view(ui, app, StartLinkedRun{});
  gap(ui, kMedium);
  start_button(ui, app, opened);
  download_view(ui, app);
  preparation_view(ui, app, Preparation::Place::run_button);
}

// As the sender's own page has it, beside the other figures.
void lone_result(Ui& ui, App& app, const LinkScreen& screen) {
  const report::Takeaway& takeaway = screen.takeaway;
  const auto saving = [&](const char* id, const report::Chart& chart) {
    chart_saving(ui, app, id, chart.title,
                 [&] { return report::chart_svg(chart, takeaway.simulated, chart.basis); });
  };
  const auto lead = [&] {
    const report::RankedResult& result = takeaway.rows.front();
    card_title(ui, fmt("{}{}: {}", takeaway.metric.title, result.corrected ? ", corrected" : "", result.name),
               takeaway.simulated);
    gap(ui, kTight);
    describe_chart(ui, "link/finding/chart/0", {ui.x, ui.y, 1, 1}, takeaway.chart);
    large_figure(ui, takeaway.metric);
    gap(ui, 12);
    reading_view(ui, "link/finding", takeaway.reading);
    gap(ui, kSmall);
    text(ui, takeaway.basis, kNote);
    warnings_view(ui, "link/finding/warnings", takeaway.warnings);
    gap(ui, kTight);
    saving("link/finding/save/0", takeaway.chart);
  };
  const auto others = [&] {
    const report::Chart& chart = screen.finding.charts.back();
    card_title(ui, chart.title, takeaway.simulated);
    text(ui, chart.caption, kNote);
    gap(ui, 12);
    chart_view(ui, "link/finding/chart/1", chart);
    saving("link/finding/save/1", chart);
  };
  cards(ui, {{lead}, {others}}, kPair);
}

void ways_to_run(Ui& ui, const Route& route) {
  const bool apart = is_embedded(route);
  const auto to = [&](const char* name) {
    report::Address address = route.address;
    address.settings.erase("embed");
    address.settings[name];
    return report::fragment_of(address);
  };
  row(ui, [&] {
    link_button(ui, "link/again", "Run it yourself", to("again"), {.primary = true}, apart);
    link_button(ui, "link/mine", "Add my model", to("mine"), {}, apart);
  });
}

void senders_figures(Ui& ui, App& app, Route& route, const OpenedLink& opened) {
  const report::Link& link = *opened.link;
  LinkScreen& screen = app.link_screen;
  if (screen.source != opened.source) {
    screen = {.source = opened.source,
              .finding = report::summary_finding(*link.summary),
              .takeaway = report::takeaway_of(*link.summary, benchmark_of(link.experiment))};
  }
  const auto title = [&] {
    screen_title(ui, route, "A result, sent to you", link.summary->title);
    text(ui, benchmark_of(link.experiment).words.question, {14, 21});
    text(ui, "These figures are the sender’s. They came in the link, and Demur cannot check them.", kNote,
         "link/whose");
  };
  const auto buttons = [&] {
    gap(ui, kMedium);
    ways_to_run(ui, route);
  };
  const float width = button_width(ui, "Run it yourself") + button_width(ui, "Add my model") + kSmall;
  is_narrow(ui) ? title() : columns(ui, {{title}, {.content = buttons, .fixed = width}}, {.stack_below = 0});
  gap(ui, kMedium);
  if (screen.takeaway.rows.size() == 1)
    lone_result(ui, app, screen);
  else
    card(ui, [&] { takeaway_view(ui, app, "link/finding", screen.takeaway, screen.differences_open); });
  if (is_narrow(ui)) buttons();
  table_cards(ui, "link/finding", screen.takeaway.tables, screen.takeaway.simulated);
  gap(ui, kSmall);
  if (!disclosure(ui, "link/contents", "How it was run", screen.contents_open)) return;
  Markup list{"ul", "points"};
  for (const std::string& line : report::contents_of(link)) list.children.push_back({"li", "", line});
  document(ui, "link/holds", std::move(list));
  gap(ui, kSmall);
  prompts_markup(ui, link.experiment);
}

}  // namespace

void opened_link_view(Ui& ui, App& app) {
  Route& route = app.route;
  OpenedLink& opened = app.opened_link;
  if (opened.link)
    return opened.own_form ? offer(ui, app, route, opened) : senders_figures(ui, app, route, opened);
  heading(ui, 2, opened.fault ? "This link cannot be opened" : "Opening the link…", kTitle, kScreenId);
  if (!opened.fault) return;
  gap(ui, kMedium);
  notice(ui, Tone::error, describe(*opened.fault), "link/fault");
  gap(ui, kMedium);
  report::Address home = address_of(route, "");
  home.settings.erase("embed");
  link_button(ui, "link/home", "Go to the first screen", report::fragment_of(home), {}, is_embedded(route));
}

void senders_result_view(Ui& ui, ShownRun& shown) {
  const auto& senders = shown.senders_result.summary;
  if (!senders) return;
  const report::Summary both = beside_senders(*senders, shown);
  gap(ui, kMedium);
  card(ui, [&] {
    card_title(ui, "Beside the sender’s",
               std::ranges::any_of(both.results, &report::ResultSummary::simulated));
    text(ui,
         fmt("With 95% intervals. The sender’s figures are unchecked{}. For a paired comparison, ask for "
             "their run file.",
             senders->grader == shown.report.grader ? ""
                                                    : fmt(", and had another grader ({})", senders->grader)),
         kNote);
    gap(ui, 12);
    chart_view(ui, "senders", report::metric_chart(both, 0));
  });
}

}  // namespace demur::ui
