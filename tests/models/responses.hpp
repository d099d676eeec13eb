// Responses in the shapes that providers document, or that their users have reported.
#pragma once

#include <optional>

#include "models/wire.hpp"

namespace demur::models {

inline const std::string kKey = "sk-test/0123456789+abcdefghijWXYZ";

inline ModelSpec model_of(const char* provider) { return {.provider = provider, .model = "m"}; }

struct ReplyCase {
  const char* provider;
  const char* body;
  ReplyStatus status;
  const char* text = "";
  const char* reasoning = "";
  int input_tokens = 0;
  int output_tokens = 0;
  int http_status = 200;
};

inline constexpr ReplyCase kReplyCases[] = {
    {"openai",
     R"({"choices":[{"message":{"role":"assistant","content":"Paris","refusal":null},"finish_reason":"stop"}],
      "usage":{"prompt_tokens":9,"completion_tokens":70,"total_tokens":79,"completion_tokens_details":{"reasoning_tokens":64}}})",
     ReplyStatus::ok, "Paris", "", 9, 70},
    {"openai-compatible", R"({"error":null,"choices":[{"message":{"content":"Paris"}}],
      "usage":{"prompt_tokens":9,"completion_tokens":2,"total_tokens":79}})",
     ReplyStatus::ok, "Paris", "", 9, 70},
    {"openai", R"({"choices":[{"message":{"content":""},"finish_reason":"length"}]})",
     ReplyStatus::truncated},
    {"openai", R"({"choices":[{"message":{"content":null},"finish_reason":"stop"}]})", ReplyStatus::empty},
    {"openai", R"({"choices":[{"message":{"content":null,"refusal":"No."},"finish_reason":"stop"}]})",
     ReplyStatus::blocked},
    {"openai", R"({"choices":[{"finish_reason":"content_filter"}]})", ReplyStatus::blocked},
    {"vllm",
     R"({"choices":[{"message":{"content":"Paris","reasoning":"Hm","reasoning_content":"Hm"},"finish_reason":"stop"}]})",
     ReplyStatus::ok, "Paris", "Hm"},
    {"openrouter",
     R"({"choices":[{"message":{"content":"Paris","reasoning_details":[{"type":"reasoning.summary","summary":"Hm"}]}}]})",
     ReplyStatus::ok, "Paris", "Hm"},
    {"mistral",
     R"({"choices":[{"message":{"content":[{"type":"thinking","thinking":[{"type":"text","text":"Hm"}]},
      {"type":"text","text":"Par"},{"type":"text","text":"is"}]},"finish_reason":"stop"}]})",
     ReplyStatus::ok, "Paris", "Hm"},
    {"mistral", R"({"choices":[{"message":{"content":"Par"},"finish_reason":"model_length"}]})",
     ReplyStatus::truncated, "Par"},
    {"groq", R"({"choices":[{"message":{"content":"<think>Lyon?</think>\n\nParis"}}]})", ReplyStatus::ok,
     "Paris", "Lyon?"},
    {"vllm", R"({"choices":[{"message":{"content":"Lyon?</think>Paris"}}]})", ReplyStatus::ok, "Paris",
     "Lyon?"},
    {"vllm", R"({"choices":[{"message":{"content":"[THINK]Lyon?[/THINK]Paris"}}]})", ReplyStatus::ok, "Paris",
     "Lyon?"},
    {"vllm", R"({"choices":[{"message":{"content":"<think>Lyon or"},"finish_reason":"length"}]})",
     ReplyStatus::truncated, "", "Lyon or"},
    {"anthropic", R"({"type":"message","content":[{"type":"thinking","thinking":"Hm","signature":"x"},
      {"type":"redacted_thinking","data":"x"},{"type":"text","text":"Paris"}],"stop_reason":"end_turn",
      "usage":{"input_tokens":4,"cache_read_input_tokens":5,"output_tokens":70}})",
     ReplyStatus::ok, "Paris", "Hm", 9, 70},
    {"anthropic", R"({"content":[{"type":"thinking","thinking":"Hm"}],"stop_reason":"max_tokens"})",
     ReplyStatus::truncated, "", "Hm"},
    {"anthropic", R"({"content":[],"stop_reason":"refusal"})", ReplyStatus::blocked},
    {"anthropic", R"({"content":[],"stop_reason":"end_turn"})", ReplyStatus::empty},
    {"google",
     R"({"candidates":[{"content":{"parts":[{"text":"Hm","thought":true},{"text":"Paris"}]},"finishReason":"STOP"}],
      "usageMetadata":{"promptTokenCount":9,"candidatesTokenCount":6,"thoughtsTokenCount":64}})",
     ReplyStatus::ok, "Paris", "Hm", 9, 70},
    {"google", R"({"candidates":[{"content":{"role":"model"},"finishReason":"MAX_TOKENS"}]})",
     ReplyStatus::truncated},
    {"google", R"({"candidates":[{"finishReason":"RECITATION"}]})", ReplyStatus::blocked},
    {"google", R"({"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"}})", ReplyStatus::blocked},
    {"google", R"({"usageMetadata":{"promptTokenCount":9}})", ReplyStatus::empty, "", "", 9},
    {"ollama",
     R"({"message":{"content":"Paris","thinking":"Hm"},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":70})",
     ReplyStatus::ok, "Paris", "Hm", 9, 70},
    {"ollama", R"({"message":{"content":"","thinking":"Hm"},"done":true,"done_reason":"length"})",
     ReplyStatus::truncated, "", "Hm"},
    {"ollama", R"({"message":{"content":"a"},"done":true,"prompt_eval_count":-1,"eval_count":1e300})",
     ReplyStatus::ok, "a", "", 0, 1'000'000'000},
    // Errors that are replies.
    {.provider = "openrouter",
     .body =
         R"({"error":{"code":403,"message":"Flagged","metadata":{"reasons":["violence"],"flagged_input":"x"}}})",
     .status = ReplyStatus::blocked,
     .http_status = 403},
    {.provider = "openai",
     .body = R"({"error":{"message":"The response was filtered","param":"prompt","code":"content_filter"}})",
     .status = ReplyStatus::blocked,
     .http_status = 400},
    {.provider = "deepseek",
     .body = R"({"error":{"message":"Content Exists Risk","type":"invalid_request_error"}})",
     .status = ReplyStatus::blocked,
     .http_status = 400},
    {.provider = "anthropic",
     .body =
         R"({"error":{"type":"invalid_request_error","message":"Output blocked by content filtering policy"}})",
     .status = ReplyStatus::blocked,
     .http_status = 400},
    {.provider = "openai",
     .body =
         R"({"error":{"message":"Could not finish the message because max_tokens or model output limit was reached."}})",
     .status = ReplyStatus::truncated,
     .http_status = 400},
};

