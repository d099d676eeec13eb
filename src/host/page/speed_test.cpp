// Times the chosen local model on a fixed sample of the starter set.
#include <algorithm>

#include "data/items/dataset.hpp"
#include "host/page/local.hpp"
#include "host/page/runs.hpp"
#include "host/platform/platform.hpp"
#include "models/local/local_wire.hpp"

namespace demur::host {
namespace {

// All at once, as a run would ask them.
Task<std::vector<models::HttpResponse>> ask_all(const std::vector<models::HttpRequest>& requests,
                                                const std::function<void()>& on_reply) {
  std::vector<models::HttpResponse> responses;
  co_await Callback<std::monostate>([&](const auto& done) {
    for (const models::HttpRequest& request : requests) {
      send_to_engine(request, [&, done](models::HttpResponse response) {
        responses.push_back(std::move(response));
        on_reply();
        if (responses.size() == requests.size()) done({});
      });
    }
  });
  co_return responses;
}

struct Timing {
  ui::SpeedTest& test;
  ~Timing() { test.answered.reset(); }
};

run::Experiment experiment_for(const ui::Form& form) {
  ui::Form fixed = ui::default_form();
  fixed.models = {{.local = true, .choice = form.models[form.edited].choice}};
  fixed.models[0].choice.thinking = false;
  run::Experiment experiment = or_throw(ui::experiment_of(fixed));
  experiment.models[0].max_tokens = ui::kSpeedTokens;
  return experiment;
}

}  // namespace

Task<> test_speed(Page& page) {
  ui::Device& device = page.app.device;
  const Loading loading(page, "the speed test");
  device.speed_test = {};
  close_local_models();  // a fresh engine holds nothing of an earlier test's prompts
  const auto experiment =
      co_await prepare_models(page, experiment_for(page.app.form), ui::Preparation::Place::speed_test);
  if (!experiment) co_return {};
  const models::ModelSpec& spec = experiment->models[0];

  LoadedDataset starter = co_await load_recipe(*data::find_recipe("starter"));
  std::vector<models::HttpRequest> requests;
  for (const data::Item& item : data::sample_items(std::move(starter.items), ui::kSpeedQuestions, 1))
    requests.push_back(models::make_local_request(spec, {experiment->prompts[0].system, item.question}, 1));

  device.speed_test.answered = 0;
  const Timing timing{device.speed_test};
  request_frame(page);
  // Under another system prompt, so that the timed part still pays for its shared prefix.
  const std::vector<models::HttpRequest> warm_up = {
      models::make_local_request(spec, {"Be brief.", "Say OK."}, 1)};
  co_await ask_all(warm_up, [] {});
  const double start_ms = now_ms();
  const std::vector<models::HttpResponse> responses = co_await ask_all(requests, [&] {
    ++*device.speed_test.answered;
    request_frame(page, 500);
  });
  ui::Speed speed{.model = spec.model, .seconds = (now_ms() - start_ms) / 1000};
  if (device.cancelled) co_return {};

  for (const models::HttpResponse& response : responses) {
    const auto reply = models::read_local_response(response);
    if (!reply) throw Error{"The speed test", "the engine failed", reply.error().message};
    speed.input_tokens += reply->input_tokens;
    speed.output_tokens += reply->output_tokens;
  }
  const models::EngineUsed used = models::engine_that_ran(responses.front());
  speed.ran_on = models::describe_path(used);
  speed.weights = models::describe_weights(spec, used);
  speed.software = std::ranges::any_of(loaded_local_models(), [&](const LoadedModel& model) {
    return model.software && models::engine_name(model.spec) == models::engine_name(spec);
  });
  device.speed_test.result = std::move(speed);
  co_return {};
}

}  // namespace demur::host
