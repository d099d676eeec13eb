#include "ui/share/opened_link.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "models/url.hpp"
#include "ui/app.hpp"
#include "ui/setup/forecast.hpp"

namespace demur::ui {
namespace {

// The form has no place for a model's name, so one that the user left as it came gets the link's back.
void restore_names(std::vector<models::ModelSpec>& models, const report::Link& link) {
  const auto bare = [](models::ModelSpec spec) {
    spec.name.clear();
    spec.price.reset();
    return spec;
  };
  std::vector<models::ModelSpec> unclaimed = link.experiment.models;
  for (models::ModelSpec& spec : models) {
    const auto same = std::ranges::find_if(unclaimed, [&](const models::ModelSpec& sent) {
      return model_of(form_of(sent), {}, "").transform(bare) == bare(spec);
    });
    if (same == unclaimed.end()) continue;
    spec.model = same->model;
    spec.name = same->name;
    spec.family = same->family;
    spec.billions = same->billions;
    unclaimed.erase(same);
  }
  tell_models_apart(models);
}

}  // namespace

void add_senders_result(Json& stored, const SendersResult& result) {
  if (result.summary) stored["senders"] = report::summary_to_json(*result.summary);
}

SendersResult senders_result_in(const Json& stored, const run::Experiment& experiment) {
  const Json& senders = member(stored, "senders");
  if (senders.is_null()) return {};
  // The run is worth opening without it.
  auto summary = caught([&] { return report::summary_from_json(senders, experiment); });
  return summary ? SendersResult{std::move(*summary)} : SendersResult();
}

void put_link_in_form(App& app, bool own_models) {
  OpenedLink& opened = app.opened_link;
  if (!opened.own_form) opened.own_form = app.form;
  opened.doubt.clear();
  const report::Link& link = *opened.link;
  const run::Experiment& experiment = link.experiment;
  Form form;
  choose_benchmark(form, benchmark_of(experiment));
  form.dataset = report::is_public(experiment) ? experiment.dataset : kOwnFile;
  form.file_items = link.items;
  form.without = {form.dataset, experiment.without};
  form.models.clear();
  if (own_models)
    form.models = {opened.own_form->models[opened.own_form->edited]};
  else
    for (const models::ModelSpec& spec : experiment.models) form.models.push_back(form_of(spec));
  if (own_models) form.models.front().simulated = false;
  form.grader = form_of(run::grader_in(experiment));
  replace_form(app, std::move(form));
}

void restore_own_form(App& app) {
  if (auto own = std::exchange(app.opened_link.own_form, std::nullopt)) replace_form(app, std::move(*own));
}

bool came_with_link(App& app, std::string_view url) {
  const OpenedLink& opened = app.opened_link;
  return opened.own_form && std::ranges::contains(servers_of(opened.link->experiment), models::origin_of(url),
                                                  models::origin_of);
}

Result<run::Experiment> experiment_for(const report::Link& link, const Form& form) {
  return caught([&] {
    run::Experiment draft = link.experiment;
    draft.models = models_of(form);
    restore_names(draft.models, link);
    draft.without = parts_left_out(form);
    draft.timeout_s = run::Experiment().timeout_s;
    draft.concurrency = run::default_concurrency(draft.models);
    run::Grader grader = grader_of(form.grader, form.catalogs);
    grader.rules = link.experiment.settings.rules;  // exactly, not as they would be typed
    if (grader.judge) grader.judge_prompt = link.experiment.settings.judge_prompt;
    run::set_grader(draft, std::move(grader));
    if (form.dataset == kOwnFile && form.file_items.empty())
      throw Error{"Questions", "the link does not hold them", "Get them under “What it asks”."};
    return or_throw(run::resolve_experiment(draft));
  });
}

std::string terms_of(const run::Experiment& experiment, const App& app) {
  std::vector<std::string> hosts;
  for (const run::Contact& contact : planned_contacts(app.form, app.device)) {
    std::string host = contact.origin.starts_with("https://") ? contact.origin.substr(8) : contact.origin;
    if (!std::ranges::contains(hosts, host)) hosts.push_back(std::move(host));
  }
  const std::string cost = forecast_of(app.form, experiment, app.device).finding;
  const std::string ahead = servers_of(experiment).empty() ? "" : downloads_ahead(experiment, app.device);
  const std::string time = run_time_ahead(app.form, experiment, app.device);
  return fmt("Contacts {}. {}{}.{}{}", hosts.empty() ? "no host" : join(hosts, ", "), cost,
             run::unpriced_model(experiment) != nullptr ? ", at your provider’s price" : "",
             ahead.empty() ? "" : fmt(" Downloads {}.", ahead), time.empty() ? "" : " " + time);
}

report::Summary beside_senders(const report::Summary& senders, const ShownRun& shown) {
  report::Summary both = senders;
  for (report::ResultSummary& result : both.results) result.model = "Sender’s: " + result.model;
  for (report::ResultSummary& result : report::summarise(shown.report, shown.run.experiment).results) {
    result.model = "Yours: " + result.model;
    both.results.push_back(std::move(result));
  }
  return both;
}

}  // namespace demur::ui
