#include <gtest/gtest.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "models/wire.hpp"

namespace demur::models {
namespace {

ModelSpec at(const char* provider, const char* base_url = "", const char* effort = "") {
  return {.provider = provider, .model = "m", .base_url = base_url, .reasoning_effort = effort};
}

Json sent(const ModelSpec& spec, const Adjustments& adjustments = {}) {
  return *parse_json(make_request(spec, {}, {"S", "U"}, adjustments).body);
}

// As the runner does it, against a model that gives this error for as long as `rejects` holds.
Adjustments settled(const ModelSpec& spec, int status, const std::string& error,
                    const std::function<bool(const std::string&)>& rejects) {
  Adjustments made;
  while (rejects(to_text(sent(spec, made))))
    made.insert(adjustment_for(spec, made, read_response(spec, {}, {status, error}).error()).value());
  return made;
}

TEST(Apis, AzureBedrockAndVertexGetTheirAddresses) {
  const std::array<const char*, 3> cases[] = {
      {"azure", "https://r.openai.azure.com/", "https://r.openai.azure.com/openai/v1/chat/completions"},
      {"azure", "https://r.openai.azure.com?api-version=2024-10-21",
       "https://r.openai.azure.com/openai/deployments/m/chat/completions?api-version=2024-10-21"},
      {"azure", "https://r/openai/deployments/d/chat/completions?api-version=2025-01-01-preview",
       "https://r/openai/deployments/d/chat/completions?api-version=2025-01-01-preview"},
      {"azure", "https://r/openai/responses?api-version=2025-04-01-preview",
       "https://r/openai/responses?api-version=2025-04-01-preview"},
      {"openai-compatible", "https://r/openai/deployments/d?api-version=1",
       "https://r/openai/deployments/d/chat/completions?api-version=1"},
      {"openai-responses", "", "https://api.openai.com/v1/responses"},
      {"openai-compatible", "http://responses", "http://responses/v1/chat/completions"},
      {"anthropic", "https://b/anthropic", "https://b/anthropic/v1/messages"},
      {"google", "https://a/v1/publishers/google",
       "https://a/v1/publishers/google/models/m:generateContent"}};
  for (const auto& [provider, base_url, url] : cases)
    EXPECT_EQ(make_request(at(provider, base_url), {}, {}).url, url);
  EXPECT_EQ(make_request(at("azure", "https://r"), "k", {}).headers.front().first, "api-key");
  EXPECT_TRUE(sent(at("azure", "https://r/openai/v1/responses")).contains("input"));
}

TEST(Apis, HeadersAndFieldsReachEveryFormat) {
  for (const char* provider : {"openai", "openai-responses", "anthropic", "google", "ollama"}) {
    ModelSpec spec = at(provider);
    spec.temperature = 0.5;
    spec.headers = {{"anthropic-version", "mine"}};
    spec.extra_body = R"({"seed":7,"temperature":null,"options":{"top_k":3}})";
    Secrets secrets("k");
    secrets.headers = {{"x-gateway", "g"}};
    const HttpRequest request = make_request(spec, secrets, {"S", "U"});
    const Headers headers(request.headers.begin(), request.headers.end());
    EXPECT_EQ(headers.size(), request.headers.size());
    EXPECT_EQ(headers.at("anthropic-version") + headers.at("x-gateway"), "mineg");
    const Json body = sent(spec);
    EXPECT_TRUE(body["seed"] == 7 && body["options"]["top_k"] == 3 && !body.contains("temperature"))
        << request.body;
    EXPECT_EQ(body["options"].contains("num_ctx"), spec.provider == "ollama");
  }
}

TEST(Apis, ARejectedEffortMovesToTheNearestAndSaysSo) {
  struct Case {
    const char *provider, *asked, *error, *taken, *ran_at;
  };
  const Case cases[] = {
      {"mistral", "low",
       "reasoning_effort='low' is not supported for this model. Must be one of ('none', 'high')", "high",
       "high"},
      {"openai", "none",
       "Unsupported value: 'reasoning_effort' does not support 'none'. Supported values are: 'minimal', "
       "'low' and 'high'.",
       "minimal", "minimal"},
      {"openai", "max",
       "Unsupported value: 'reasoning_effort' does not support 'max'. Supported values are: 'low', 'high' "
       "and 'xhigh'.",
       "xhigh", "xhigh"},
      {"anthropic", "none", "\"thinking.type.disabled\" is not supported for this model.", "adaptive", "low"},
      {"openrouter", "none", "Reasoning is mandatory for this endpoint and cannot be disabled.", "minimal",
       "minimal"},
      {"google", "minimal", "Thinking level MINIMAL is not supported for this model.", "low", "low"},
      {"google", "xhigh", "", "high", "high"}};
  for (const auto& [provider, asked, error, taken, ran_at] : cases) {
    const ModelSpec spec = at(provider, "", asked);
    const Adjustments made = settled(
        spec, 400, error, [&](const std::string& body) { return !body.contains(fmt("\"{}\"", taken)); });
    EXPECT_EQ(
        describe_adjustments(spec, made),
        std::vector{fmt("m does not take the reasoning effort \"{}\", so it ran at the nearest, \"{}\".",
                        asked, ran_at)});
  }
}

TEST(Apis, OpenRouterMustHonourSettingsOrSayThatItCannot) {
  const ModelSpec spec = at("openrouter", "", "low");
  const Adjustments made = settled(
      spec, 404,
      R"({"error":{"message":"No endpoints found that can handle the requested parameters.","code":404}})",
      [](const std::string& body) { return body.contains("require_parameters"); });
  EXPECT_TRUE(describe_adjustments(spec, made).at(0).contains("ignored"));
  EXPECT_FALSE(sent(at("openrouter")).contains("provider"));
}

TEST(Apis, AnthropicGetsRoomToThinkAndAStream) {
  EXPECT_TRUE(sent(at("anthropic"))["max_tokens"] == 32'000 && sent(at("anthropic"))["stream"] == true);
  EXPECT_TRUE(sent(at("anthropic", "", "none"))["max_tokens"] == 4'096 &&
              !sent(at("anthropic", "", "none")).contains("stream"));
  const Adjustments made =
      settled(at("anthropic"), 400,
              "max_tokens: 32000 > 8192, which is the maximum allowed number of output tokens for m",
              [](const std::string& body) { return body.contains("32000"); });
  EXPECT_EQ(sent(at("anthropic"), made)["max_tokens"], 4'096);
}

TEST(Apis, AStreamThatIsRefusedIsGivenUp) {
  ModelSpec spec = at("openai");
  spec.max_tokens = 50'000;
  const Adjustments made = settled(
      spec, 400,
      R"({"error":{"message":"Your organization must be verified to stream this model.","param":"stream"}})",
      [](const std::string& body) { return body.contains("stream"); });
  EXPECT_EQ(made, Adjustments{"no_stream"});
}

TEST(Apis, MistralGetsTopPAtTemperatureZero) {
  ModelSpec spec = at("mistral");
  spec.temperature = 0;
  EXPECT_EQ(sent(spec)["top_p"], 1);
}

TEST(Apis, ErrorsThatTheirStatusWouldMisread) {
  const auto read = [](int status, const std::string& body) {
    return read_response(at("openai"), {}, {status, body});
  };
  EXPECT_EQ(
      read(402,
           R"({"error":{"message":"Wait.","code":402,"metadata":{"reason":"in_flight_budget_exhausted"}}})")
          .error()
          .kind,
      FaultKind::rate_limited);
  EXPECT_TRUE(read(402, "This request requires more credits, or fewer max_tokens.")
                  .error()
                  .remedy.contains("token limit"));
  const Fault workspace =
      read(400,
           R"({"error":{"type":"invalid_request_error","message":"anthropic-workspace-id is required"}})")
          .error();
  EXPECT_TRUE(workspace.kind == FaultKind::bad_key && workspace.remedy.contains("header"));
  EXPECT_TRUE(read(401, "CORS requests are not allowed for this Organization")
                  .error()
                  .remedy.contains("demur command"));
  for (const char* code : {"bio_policy", "cyber_policy", "invalid_prompt"})
    EXPECT_EQ(read(400, fmt(R"({{"error":{{"message":"No.","code":"{}"}}}})", code)).value().status,
              ReplyStatus::blocked);
  EXPECT_EQ(read_response(at("google"), {}, {200, R"({"candidates":[{"finishReason":"CONTINUATION"}]})"})
                .value()
                .status,
            ReplyStatus::truncated);
}

struct StreamCase {
  const char* provider;
  std::vector<std::string> events;  // the last ends the reply
};

const StreamCase kStreams[] = {
    {"openrouter",
     {R"({"model":"m-1","choices":[{"delta":{"reasoning":"Hm"},"finish_reason":null}]})",
      R"({"choices":[{"delta":{"content":"Li"}}]})",
      R"({"choices":[{"delta":{"content":"ma"},"finish_reason":"stop"}],"usage":{"prompt_tokens":9,"completion_tokens":5,"cost":0.25,"completion_tokens_details":{"reasoning_tokens":3}}})"}},
    {"openai-responses",
     {R"({"type":"response.created","response":{"status":"in_progress","output":[],"error":null}})",
      R"({"type":"response.output_text.delta","delta":"Li"})",
      R"({"type":"response.completed","response":{"model":"m-1","status":"completed","error":null,"output":[{"type":"reasoning","summary":[{"text":"Hm"}]},)"
      R"({"type":"message","content":[{"type":"output_text","text":"Lima"}]}],"usage":{"input_tokens":9,"output_tokens":5,"output_tokens_details":{"reasoning_tokens":3}}}})"}},
    {"anthropic",
     {R"({"type":"message_start","message":{"model":"m-1","content":[],"stop_reason":null,"usage":{"input_tokens":9,"output_tokens":1}}})",
      R"({"type":"content_block_delta","delta":{"type":"thinking_delta","thinking":"Hm"}})",
      R"({"type":"content_block_start","content_block":{"type":"text","text":"Li"}})",
      R"({"type":"content_block_delta","delta":{"type":"text_delta","text":"ma"}})",
      R"({"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"input_tokens":null,"output_tokens":5,"output_tokens_details":{"thinking_tokens":3}}})"}},
    {"google",
     {R"({"modelVersion":"m-1","candidates":[{"content":{"parts":[{"text":"Hm","thought":true},{"text":"Li"}]}}]})",
      R"({"candidates":[{"content":{"parts":[{"text":"ma"}]},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":9,"candidatesTokenCount":2,"thoughtsTokenCount":3}})"}},
};

TEST(Apis, AStreamGivesTheWholeReplyOrNone) {
  for (const auto& [provider, events] : kStreams) {
    SCOPED_TRACE(provider);
    std::string body = ": keep-alive\n\n";
    for (const std::string& event : events) {
      EXPECT_FALSE(read_response(at(provider), {}, {200, body}));
      body += "event: x\ndata: " + event + "\n\n";
    }
    const Reply reply = read_response(at(provider), {}, {200, body + "data: [DONE]\n\n"}).value();
    EXPECT_EQ(fmt("{} {} {} {} {} {}", reply.text, reply.reasoning, reply.served_by, reply.input_tokens,
                  reply.output_tokens, reply.reasoning_tokens.value_or(0)),
              "Lima Hm m-1 9 5 3");
    EXPECT_EQ(reply.billed_usd.has_value(), std::string_view(provider) == "openrouter");
    const std::string overloaded =
        R"(data: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}})";
    EXPECT_EQ(read_response(at(provider), {}, {200, "data: " + events[0] + "\n\n" + overloaded}).error().kind,
              FaultKind::rate_limited);
  }
}

}  // namespace
}  // namespace demur::models
