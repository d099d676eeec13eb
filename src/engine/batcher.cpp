#include "engine/batcher.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.hpp"
#include "base/text.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"

namespace demur::engine {
namespace {

// The slots kept free for each running reply. Most of ours are shorter than this.
constexpr std::size_t kHeadroom = 24;

float sample_uniform(Random& random) { return static_cast<float>(random.next() >> 40) * 0x1p-24F; }

// What the cache grows by, past what is needed, once memory has refused it more.
constexpr std::size_t kLeastSpareSlots = 128;

Error too_long(std::size_t size, std::string_view limit) {
  return {"",
          fmt("the prompt is too long: it has {} tokens, and {}",
              with_commas(static_cast<std::int64_t>(size)), limit),
          "Shorten the question or the system prompt."};
}

}  // namespace

std::uint32_t Batcher::Sequence::token(std::size_t position) const {
  const std::vector<std::uint32_t>& prompt = request.prompt;
  return position < prompt.size() ? prompt[position] : reply.tokens[position - prompt.size()];
}

std::size_t Batcher::Sequence::slots_wanted() const {
  return size() - path.size() + std::min(kHeadroom, request.max_tokens - reply.tokens.size() - 1);
}

Batcher::Batcher(const ModelConfig& config, const BackendOptions& options,
                 std::vector<std::uint32_t> end_tokens)
    : options_(options),
      vocabulary_(config.vocabulary),
      most_positions_(config.most_positions),
      end_tokens_(std::move(end_tokens)),
      cache_(options.slots) {}

Result<> Batcher::add(TokenRequest request) {
  const auto size = static_cast<std::uint32_t>(request.prompt.size());
  if (size == 0) return fail("", "the prompt is empty", "Check the model's chat template.");
  if (size >= most_positions_)
    return std::unexpected(
        too_long(size, fmt("this model has room for {} with the reply", with_commas(most_positions_))));
  if (const std::uint32_t highest = std::ranges::max(request.prompt); highest >= vocabulary_)
    return fail("tokenizer.json", fmt("the model has no token {}", highest),
                "Use the tokenizer that came with the weights.");
  request.max_tokens = std::clamp(request.max_tokens, 1U, most_positions_ - size);
  Sequence sequence{.random = {request.seed}, .reply = {.id = request.id}};
  sequence.request = std::move(request);
  waiting_.push_back(std::move(sequence));
  return {};
}

void Batcher::cancel(std::uint32_t id) {
  const auto chosen = [id](const Sequence& sequence) { return sequence.request.id == id; };
  if (const auto found = std::ranges::find_if(running_, chosen); found != running_.end()) {
    cache_.release(found->path);
    running_.erase(found);
  }
  std::erase_if(waiting_, chosen);
}

std::optional<std::uint32_t> Batcher::slots_to_grow_to() const {
  std::size_t wanted = 0;
  for (const auto* sequences : {&running_, &waiting_})
    for (const Sequence& sequence : *sequences) wanted = std::max(wanted, sequence.room_wanted());
  if (wanted <= options_.slots) return std::nullopt;
  // With some to spare, since what the cache held must be computed again each time.
  const std::size_t spare = std::min(wanted / 4, memory_is_short_ ? kLeastSpareSlots : wanted);
  return static_cast<std::uint32_t>(std::min<std::size_t>(wanted + spare, most_positions_));
}

void Batcher::empty_cache() {
  for (; !running_.empty(); running_.pop_back()) {
    running_.back().path.clear();
    waiting_.push_front(std::move(running_.back()));
  }
  cache_ = PrefixCache(options_.slots);
}

void Batcher::on_grown(std::uint32_t slots) {
  options_.slots = slots;
  empty_cache();
}

std::optional<Refusal> Batcher::on_not_grown() {
  empty_cache();
  if (!std::exchange(memory_is_short_, true)) return std::nullopt;
  const auto longest = std::ranges::max_element(waiting_, {}, &Sequence::room_wanted);
  TokenRequest& request = longest->request;
  if (request.prompt.size() < options_.slots) {
    request.max_tokens = options_.slots - request.prompt.size() + 1;
    return std::nullopt;
  }
  Refusal refusal{request.id, too_long(request.prompt.size(), "this device has too little memory for that")};
  waiting_.erase(longest);
  return refusal;
}

// Stops short of the last token, whose logits are needed even if its key and value are stored.
void Batcher::follow_cache(Sequence& sequence) {
  while (sequence.path.size() + 1 < sequence.size())
    if (!cache_.follow(sequence.path, sequence.token(sequence.path.size()))) return;
}

// Takes slots only from younger sequences, which have no part in the step yet.
bool Batcher::make_room(std::size_t index) {
  while (cache_.available() == 0 && index + 1 < running_.size()) {
    cache_.release(running_.back().path);
    waiting_.push_front(std::move(running_.back()));
    running_.pop_back();
  }
  return cache_.available() > 0;
}

// Adds a sequence's new tokens to the step, and says whether they all fitted, with the sample after them.
bool Batcher::schedule(std::size_t index) {
  Sequence& sequence = running_[index];
  PrefixCache::Path& path = sequence.path;
  const auto first_slot = static_cast<std::uint32_t>(step_.slots.size());
  const std::size_t tokens_before = step_.tokens.size();
  follow_cache(sequence);
  while (path.size() < sequence.size() && step_.tokens.size() < options_.most_step_tokens) {
    const auto position = static_cast<std::uint32_t>(path.size());
    const std::uint32_t token = sequence.token(position);
    if (!cache_.follow(path, token)) {
      if (!make_room(index)) break;
      cache_.extend(path, token);
    }
    if (step_token_by_slot_.emplace(path.back(), step_.tokens.size()).second)
      step_.tokens.push_back({token, position, first_slot});
  }
  if (step_.tokens.size() > tokens_before) step_.slots.insert(step_.slots.end(), path.begin(), path.end());
  if (path.size() < sequence.size()) return false;

  const TokenRequest& request = sequence.request;
  step_.samples.push_back({step_token_by_slot_.at(path.back()), request.temperature, request.top_p,
                           sample_uniform(sequence.random)});
  step_.want_logprobs |= request.want_logprobs;
  step_.want_logits |= request.want_logits && sequence.reply.tokens.empty();
  return true;
}

bool Batcher::admit() {
  if (waiting_.empty() || running_.size() >= options_.most_step_samples) return false;
  Sequence& next = waiting_.front();
  follow_cache(next);
  std::size_t wanted = next.slots_wanted();
  for (const Sequence& sequence : running_) wanted += sequence.slots_wanted();
  if (wanted > cache_.available()) {
    cache_.release(next.path);
    return false;
  }
  running_.push_back(std::move(next));
  waiting_.pop_front();
  return true;
}

const Step& Batcher::plan() {
  step_ = {};
  step_token_by_slot_.clear();
  for (std::size_t index = 0; index < running_.size() || admit(); ++index)
    if (!schedule(index)) break;
  return step_;
}

std::vector<TokenReply> Batcher::advance(const StepOutput& output) {
  std::vector<TokenReply> replies;
  auto sequence = running_.begin();
  for (std::size_t sample = 0; sample < step_.samples.size(); ++sample) {
    TokenReply& reply = sequence->reply;
    const std::uint32_t token = output.sampled.at(sample);
    if (token >= vocabulary_)
      throw Error{"", "the model's arithmetic gave no valid token",
                  "Download the model again, or use the CPU."};
    if (sequence->request.want_logits && reply.tokens.empty()) {
      const float* row = &output.logits.at(sample * vocabulary_);
      reply.first_logits.assign(row, row + vocabulary_);
    }
    reply.tokens.push_back(token);
    reply.ended = std::ranges::count(end_tokens_, token) > 0;
    if (sequence->request.want_logprobs && !reply.ended)
      reply.least_logprob = std::min<double>(reply.least_logprob.value_or(0), output.logprobs.at(sample));
    if (reply.ended || reply.tokens.size() == sequence->request.max_tokens) {
      cache_.release(sequence->path);
      replies.push_back(std::move(reply));
      sequence = running_.erase(sequence);
    } else {
      ++sequence;
    }
  }
  return replies;
}

}  // namespace demur::engine
