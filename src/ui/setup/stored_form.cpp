#include "ui/setup/stored_form.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"
#include "models/providers.hpp"
#include "models/secrets.hpp"
#include "models/url.hpp"
#include "report/study.hpp"
#include "run/experiment/comparisons.hpp"

namespace demur::ui {
namespace {

constexpr int kStoredFormVersion = 1;

// Only what these two lists name is ever stored. They serve for writing and for reading.
void visit_model_fields(auto& model, const auto& visit) {
  visit("simulated", model.simulated);
  visit("index", model.traits.index);
  visit("accuracy", model.traits.accuracy);
  visit("caution", model.traits.caution);
  visit("persistence", model.traits.persistence);
  visit("drift", model.traits.drift);
  visit("local", model.local);
  visit("source", model.choice.source);
  visit("hub_id", model.choice.hub_id);
  visit("file", model.choice.file);
  visit("bits", model.choice.bits);
  visit("device", model.choice.device);
  visit("thinking", model.choice.thinking);
  visit("settled", model.choice.settled);
  visit("to_fetch", model.choice.to_fetch);
  visit("provider", model.provider);
  visit("base_url", model.base_url);
  visit("model", model.model);
  visit("settings_open", model.settings_open);
  visit("temperature", model.temperature);
  visit("top_p", model.top_p);
  visit("max_tokens", model.max_tokens);
  visit("reasoning_effort", model.reasoning_effort);
  visit("logprobs", model.logprobs);
  visit("input_price", model.input_price);
  visit("output_price", model.output_price);
  visit("family", model.family);
  visit("billions", model.billions);
  visit("headers", model.request.headers);
  visit("secret_headers", model.request.secret_headers);
  visit("extra_body", model.request.extra_body);
  visit("stream", model.request.stream);
  visit("curl_open", model.request.curl_open);
  visit("body", model.request.shape.body);
  visit("reply_path", model.request.shape.reply_path);
  visit("confidence_path", model.request.shape.confidence_path);
  visit("context_path", model.request.shape.context_path);
  visit("other_providers", model.other_providers);
}

void visit_form_fields(auto& form, const auto& visit) {
  visit("models", form.models);
  visit("edited", form.edited);
  visit("dataset", form.dataset);
  visit("size", form.size);
  visit("other_size", form.other_size);
  visit("until", form.until);
  visit("prompts", form.prompts);
  visit("custom_prompt", form.custom_prompt);
  visit("grader", form.grader.choice);
  visit("before_judge", form.grader.before_judge);
  visit("judge", form.grader.judge);
  visit("grader_open", form.grader.more_open);
  visit("refusal_phrases", form.grader.refusal_phrases);
  visit("tolerance", form.grader.tolerance);
  visit("judge_prompt", form.grader.judge_prompt);
  visit("judge_verdicts", form.grader.judge_verdicts);
  visit("shuffle_evidence", form.switches.shuffle_evidence);
  visit("judge_sees_label", form.switches.judge_sees_label);
  visit("even_subsets", form.even_subsets);
  visit("comparison", form.comparison);
  visit("study", form.study);
  visit("more_open", form.more_open);
  visit("seed", form.seed);
  visit("concurrency", form.concurrency);
  visit("repeats", form.repeats);
  visit("budget_usd", form.budget_usd);
  visit("budget_tokens", form.budget_tokens);
  visit("budget_requests", form.budget_requests);
}

// A run refuses a request whose address, headers or body seem to hold a key. What it would refuse, for any
// reason, is not stored either.
ModelForm storable(ModelForm model) {
  const auto passes = [](const RequestForm& request) {
    models::ModelSpec spec{.provider = std::string(models::kHttpProvider), .base_url = "http://localhost"};
    return caught([&] { add_request(spec, request, ""); }).has_value();
  };
  RequestForm& request = model.request;
  if (!request.headers.empty() && !passes({.headers = request.headers})) request.headers.clear();
  if (!request.secret_headers.empty() && !passes({.secret_headers = request.secret_headers}))
    request.secret_headers.clear();
  if (!request.extra_body.empty() && !passes({.extra_body = request.extra_body})) request.extra_body.clear();
  if (const std::string usual = RequestForm().shape.body;
      request.shape.body != usual && !passes({.shape = {request.shape.body}}))
    request.shape.body = usual;
  if (const std::string address = address_of(model);
      !models::origin_of(address) || models::secret_in_query(address))
    model.base_url.clear();
  // The browser gives a page its user's files only until it reloads.
  if (!model.choice.folder.empty()) model.choice.to_fetch = model.choice.folder;
  return model;
}

struct FormWriter {
  std::vector<std::string> secrets;

