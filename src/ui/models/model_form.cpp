#include "ui/models/model_form.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "models/curl.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/hub.hpp"
#include "models/providers.hpp"
#include "models/url.hpp"
#include "ui/models/device.hpp"
#include "ui/setup/typed.hpp"

namespace demur::ui {
namespace {

std::optional<models::Price> price_of(const ModelForm& form, const Catalogs& catalogs,
                                      const std::string& whose) {
  constexpr int kMostPrice = 100'000;
  const auto input = typed_amount(form.input_price, whose + ", input price", kMostPrice);
  const auto output = typed_amount(form.output_price, whose + ", output price", kMostPrice);
  if (const auto listed = listed_price(form, catalogs))
    return models::Price{input.value_or(listed->input), output.value_or(listed->output)};
  if (input && output) return models::Price{*input, *output};
  if (input || output) throw Error{whose, "only one of its two prices is given", "Type both, or neither."};
  return std::nullopt;
}

models::ModelSpec local_model_of(const ModelForm& form, const std::string& whose) {
  const LocalChoice& choice = form.choice;
  const std::string name = name_of(form);
  if (choice.source == kOwnFolder && name.empty())
    throw Error{whose, "none of your files is chosen",
                "Choose a GGUF file, or the folder that holds its config.json."};
  const auto parts = split(name, '/');
  const auto is_odd = [](std::string_view part) { return part.empty() || part.starts_with('.'); };
  if (choice.source == kOtherHubModel && (parts.size() != 2 || std::ranges::any_of(parts, is_odd))) {
    throw Error{whose, "its name on the hub must be an owner, a slash and a name",
                fmt("Type one such as {}.", models::default_local_model().id)};
  }
  return {.provider = std::string(models::kLocalProvider),
          .model = name,
          .reasoning_effort = choice.thinking ? "medium" : "",
          .price = models::Price{},
          .file = std::string(trim(choice.file)),
          .weight_bits = weight_bits_of(choice),
          .device = choice.device};
}

models::ModelSpec served_model_of(const ModelForm& form, const Catalogs& catalogs, const std::string& whose) {
  models::ModelSpec spec = or_throw(server_of(form, whose));
  spec.model = name_of(form);
  if (models::is_http(spec) && trim(spec.shape.reply_path).empty())
    throw Error{whose, "it is not known where the reply is in the response",
                "Send one question, and pick it."};
  if (spec.model.empty())
    throw Error{whose, "its name is empty", "Type it, or press “List models” and pick one."};
  spec.reasoning_effort = form.reasoning_effort;
  spec.price = price_of(form, catalogs, whose);
  return spec;
}

template <class Number>
std::string as_typed_text(const std::optional<Number>& number) {
  return number ? fmt("{}", *number) : "";
}

}  // namespace

void choose_weights(LocalChoice& choice, const models::ModelSpec& spec) {
  const bool is_own = is_on_disk(spec);
  const bool listed = models::is_suggested(spec.model) && models::find_local_model(spec.model, spec.file);
  choice.source = is_own ? kOwnFolder : listed ? spec.model : kOtherHubModel;
  choice.hub_id = is_own || listed ? "" : spec.model;
  choice.file = spec.file;
  if (is_own) choice.to_fetch = spec.model;
  choice.settled = true;
}

void choose_own_files(LocalChoice& choice, const std::string& name, const std::vector<std::string>& files) {
  choice.folder = name;
  choice.folder_files.clear();
  if (!models::is_gguf_name(name)) choice.folder_files = models::gguf_choices(files);
  const auto named = models::choose_gguf(name, choice.folder_files, choice.file);
  const bool has_safetensors = models::small_files(name, files).has_value();
  if (choice.folder_files.empty() || (has_safetensors && (choice.file.empty() || !named)))
    choice.file.clear();
  else
    choice.file = named.value_or(models::choose_gguf(name, files, "").value_or(choice.folder_files[0]));
  if (has_safetensors) choice.folder_files.insert(choice.folder_files.begin(), "");
}

ModelForm form_of(const models::ModelSpec& spec) {
  ModelForm form{.simulated = models::is_simulated(spec),
                 .traits = spec.traits,
                 .local = models::is_local(spec),
                 .temperature = as_typed_text(spec.temperature),
                 .top_p = as_typed_text(spec.top_p),
                 .max_tokens = as_typed_text(spec.max_tokens),
                 .reasoning_effort = spec.reasoning_effort,
                 .logprobs = spec.logprobs};
  if (form.local) {
    form.choice = {.bits = fmt("{}", spec.weight_bits),
                   .thinking = !spec.reasoning_effort.empty() && spec.reasoning_effort != "none"};
    choose_weights(form.choice, spec);
  } else if (!form.simulated) {
    form.provider = spec.provider;
    form.base_url = spec.base_url;
    form.model = spec.model;
    form.request = request_form_of(spec);
    if (spec.price) {
      form.input_price = fmt("{}", spec.price->input);
      form.output_price = fmt("{}", spec.price->output);
    }
  }
  return form;
}

std::string name_of(const ModelForm& form) {
  if (!form.local && form.provider == models::kHttpProvider && trim(form.model).empty())
    return models::host_of(address_of(form));
  if (!form.local) return std::string(trim(form.model));
  const LocalChoice& choice = form.choice;
  if (choice.source == kOtherHubModel) return std::string(trim(choice.hub_id));
  return choice.source == kOwnFolder ? choice.folder : choice.source;
}

void choose_provider(ModelForm& form, const std::string& provider) {
  const models::Provider* preset = models::find_provider(provider);
  std::vector<ModelForm> others = std::exchange(form.other_providers, {});
  others.push_back(form);
  ModelForm next{.provider = provider, .base_url = std::string(preset ? preset->base_url : "")};
  if (const auto earlier = std::ranges::find(others, provider, &ModelForm::provider);
      earlier != others.end()) {
    next = std::move(*earlier);
    others.erase(earlier);
  }
  next.traits = form.traits;
  next.choice = form.choice;
  next.other_providers = std::move(others);
  form = std::move(next);
}

Result<std::string> take_curl(ModelForm& form, Keyring& keyring) {
  const auto pasted = models::read_curl(form.request.curl);
  if (!pasted) return std::unexpected(pasted.error());
  models::ModelSpec spec{.provider = form.provider, .headers = pasted->headers, .shape = {pasted->body}};
  for (const auto& [name, value] : pasted->secret_headers) {
    spec.header_env[name] = "";
    if (!value.empty()) keyring[header_slot(models::origin_of(pasted->url).value_or(""), name)].typed = value;
  }
  form.base_url = pasted->url;
  form.request = request_form_of(spec);
  if (!pasted->question.empty()) form.request.question = pasted->question;
  return fmt("Read it. Check that {{{{question}}}} stands in the right place, and send one question.{}",
             pasted->had_cookies
                 ? " Its cookies were left out, since a page cannot send them. The demur command can."
                 : "");
}

std::string address_of(const ModelForm& form) {
  std::string_view url = trim(form.base_url);
  while (url.ends_with('/') && form.provider != models::kHttpProvider) url.remove_suffix(1);
  return std::string(url);
}

std::optional<models::Price> listed_price(const ModelForm& form, const Catalogs& catalogs) {
  const auto catalog = catalogs.find(address_of(form));
  if (catalog == catalogs.end()) return std::nullopt;
  const auto listed = catalog->second.find(std::string(trim(form.model)));
  return listed == catalog->second.end() ? std::nullopt : listed->second;
}

Result<models::ModelSpec> server_of(const ModelForm& form, const std::string& whose) {
  const std::string address = address_of(form);
  if (address.empty()) return fail(whose, "the base URL is empty", "Choose a provider, or type an address.");
  if (!models::origin_of(address) || address.find_first_of("# \t") != std::string::npos) {
    return fail(whose, "the base URL is not a plain http:// or https:// address",
                "Type one such as http://localhost:8080/v1, with no user name or password.");
  }
  return caught([&] {
    models::ModelSpec spec{.provider = form.provider, .base_url = address};
    add_request(spec, form.request, whose);
    return spec;
  });
}

Result<models::ModelSpec> model_of(const ModelForm& form, const Catalogs& catalogs,
                                   const std::string& whose) {
  if (form.simulated)
    return models::ModelSpec{
        .provider = std::string(models::kSimulatedProvider), .model = "simulated", .traits = form.traits};
  return caught([&] {
    models::ModelSpec spec =
        form.local ? local_model_of(form, whose) : served_model_of(form, catalogs, whose);
    spec.temperature = typed_amount(form.temperature, whose + ", temperature", 2);
    spec.top_p = typed_amount(form.top_p, whose + ", top-p", 1);
    spec.max_tokens = typed_count(form.max_tokens, whose + ", token limit", 10'000'000);
    spec.logprobs = form.logprobs;
    spec.family = trim(form.family);
    spec.billions = typed_amount(form.billions, whose + ", billions of parameters", 1'000'000);
    return spec;
  });
}

}  // namespace demur::ui
