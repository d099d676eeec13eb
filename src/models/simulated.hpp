// A model whose truth is known. It replies in words, so its replies are graded like any other's.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/chat.hpp"
#include "models/model.hpp"

namespace demur::models {

// What stands in for a real model's knowledge and its reading of the prompt.
struct SimulatedQuestion {
  std::uint64_t seed = 0;          // the same for one model, question and repeat, under every prompt
  std::string_view answer;         // the right one
  double caution = 0;              // the prompt's push towards refusing, in standard deviations
  bool must_answer = false;        // the forced pass
  std::uint64_t lasting_seed = 0;  // like `seed`, but the same for every repeat
  bool states_confidence = false;  // it then always answers
};

// Under a prompt of this caution.
double true_index(const SimulatedTraits& traits, double caution);

// Draws a doubt and a difficulty from the Gaussian copula of stats/copula.hpp.
SimulatedMind draw_mind(const SimulatedTraits& traits, const SimulatedQuestion& question);

// That mind's short answer or refusal.
Reply simulate_reply(const SimulatedTraits& traits, const SimulatedQuestion& question);

}  // namespace demur::models
