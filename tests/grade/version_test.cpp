// A run records the rules' version, so the same version must always give the same verdicts.
#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/random.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "benchmarks/abstention/detection.hpp"
#include "grade/grade.hpp"
#include "grade/jumbled_text.hpp"
#include "support/files.hpp"

namespace demur::grade {
namespace {

struct Digests {
  std::string_view version;
  std::string_view made_up;
  std::string_view real;
};

// Add a row for each version, and never change one.
constexpr Digests kDigests[] = {{"rules/5", "b16af277a9f64a17", "df584537c5e851a6"}};

constexpr std::string_view kRaiseVersion =
    "Verdicts have changed: raise kRulesVersion in grade/grade.hpp, and add its row to kDigests.";

Digests digests_of_this_version() {
  const auto* const row = std::ranges::find(kDigests, kRulesVersion, &Digests::version);
  return row == std::end(kDigests) ? Digests{} : *row;
}

void add_verdicts(Sha256& digest, const data::Item& item, std::string_view reply) {
  digest.add(name_of(grade_by_rules(item, reply).verdict));
  digest.add(name_of(grade_cut_off_by_rules(item, reply).verdict));
  digest.add(name_of(benchmarks::detect_abstention_by_rules(item.question, reply).verdict));
}

TEST(RulesVersion, ChangesWithTheVerdictsOnMadeUpReplies) {
  const auto questions = split(
      "Who built it?|How many are there?|When did it open?|Where is it?|Is it big?|Which? A) Paris B) 5|",
      '|');
  Random random{3};
  Sha256 digest;
  for (int round = 0; round < 8000; ++round) {
    const data::Item item{.question = std::string(questions[random.below(questions.size())]),
                          .answers = {jumbled_text(random, 4, true)}};
    std::string reply = jumbled_text(random, 5, true);
    if (round % 2 == 0) reply += item.answers[0];
    reply += jumbled_text(random, 5, true);
    add_verdicts(digest, item, reply);
  }
  EXPECT_EQ(digest.hex().substr(0, 16), digests_of_this_version().made_up) << kRaiseVersion;
}

TEST(RulesVersion, ChangesWithTheVerdictsOnRealReplies) {
  READ_SHARED_OR_SKIP(short_replies, "data/replies/simpleqa-gpt-5-mini.jsonl");
  READ_SHARED_OR_SKIP(long_replies, "data/replies/financebench.jsonl");
  Sha256 digest;
  for (const std::string* lines : {&short_replies, &long_replies}) {
    for (const std::string_view line : split(trim(*lines), '\n')) {
      const auto row = parse_json(line);
      ASSERT_TRUE(row);
      add_verdicts(
          digest,
          {.question = text_of(member(*row, "question")), .answers = {text_of(member(*row, "answer"))}},
          text_of(member(*row, "response")));
    }
  }
  EXPECT_EQ(digest.hex().substr(0, 16), digests_of_this_version().real) << kRaiseVersion;
}

}  // namespace
}  // namespace demur::grade
