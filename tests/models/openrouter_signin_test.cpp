#include "models/openrouter_signin.hpp"

#include <gtest/gtest.h>

namespace demur::models {
namespace {

// RFC 7636, appendix B.
TEST(OpenRouterSignIn, GivesTheVerifierAndChallengeOfTheStandard) {
  const unsigned char octets[] = {116, 24,  223, 180, 151, 153, 224, 37,  79,  250, 96,
                                  125, 216, 173, 187, 186, 22,  212, 37,  77,  105, 214,
                                  191, 240, 91,  88,  5,   88,  83,  132, 141, 121};
  const std::string verifier = pkce_verifier(std::string(std::begin(octets), std::end(octets)));
  EXPECT_EQ(verifier, "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk");
  EXPECT_EQ(sign_in_url("https://a.example/x&y/", verifier),
            "https://openrouter.ai/auth?callback_url=https%3A%2F%2Fa.example%2Fx%26y%2F"
            "&code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM&code_challenge_method=S256&key_"
            "label=Demur");
}

TEST(OpenRouterSignIn, TakesAKeyOnlyFromASuccessAndQuotesNoBody) {
  EXPECT_EQ(read_key_response({200, R"({"key":"sk-or-1"})"}).value(), "sk-or-1");
  for (const HttpResponse& bad : {HttpResponse{403, R"({"key":"sk-or-1"})"}, {200, "sk-or-1"}, {}}) {
    const auto key = read_key_response(bad);
    ASSERT_FALSE(key);
    EXPECT_FALSE(describe(key.error()).contains("sk-or-1"));
  }
}

}  // namespace
}  // namespace demur::models