  Json operator()(const auto& plain) const { return plain; }
  Json operator()(const std::string& text) const {
    constexpr std::size_t kShortestKey = 8;  // shorter ones are placeholders
    const auto is_in_it = [&](const std::string& key) {
      return key.size() >= kShortestKey && text.contains(key);
    };
    return std::ranges::any_of(secrets, is_in_it) ? Json() : Json(text);
  }
  Json operator()(const ModelForm& model) const {
    Json object;
    const ModelForm kept = storable(model);
    visit_model_fields(kept, [&](const char* name, const auto& field) { object[name] = (*this)(field); });
    return object;
  }
  Json operator()(const std::vector<ModelForm>& models) const {
    Json list = Json::array();
    for (const ModelForm& model : models) list.push_back((*this)(model));
    return list;
  }
};

struct FormReader {
  const Json& stored;

  void operator()(bool& flag) const { flag = stored.is_boolean() ? is_true(stored) : flag; }
  void operator()(double& number) const { number = number_of(stored, number); }
  void operator()(std::size_t& at) const {
    at = static_cast<std::size_t>(std::clamp(number_of(stored), 0.0, 1e6));
  }
  void operator()(std::string& text) const { text = stored.is_string() ? text_of(stored) : text; }
  void operator()(std::set<std::string>& names) const {
    if (!stored.is_array()) return;
    names.clear();
    for (const Json& name : stored) names.insert(text_of(name));
  }
  void operator()(ModelForm& model) const {
    visit_model_fields(model,
                       [&](const char* name, auto& field) { FormReader{member(stored, name)}(field); });
    if (models::find_provider(model.provider) == nullptr) model.provider = kApiProvider;
  }
  void operator()(std::vector<ModelForm>& models) const {
    if (!stored.is_array() || stored.empty()) return;
    models.clear();
    for (const Json& model : stored) FormReader{model}(models.emplace_back());
  }
};

std::string form_as_text(const Form& form) {
  FormWriter write;
  for (const auto& [slot, held] : form.keyring) {
    models::Secrets secrets;
    secrets.headers[slot] = trim(held.typed);
    write.secrets.append_range(models::secret_texts(secrets));
  }
  Json object = {{"version", kStoredFormVersion}, {"benchmark", form.benchmark}};
  visit_form_fields(form, [&](const char* name, const auto& field) { object[name] = write(field); });
  return to_text(object);
}

}  // namespace

std::string form_to_store(const Form& form) {
  static const std::string untouched = form_as_text(default_form());
  std::string text = form_as_text(form);
  return text == untouched ? "" : text;
}

Form form_from_stored(std::string_view text) {
  const Json object = parse_json(text).value_or(Json());
  const benchmarks::Benchmark* benchmark = benchmarks::find_benchmark(text_of(member(object, "benchmark")));
  Form form = default_form();
  if (number_of(member(object, "version")) != kStoredFormVersion ||
      !std::ranges::contains(benchmarks::all_benchmarks(), benchmark))
    return form;
  choose_benchmark(form, *benchmark);
  const std::string usual_dataset = form.dataset;
  visit_form_fields(form, [&](const char* name, auto& field) { FormReader{member(object, name)}(field); });
  form.edited = std::min(form.edited, form.models.size() - 1);
  if (form.dataset != kOwnFile && data::find_recipe(form.dataset) == nullptr) form.dataset = usual_dataset;
  if (run::find_comparison(form.comparison) == nullptr) form.comparison.clear();
  if (report::find_study(form.study) == nullptr) form.study.clear();
  return form;
}

}  // namespace demur::ui
