// Context mixing, after Mahoney, "Adaptive Weighing of Context Models for Lossless Data Compression" (2005).
// Each of several contexts predicts the next bit, a small network weighs their predictions, and an arithmetic
// coder spends few bits on what was expected. It counts in whole numbers, so that every platform agrees.
#include "report/links/primed_coder.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/sha256.hpp"

namespace demur::report {
namespace {

constexpr int kCertain = 1 << 16;  // a probability of 1
constexpr int kMostLogit = 2560;   // in 256ths
constexpr std::size_t kHeaderBytes = 5;

// The probability of each logit from -kMostLogit up. Each step's odds are e^(1/256) times the last's.
std::vector<int> logistic_curve() {
  constexpr std::int64_t kOne = 1 << 30, kStep = 1'069'555'701;
  std::vector<int> curve(2 * kMostLogit + 1);
  std::int64_t odds = kOne;
  for (int logit = 0; logit <= kMostLogit; ++logit, odds = odds * kStep / kOne) {
    curve[kMostLogit - logit] = static_cast<int>(kCertain * odds / (kOne + odds));
    curve[kMostLogit + logit] = kCertain - curve[kMostLogit - logit];
  }
  return curve;
}

std::uint64_t mixed_with(std::uint64_t hash, std::uint64_t value) {
  hash = (hash + value + 1) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 29;
}

std::uint64_t hash_of_end(std::string_view text, std::size_t length) {
  std::uint64_t hash = 0;
  for (const unsigned char byte : text.substr(text.size() - std::min(length, text.size())))
    hash = mixed_with(hash, byte);
  return hash;
}

class BitPredictor {
 public:
  BitPredictor() {
    for (auto& set : weights_) set.fill(kCertain / 6);
    for (std::size_t at = 0; at < trust_.size(); ++at) {
      const int zeros = static_cast<int>(at / kCounts % kCounts), ones = static_cast<int>(at % kCounts);
      trust_[at] = kCertain * (5 * ones + 2) / (5 * (zeros + ones) + 4);
    }
    start_byte();
    for (const unsigned char byte : link_primer().front().bytes) {
      // A checkout may have changed its line ends.
      for (int place = 7; place >= 0 && byte >= ' '; --place) {
        predict();
        learn(byte >> place & 1);
      }
    }
  }

  // The probability that the next bit is 1. `learn` must follow.
  int predict() {
    std::int64_t sum = 0;
    for (std::size_t at = 0; at < kContexts; ++at) {
      const std::uint64_t hash = mixed_with(mixed_with(contexts_[at], at), bits_);
      Seen& seen = table_[hash % table_.size()];
      if (const auto check = static_cast<std::uint16_t>(hash >> 48); seen.check != check) seen = {check};
      Input& input = inputs_[at];
      input = {&seen, &trust_[((at * kKinds + kind()) * kCounts + seen.count[0]) * kCounts + seen.count[1]]};
      input.logit = static_cast<int>(std::ranges::lower_bound(curve_, *input.trust) - curve_.begin());
      input.logit -= kMostLogit;
      sum += weights_[kind()][at] * input.logit;
    }
    expected_ = curve_[kMostLogit + std::clamp<std::int64_t>(sum / kCertain, -kMostLogit, kMostLogit)];
    return expected_;
  }

  void learn(int bit) {
    for (std::size_t at = 0; at < kContexts; ++at) {
      const auto& [seen, trust, logit] = inputs_[at];
      weights_[kind()][at] += (bit * kCertain - expected_) * logit / kWeightSlowness;
      *trust += (bit * kCertain - *trust) / kTrustSlowness;
      if (seen->count[bit] + 1U < kCounts) ++seen->count[bit];
      if (seen->count[1 - bit] > 2) --seen->count[1 - bit];  // so that recent bits count for more
    }
    bits_ = 2 * bits_ + bit;
    if (bits_ < 256) return;
    const auto byte = static_cast<char>(bits_);
    text_ += byte;
    digits_ = byte >= '0' && byte <= '9' ? digits_ + 1 : 0;
    if (digits_ <= 1) outline_ += digits_ == 1 ? '0' : byte;
    start_byte();
  }

 private:
  static constexpr std::size_t kContexts = 12, kCounts = 8, kKinds = 8;
  static constexpr int kWeightSlowness = 49'152, kTrustSlowness = 64;  // of learning

