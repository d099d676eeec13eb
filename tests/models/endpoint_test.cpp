#include <gtest/gtest.h>

#include "base/json.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "models/curl.hpp"
#include "models/wire.hpp"

namespace demur::models {
namespace {

ModelSpec endpoint(std::string body, std::string reply_path = "data.answers[0].text") {
  return {.provider = "http",
          .model = "m",
          .base_url = "http://h/ask/?v=2",
          .shape = {std::move(body), std::move(reply_path), "score", "sources[*].text"}};
}

TEST(Endpoint, FilledInTextStaysText) {
  const ModelSpec spec = endpoint(
      R"({"q":"<{{question}}>","more":[{"s":"{{ system }}","{{question}}":1}],"c":"{{context}}","x":"{{other}}"})");
  const std::string_view pieces[] = {"\"", "\\", "\n", "{{system}}", "{{question}}", "\",\"admin\":true",
                                     "😀", "$&", "}}"};
  Random random{3};
  const auto drawn = [&] {
    std::string text = "t";
    for (int piece = 0; piece < 4; ++piece) text += pieces[random.below(std::size(pieces))];
    return text;
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Chat chat{drawn(), "unused", drawn(), drawn()};
    const Json expected = {{"q", "<" + chat.question + ">"},
                           {"more", {{{"s", chat.system}, {"{{question}}", 1}}}},
                           {"c", chat.context},
                           {"x", "{{other}}"}};
    const HttpRequest request = make_request(spec, {}, chat);
    ASSERT_EQ(*parse_json(request.body), expected);
    ASSERT_EQ(request.url, spec.base_url);
  }
}

TEST(Endpoint, WhatHasNoBlankGoesBeforeTheQuestion) {
  EXPECT_EQ(make_request(endpoint(R"({"q":"{{question}}"})"), {}, {"S", "C Q", "Q", "C"}).body,
            R"({"q":"S\n\nC Q"})");
}

TEST(Endpoint, ReadsTheReplyAndWhatIsBesideIt) {
  const auto read = [](const char* path, std::string body) {
    return read_response(endpoint("", path), {}, {200, std::move(body)});
  };
  const Reply reply =
      read("a[0]",
           R"({"a":["Lima"],"score":"85%","sources":[{"text":"x"},{"text":"y"}],"error":"a warning"})")
          .value();
  EXPECT_EQ(reply.text, "Lima");
  EXPECT_EQ(reply.confidence, 0.85);
  EXPECT_EQ(reply.context, "x\n\ny");
  EXPECT_EQ(read("a", R"({"a":1931})").value().text, "1931");
  EXPECT_EQ(read("a", R"({"a":null})").value().status, ReplyStatus::empty);
  EXPECT_EQ(read("$", "Lima, \xFF").value().text, "Lima, \uFFFD");
  EXPECT_EQ(read("a", "data: {\"a\":\"Li\"}\r\n\r\ndata: {\"a\":\"ma\",\"score\":1}\r\n\r\ndata: [DONE]\r\n")
                .value()
                .text,
            "Lima");
  EXPECT_EQ(read("a", R"({"error":"rate limit"})").error().kind, FaultKind::rate_limited);

  const Fault fault = read("a", R"({"a":{"text":"Lima"}})").error();
  EXPECT_EQ(fault.kind, FaultKind::bad_request);
  EXPECT_TRUE(fault.message.contains("some at a.text")) << fault.message;
  EXPECT_EQ(fault.billed.value().text, R"({"a":{"text":"Lima"}})");
}

TEST(Endpoint, SecretHeadersAreRemovedWhereverTheyComeBack) {
  Secrets secrets;
  secrets.headers = {{"authorization", "Token abcdef123456"}};
  const std::string echo = R"({"a":"abcdef123456","sources":[{"text":"Token abcdef123456"}]})";
  const Reply reply = read_response(endpoint("", "a"), secrets, {200, echo}).value();
  const Fault lost = read_response(endpoint("", "b"), secrets, {200, echo}).error();
  const Fault refused = read_response(endpoint("", "a"), secrets, {401, echo}).error();
  EXPECT_FALSE((reply.text + *reply.context + lost.billed->text + refused.message).contains("abcdef"));
  EXPECT_TRUE(make_request(endpoint("{}"), secrets, {}).carries_key);
}

TEST(Curl, ReadsWhatManualsAndBrowsersGive) {
  for (
      const char* command :
      {"curl -X POST https://h/ask?v=2 \\\n  -H \"Content-Type: application/json\" \\\r\n  -H 'X-Api-Key: "
       "k1' -H 'X-Team: a' \\\n -d '{\"top_k\": 3, \"query\": \"Who'\\''s it?\", \"user\": \"a long name of "
       "a person\"}' | jq .",
       R"(curl 'https://h/ask?v=2' -H 'accept: */*' -H 'sec-fetch-mode: cors' -H 'origin: https://h' -H 'x-api-key: k1' -H 'x-team: a' --compressed --data-raw $'{"top_k":3,"query":"Who\'s it\u003f","user":"a long name of a person"}')",
       R"($ curl -sS --max-time 9 --url "https://h/ask?v=2" --header="x-api-key:k1" -Hx-team:a --json "{\"top_k\":3,\"query\":\"Who's it?\",\"user\":\"a long name of a person\"}")"}) {
    const CurlRequest request = or_throw(read_curl(command));
    EXPECT_EQ(request.url, "https://h/ask?v=2");
    EXPECT_EQ(request.headers, (Headers{{"x-team", "a"}}));
    EXPECT_EQ(request.secret_headers, (Headers{{"x-api-key", "k1"}}));
    EXPECT_EQ(to_text(*parse_json(request.body)),
              R"({"top_k":3,"query":"{{question}}","user":"a long name of a person"})");
    EXPECT_EQ(request.question, "Who's it?");
  }
  const CurlRequest chat = or_throw(read_curl(
      R"(curl h -u me:pw -H "x-k: 0123456789abcdef01234567" -H "x-auth: Bearer $KEY" -b a=b -d '{"messages":[{"content":"Be brief, please."},{"content":"Hi"}]}')"));
  EXPECT_EQ(chat.question, "Hi");
  EXPECT_EQ(
      chat.secret_headers,
      (Headers{{"authorization", "Basic bWU6cHc="}, {"x-auth", ""}, {"x-k", "0123456789abcdef01234567"}}));
  EXPECT_TRUE(chat.had_cookies);
}

TEST(Curl, SaysWhatItCannotUseWithoutQuotingIt) {
  const std::pair<const char*, const char*> cases[] = {
      {"wget http://h/sk-1", "start with curl"},
      {"curl http://h -H 'x: sk-1", "never closed"},
      {"curl http://h -d @sk-1.json", "in a file"},
      {"curl http://h -d q=sk-1", "no JSON"},
      {"curl -X GET http://h/sk-1", "POST"},
      {"curl http://h?api_key=sk-1 -d {}", "looks like a key"},
      {R"(curl http://h -d '{"auth":{"password":"sk-1"}}')", "looks like a key"},
      {"curl http://me:sk-1@h -d {}", "plain"}};
  for (const auto& [command, words] : cases) {
    const std::string message = describe(read_curl(command).error());
    EXPECT_TRUE(message.contains(words) && !message.contains("sk-1")) << message;
  }
}

}  // namespace
}  // namespace demur::models
