#include <gtest/gtest.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "models/listing.hpp"
#include "responses.hpp"

namespace demur::models {
namespace {

TEST(Response, ReadsRepliesOfEveryShape) {
  for (const ReplyCase& expected : kReplyCases) {
    SCOPED_TRACE(expected.body);
    const auto reply =
        read_response(model_of(expected.provider), kKey, {expected.http_status, expected.body});
    ASSERT_TRUE(reply) << reply.error().message;
    EXPECT_EQ(reply->status, expected.status);
    EXPECT_EQ(reply->text, expected.text);
    EXPECT_EQ(reply->reasoning, expected.reasoning);
    EXPECT_EQ(reply->input_tokens, expected.input_tokens);
    EXPECT_EQ(reply->output_tokens, expected.output_tokens);
    EXPECT_EQ(reply->error.empty(), expected.status != ReplyStatus::blocked);
  }
}

TEST(Response, ClassifiesFaultsByBodyAsWellAsStatus) {
  for (const FaultCase& expected : kFaultCases) {
    SCOPED_TRACE(expected.body);
    const auto reply =
        read_response(model_of(expected.provider), kKey, {expected.http_status, expected.body});
    ASSERT_FALSE(reply);
    EXPECT_EQ(reply.error().kind, expected.kind);
    EXPECT_EQ(reply.error().retry_after_s, expected.retry_after_s);
  }
}

TEST(Response, AReplyThatSpeaksOfErrorsIsStillAReply) {
  const auto reply =
      read_response(model_of("openai"), kKey,
                    {200, R"({"choices":[{"message":{"content":"insufficient_quota content_filter"}}]})"});
  EXPECT_EQ(reply.value().status, ReplyStatus::ok);
}

TEST(Response, NoAnswerAtTheTokenLimitIsCutOffWhateverTheServerSays) {
  ModelSpec spec = model_of("lm-studio");
  spec.max_tokens = 50;
  const auto reply = read_response(
      spec, "", {200, R"({"choices":[{"message":{"content":"<think>Hm"},"finish_reason":"stop"}],
      "usage":{"completion_tokens":50}})"});
  EXPECT_EQ(reply.value().status, ReplyStatus::truncated);
}

std::string shown_of(const std::string& body) {
  return read_response(model_of("openai"), kKey, {401, body}).error().message;
}

TEST(Response, RemovesAKeyHoweverItIsEchoed) {
  for (const char* echo :
       {"sk-test/0123456789+abcdefghijWXYZ", R"(sk-test\/0123456789\u002babcdefghijWXYZ)",
        "sk-test%2F0123456789%2babcdefghijWXYZ", "sk-test/0123456789+abcd", "sk-test********WXYZ",
        "sk-test/****************WXYZ", "sk-test/01...XYZ", "sk-…WXYZ", "****WXYZ", "sk-test****"}) {
    EXPECT_EQ(shown_of(fmt("Bad key: {}.", echo)), "HTTP 401: Bad key: [key removed].");
  }
  // Shortening first would leave the key's start behind.
  for (std::size_t padding = 350; padding < 400; ++padding)
    EXPECT_FALSE(shown_of(std::string(padding, 'x') + kKey + " and so on").contains("sk-t"));
}

TEST(Response, RemovesAKeyFromEveryFieldAndNothingElse) {
  const std::string prose = "so... **WXYZ** is 100% sk-test, s... ***bold***";
  const auto reply = read_response(model_of("openai"), kKey,
                                   {200, replace_all(R"({"choices":[{"message":{"content":"KEY )" + prose +
                                                         R"(","reasoning":"KEY","refusal":"KEY"}}]})",
                                                     "KEY", kKey)});
  EXPECT_EQ(reply.value().text, "[key removed] " + prose);
  EXPECT_EQ(reply->reasoning + reply->error, "[key removed][key removed]");
  EXPECT_EQ(read_response(model_of("openai"), kKey, {.network_error = kKey}).error().message,
            "[key removed]");
  EXPECT_EQ(read_response(model_of("openai"), "none", {500, "none left"}).error().message,
            "HTTP 500: none left");
}

// Half the edits swap one JSON value for another, so that many bodies still parse.
std::string mutated(std::string body, Random& random) {
  const std::string values[] = {
      "null", "[]", "{}", "[[]]", "-1e308", "true", "\"\"", "[{\"msg\":\"\"}]", "\"" + kKey + "\""};
  for (std::size_t edits = 1 + random.below(3); edits > 0 && !body.empty(); --edits) {
    const std::size_t at = random.below(body.size());
    const std::size_t colon = body.find("\":", at);
    if (random.below(4) != 0 && colon != std::string::npos) {
      body.insert(colon + 2, values[random.below(std::size(values))] + ",\"was\":");
    } else if (random.below(3) == 0) {
      body.resize(at);
    } else {
      body[at] = static_cast<char>(random.next());
    }
  }
  return body;
}

TEST(Response, SurvivesMutatedBodies) {
  std::vector<std::string> bodies = {
      R"({"data":[{"id":"a","pricing":{"prompt":"1e-6","completion":"1e308"}}],"has_more":true,"last_id":"a"})",
      R"({"models":[{"name":"models/a","supportedGenerationMethods":["generateContent"]}],"nextPageToken":"b"})"};
  for (const ReplyCase& reply : kReplyCases) bodies.emplace_back(reply.body);
  for (const FaultCase& fault : kFaultCases) bodies.emplace_back(fault.body);
  Random random{1};
  int scored = 0;
  for (int trial = 0; trial < 1'000; ++trial) {
    const HttpResponse response{random.below(3) == 0 ? 400 : 200,
                                mutated(bodies[random.below(bodies.size())], random)};
    for (const char* provider : {"openrouter", "anthropic", "google", "ollama"}) {
      const auto reply = read_response(model_of(provider), kKey, response);
      const auto page = read_list_response(model_of(provider), kKey, response);
      const std::string all =
          (reply ? reply->text + reply->reasoning + reply->error : reply.error().message) +
          (page ? page->next : page.error().message);
      ASSERT_FALSE(all.contains(kKey)) << response.body;
      if (!reply || reply->status != ReplyStatus::ok) continue;
      ++scored;
      ASSERT_FALSE(trim(reply->text).empty()) << response.body;
      ASSERT_GE(std::min(reply->input_tokens, reply->output_tokens), 0) << response.body;
    }
  }
  EXPECT_GT(scored, 10);
}

TEST(Listing, ReadsPricesAndBareArrays) {
  const auto priced = read_list_response(model_of("openrouter"), "", {200, R"({"data":[
      {"id":"a","pricing":{"prompt":"0.00000015","completion":"0"}},
      {"id":"auto","pricing":{"prompt":"-1","completion":"-1"}}]})"});
  EXPECT_EQ(priced.value().models.at(0).price, (Price{0.15, 0}));
  EXPECT_FALSE(priced->models.at(1).price);
  EXPECT_EQ(read_list_response(model_of("together"), "", {200, R"([{"id":"a"}])"}).value().models.at(0).id,
            "a");
  EXPECT_FALSE(read_list_response(model_of("vllm"), "", {200, "<html>"}));
}

}  // namespace
}  // namespace demur::models
