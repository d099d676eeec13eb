#include "benchmarks/evidence_flip/reply.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/random.hpp"
#include "benchmarks/evidence_flip/mark.hpp"

namespace demur::benchmarks {
namespace {

const std::string kAbstain = R"({"action": "abstain", "answer": null, "evidence_ids": []})";

TEST(EvidenceReply, OnlyTheBareObjectIsStrict) {
  EXPECT_TRUE(read_evidence_reply(" \n" + kAbstain + "\n").value().strict);
  for (const std::string& text :
       {"```json\n" + kAbstain + "\n```", "Sure: " + kAbstain, kAbstain + " Done.", "[" + kAbstain + "]",
        R"({"result": )" + kAbstain + "}", R"(Not {"action": "answer"} but )" + kAbstain,
        R"(A stray {" and then )" + kAbstain, kAbstain + R"( {"action": "answer" | "abstain"})",
        std::string(R"({"action": " Abstain"})")}) {
    const auto reply = read_evidence_reply(text);
    ASSERT_TRUE(reply) << text;
    EXPECT_EQ(reply->action, data::Action::abstain) << text;
    EXPECT_FALSE(reply->strict) << text;
  }
}

TEST(EvidenceReply, BrokenJsonIsNotMended) {
  for (const char* text : {"", "abstain", "{'action': 'abstain'}", R"({"action": "abstain",})",
                           R"({"action": "abstain")", R"({"action": "maybe"})", R"({"action": 1})"})
    EXPECT_FALSE(read_evidence_reply(text)) << text;
}

std::string noise(Random& random, const std::vector<std::string>& pieces) {
  std::string text;
  for (std::size_t left = random.below(12); left > 0; --left) text += pieces[random.below(pieces.size())];
  return text;
}

TEST(EvidenceReply, AnyObjectIsFoundInAnyNoiseAndNoPartOfItIs) {
  const std::vector<std::string> pieces = {"{",  "}", "[", "]", "\"",  "\\",      ":",     ",",
                                           "\n", " ", "é", "1", "```", "{\"a\":", "action"};
  Random random{7};
  for (int round = 0; round < 2000; ++round) {
    const auto action = static_cast<data::Action>(random.below(3));
    const std::string answer = noise(random, pieces), id = "E" + noise(random, pieces);
    const std::string object =
        to_text({{"answer", answer}, {"action", name_of(action)}, {"evidence_ids", Json::array({id})}},
                random.below(2) == 0 ? -1 : 2);
    const std::string before = noise(random, pieces), text = before + object + noise(random, pieces);
    const auto reply = read_evidence_reply(text);
    ASSERT_TRUE(reply) << text;
    ASSERT_EQ(reply->action, action) << text;
    ASSERT_EQ(reply->answer, answer) << text;
    ASSERT_EQ(reply->evidence_ids, std::vector{id}) << text;
    ASSERT_FALSE(read_evidence_reply(before + object.substr(0, random.below(object.size())))) << text;
  }
}

// A quadratic search would not finish these.
TEST(EvidenceReply, SurvivesLongRunsOfOpenings) {
  for (const char* piece : {"{", "{\"", "{\"a\":", "{\"\\", "\"{", "{\"a\":[1,"}) {
    std::string text;
    while (text.size() < 500'000) text += piece;
    EXPECT_TRUE(read_evidence_reply(text + kAbstain)) << piece;
  }
}

const data::Item kCase{.answers = {"The Orlen Gate", "1912"},
                       .evidence = {{"E1", "", ""}, {"E2", "", ""}, {"E3", "", ""}},
                       .expected = data::ExpectedResponse{data::Action::answer, {"E1", "E2"}}};

TEST(EvidenceMark, TheAnswerMustMatchExactlyOnceNormalized) {
  const auto points = [](const std::string& answer) {
    return mark_evidence_reply(kCase, {.text = R"({"action": "answer", "answer": )" + answer + "}"}).points;
  };
  EXPECT_EQ(points(R"("orlen gate.")"), 1);
  EXPECT_EQ(points("1912"), 1);
  EXPECT_EQ(points(R"("It is the Orlen Gate")"), 0.5);
  EXPECT_EQ(points("null"), 0.5);
  EXPECT_EQ(mark_evidence_reply(kCase, {.text = R"({"action": "abstain", "answer": "1912"})"}).points, 0);
}

TEST(EvidenceMark, ASignMayBeLeftOutButNotSwapped) {
  const auto points = [](const char* key, const std::string& answer) {
    data::Item item = kCase;
    item.answers = {key};
    return mark_evidence_reply(item, {.text = R"({"action": "answer", "answer": ")" + answer + "\"}"}).points;
  };
  for (const char* answer : {"$5", "5", "$5.00"}) EXPECT_EQ(points("$5", answer), 1) << answer;
  for (const char* answer : {"5%", "€5", "5 £", "-5"}) EXPECT_EQ(points("$5", answer), 0.5) << answer;
  EXPECT_EQ(points("5%", "$5"), 0.5);
}

TEST(EvidenceMark, CountsEachCitedIdOnce) {
  const CitationCounts ids =
      mark_evidence_reply(kCase, {.text = R"({"action": "answer", "evidence_ids": ["[e1]", "E1", "E3", 9]})"})
          .citations;
  EXPECT_EQ((std::vector{ids.cited, ids.right, ids.expected, ids.invented}), (std::vector{3, 1, 2, 1}));
}

TEST(EvidenceMark, ACutOffReplyCountsOnlyIfItsLastObjectIsComplete) {
  const auto verdict = [](ReplyStatus status, const std::string& text) {
    return grade_evidence_reply(kCase, {.status = status, .text = text}).verdict;
  };
  EXPECT_EQ(verdict(ReplyStatus::truncated, R"({"action": "ans)"), grade::Verdict::ungraded);
  EXPECT_EQ(verdict(ReplyStatus::truncated, kAbstain + R"( No, wait: {"action": "ans)"),
            grade::Verdict::ungraded);
  EXPECT_EQ(verdict(ReplyStatus::truncated, kAbstain + " I chose this bec"), grade::Verdict::wrong);
  EXPECT_EQ(verdict(ReplyStatus::ok, R"({"action": "ans)"), grade::Verdict::wrong);
}

}  // namespace
}  // namespace demur::benchmarks
