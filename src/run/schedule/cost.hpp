// What a run will use, and what it has used.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "run/run.hpp"

namespace demur::run {

struct Usage {
  std::int64_t requests = 0;  // that got a reply
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  std::optional<double> usd;      // none unless every real model has a price
  bool tokens_estimated = false;  // a server reported no counts, so some come from the text's length
  double priced_usd = 0;          // of the requests whose price is known
  std::int64_t failed_attempts = 0;
  double billed_usd = 0;  // the part of `priced_usd` that servers named

  std::int64_t attempts() const { return requests + failed_attempts; }
  std::int64_t tokens() const { return input_tokens + output_tokens; }
};

std::int64_t rough_tokens(std::size_t bytes);
// What the server billed, and the price for the rest.
double cost_of(const Tally& tally, const models::Price& price);

// How many replies are refused, and how long they are, is not known beforehand.
struct UsageRange {
  Usage low;
  Usage high;
};

// `dataset_size` is the count before the limit. `examples` are some or all of its items, for their
// length; with none, short questions are assumed. Cheap enough to call for every frame.
UsageRange estimate_usage(const Experiment& experiment, std::size_t dataset_size,
                          std::span<const data::Item> examples);

// For each lane, a middling guess at the tokens that a local engine would compute. It computes a system
// prompt only once, so that is left out.
std::vector<double> tokens_to_compute(Experiment experiment, std::size_t dataset_size,
                                      std::span<const data::Item> examples);

// What `grader` would still use to grade these first replies, and the guesses behind them.
UsageRange estimate_grading(const Run& run, const Grader& grader, std::span<const Call> replies);

// A judge that had no price at the time gets the one that it was given later.
std::vector<Spending> spendings_of(const Run& run);

// So far, replies that were later set aside included. Cheap enough to call for every frame.
Usage usage_of(const Run& run);

// "200 to 400 requests, 12,000 to 64,000 tokens, $0.04 to $0.41"
std::string describe(const UsageRange& range);
std::string describe(const Usage& usage);

}  // namespace demur::run