  struct Seen {
    std::uint16_t check = 0;  // tells apart the contexts that share a place in the table
    std::array<std::uint8_t, 2> count{};
  };
  struct Input {
    Seen* seen = nullptr;
    int* trust = nullptr;
    int logit = 0;
  };

  // What a context is worth depends on whether a number is under way, and on which half of a byte is next.
  std::size_t kind() const { return 2 * std::min<std::size_t>(digits_, 3) + (bits_ < 16 ? 0 : 1); }

  void start_byte() {
    bits_ = 1;
    std::size_t at = 0;
    for (const std::size_t length : {1, 2, 3, 4, 6, 12, 24}) contexts_[at++] = hash_of_end(text_, length);
    for (const std::size_t length : {1, 4, 10, 20, 48})
      contexts_[at++] = mixed_with(hash_of_end(outline_, length), digits_);
  }

  std::vector<int> curve_ = logistic_curve();
  std::vector<Seen> table_ = std::vector<Seen>(1 << 21);
  // How often a 1 has followed, for each context, kind and pair of counts.
  std::vector<int> trust_ = std::vector<int>(kContexts * kKinds * kCounts * kCounts);
  std::array<std::array<std::int64_t, kContexts>, kKinds> weights_{};

  std::string text_;
  std::string outline_;  // the text with 0 for each number, so that a sentence matches whatever its figures
  std::size_t digits_ = 0;  // at the end of the text
  int bits_ = 1;            // of the byte under way, behind a leading 1

  std::array<std::uint64_t, kContexts> contexts_{};
  std::array<Input, kContexts> inputs_;
  int expected_ = 0;
};

// The arithmetic coder's interval. A 1 takes its lower part.
struct CodeRange {
  std::uint32_t low = 0, high = UINT32_MAX;

  std::uint32_t cut(int probability) const {
    return low + static_cast<std::uint32_t>(std::uint64_t{high - low} * probability / kCertain);
  }
  void narrow(std::uint32_t at, int bit) { (bit == 1 ? high : low) = at + 1 - bit; }
  bool has_settled_byte() const { return (low ^ high) >> 24 == 0; }
  char take_byte() {
    const auto byte = static_cast<char>(high >> 24);
    low <<= 8;
    high = high << 8 | 255;
    return byte;
  }
};

// Its length, and three bytes of its hash.
std::string header_for(std::string_view text) {
  const unsigned long hash = std::stoul(sha256_hex(text).substr(0, 6), nullptr, 16);
  return {static_cast<char>(text.size() >> 8), static_cast<char>(text.size()), static_cast<char>(hash >> 16),
          static_cast<char>(hash >> 8), static_cast<char>(hash)};
}

}  // namespace

std::string primed_pack(std::string_view text) {
  std::string packed = header_for(text);
  BitPredictor predictor;
  CodeRange range;
  for (const unsigned char byte : text) {
    for (int place = 7; place >= 0; --place) {
      const int bit = byte >> place & 1;
      range.narrow(range.cut(predictor.predict()), bit);
      predictor.learn(bit);
      while (range.has_settled_byte()) packed += range.take_byte();
    }
  }
  return packed + range.take_byte();
}

std::optional<std::string> primed_unpack(std::string_view packed) {
  if (packed.size() <= kHeaderBytes) return std::nullopt;
  const auto byte_at = [&](std::size_t at) -> std::uint32_t {
    return at < packed.size() ? static_cast<unsigned char>(packed[at]) : 0;
  };
  std::size_t next = kHeaderBytes;
  std::uint32_t code = 0;
  while (next < kHeaderBytes + sizeof code) code = code << 8 | byte_at(next++);
  std::string text(byte_at(0) << 8 | byte_at(1), '\0');
  BitPredictor predictor;
  CodeRange range;
  for (char& byte : text) {
    for (int place = 7; place >= 0; --place) {
      const std::uint32_t cut = range.cut(predictor.predict());
      const int bit = code <= cut ? 1 : 0;
      range.narrow(cut, bit);
      predictor.learn(bit);
      byte = static_cast<char>(byte | bit << place);
      for (; range.has_settled_byte(); range.take_byte()) code = code << 8 | byte_at(next++);
    }
  }
  // The code reads 4 bytes ahead, and the packer ends with 1.
  if (next != packed.size() + 3 || !packed.starts_with(header_for(text))) return std::nullopt;
  return text;
}

}  // namespace demur::report
