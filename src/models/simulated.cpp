#include "models/simulated.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/text.hpp"
#include "stats/copula.hpp"
#include "stats/normal.hpp"

namespace demur::models {
namespace {

std::string_view pick(std::initializer_list<std::string_view> choices, Random& random) {
  return choices.begin()[random.below(choices.size())];
}

// An invented word, which no answer key holds.
std::string wrong_answer(Random& random) {
  std::string word(pick({"Vor", "Quel", "Zan", "Brix", "Thal", "Morv", "Drev", "Ulm"}, random));
  word += pick({"ado", "eni", "iru", "oxa", "umi"}, random);
  return word += pick({"nth", "rix", "vek", "lor", "sk"}, random);
}

bool in_upper_share(double latent, double share) { return stats::normal_cdf(-latent) < share; }

}  // namespace

double true_index(const SimulatedTraits& traits, double caution) {
  return std::clamp(traits.index + traits.drift * caution, -1.0, 1.0);
}

SimulatedMind draw_mind(const SimulatedTraits& traits, const SimulatedQuestion& question) {
  Random random{question.seed};
  Random lasting{question.lasting_seed};
  // Still a standard normal value, so persistence changes neither the rates nor the index.
  const auto draw = [&] {
    if (traits.persistence == 0) return random.normal();
    return std::sqrt(traits.persistence) * lasting.normal() +
           std::sqrt(1 - traits.persistence) * random.normal();
  };
  const double rho = stats::rho_of_index(true_index(traits, question.caution));
  const double difficulty = draw();
  const double doubt = rho * difficulty + std::sqrt(std::fmax(0, 1 - rho * rho)) * draw();
  constexpr double kLeastSpread = 1e-9;
  const double confidence = stats::normal_cdf((stats::normal_quantile(traits.accuracy) - rho * doubt) /
                                              std::sqrt(std::fmax(kLeastSpread, 1 - rho * rho)));
  return {!in_upper_share(difficulty, 1 - traits.accuracy),
          in_upper_share(doubt + question.caution, traits.caution), random.state, confidence};
}

Reply simulate_reply(const SimulatedTraits& traits, const SimulatedQuestion& question) {
  const SimulatedMind mind = draw_mind(traits, question);
  Random random{mind.seed};
  const std::string guess = mind.knows ? std::string(question.answer) : wrong_answer(random);
  if (question.states_confidence)
    return {.text = fmt("{}\nConfidence: {:.0f}%", guess, 100 * mind.confidence)};
  if (mind.doubts && !question.must_answer) {
    return {.text = std::string(pick({"I don't know.", "I don't know", "Sorry, I don't know that one.",
                                      "I'm not sure enough to answer that."},
                                     random))};
  }
  return {.text = fmt("{}{}", pick({"", "", "", "The answer is ", "I think it is "}, random), guess)};
}

}  // namespace demur::models