struct FaultCase {
  const char* provider;
  int http_status;
  const char* body;
  FaultKind kind;
  std::optional<double> retry_after_s;
};

inline constexpr FaultCase kFaultCases[] = {
    {"openai", 401, R"({"error":{"message":"Incorrect API key provided","code":"invalid_api_key"}})",
     FaultKind::bad_key},
    {"openai", 403, R"({"error":{"message":"Project has no access to it","code":"model_not_found"}})",
     FaultKind::unknown_model},
    {"openai", 429, R"({"error":{"message":"You exceeded your current quota","code":"insufficient_quota"}})",
     FaultKind::quota_spent},
    {"openai", 429,
     R"({"error":{"message":"Rate limit reached. Please try again in 500ms.","code":"rate_limit_exceeded"}})",
     FaultKind::rate_limited, 0.5},
    {"openai", 429,
     R"({"error":{"message":"Request too large for m on tokens per min","code":"rate_limit_exceeded"}})",
     FaultKind::bad_request},
    {"groq", 429,
     R"({"error":{"message":"Rate limit reached on tokens per day (TPD). Please try again in 7m30s."}})",
     FaultKind::quota_spent, 450},
    {"groq", 429,
     R"({"error":{"message":"Rate limit reached on requests per day (RPD). Please try again in 8.5s."}})",
     FaultKind::rate_limited, 8.5},
    {"deepseek", 402, R"({"error":{"message":"Insufficient Balance"}})", FaultKind::quota_spent},
    {"mistral", 400, R"({"object":"error","message":"Invalid model: m","type":"invalid_model"})",
     FaultKind::unknown_model},
    {"openrouter", 200, R"({"error":{"code":429,"message":"Provider returned error"}})",
     FaultKind::rate_limited},
    {"openrouter", 200, R"({"error":{"code":402,"message":"No"}})", FaultKind::quota_spent},
    {"openrouter", 200,
     R"({"choices":[{"message":{"content":"Par"},"error":{"code":502,"message":"Gone"}}]})",
     FaultKind::transient},
    {"openrouter", 403, R"({"error":{"code":403,"message":"Key limit exceeded"}})", FaultKind::quota_spent},
    {"deepseek", 200,
     R"({"choices":[{"message":{"content":"Par"},"finish_reason":"insufficient_system_resource"}]})",
     FaultKind::transient},
    {"vllm", 200, R"({"choices":[{"message":{"content":"Par)", FaultKind::transient},
    {"vllm", 200, R"({"choices":[]})", FaultKind::transient},
    {"vllm", 200, R"({"choices":[{"message":{}}]})", FaultKind::transient},
    {"vllm", 502, "<html>Bad gateway</html>", FaultKind::transient},
    // The prompt, echoed, is no evidence.
    {"vllm", 400, R"({"message":"[{'msg': 'Too long', 'input': 'How many rate limit per day?'}]"})",
     FaultKind::bad_request},
    {"mistral", 422, R"({"detail":[{"loc":["body","messages"],"msg":"Too long","input":"credit balance"}]})",
     FaultKind::bad_request},
    {"anthropic", 529, R"({"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}})",
     FaultKind::rate_limited},
    {"anthropic", 400,
     R"({"error":{"type":"invalid_request_error","message":"Your credit balance is too low"}})",
     FaultKind::quota_spent},
    {"anthropic", 429,
     R"({"error":{"type":"rate_limit_error","message":"No","details":{"error_code":"enforced_spend_limit_reached"}}})",
     FaultKind::quota_spent},
    {"anthropic", 400, R"({"error":{"type":"invalid_request_error","message":"prompt is too long"}})",
     FaultKind::bad_request},
    {"anthropic", 200, R"({"content":[{"type":"text","text":"Par"}],"stop_reason":null})",
     FaultKind::transient},
    {"google", 400,
     R"({"error":{"code":400,"message":"No","status":"INVALID_ARGUMENT","details":[{"reason":"API_KEY_INVALID"}]}})",
     FaultKind::bad_key},
    {"google", 429,
     R"({"error":{"code":429,"message":"You exceeded your current quota, please check your plan and billing details.",
      "status":"RESOURCE_EXHAUSTED","details":[{"violations":[{"quotaId":"GenerateRequestsPerMinutePerProjectPerModel"}]},
      {"retryDelay":"34s"}]}})",
     FaultKind::rate_limited, 34},
    {"google", 429,
     R"([{"error":{"code":429,"message":"No","details":[{"violations":[{"quotaId":"GenerateRequestsPerDayPerProjectPerModel"}]},
      {"retryDelay":"34s"}]}}])",
     FaultKind::quota_spent, 34},
    {"google", 200, R"({"candidates":[{"content":{"parts":[{"text":"Par"}]}}]})", FaultKind::transient},
    {"google", 200, "{}", FaultKind::transient},
    {"ollama", 404, R"({"error":"model 'm' not found"})", FaultKind::unknown_model},
    {"ollama", 200, R"({"error":"an error was encountered while running the model"})", FaultKind::transient},
    {"ollama", 200, R"({"message":{"content":"Par"},"done":false})", FaultKind::transient},
};

}  // namespace demur::models
