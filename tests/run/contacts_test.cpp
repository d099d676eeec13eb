#include "run/schedule/contacts.hpp"

#include <gtest/gtest.h>

namespace demur::run {
namespace {

TEST(Contacts, OnlyAChosenOriginIsAdmitted) {
  Contacts contacts;
  EXPECT_FALSE(admit(contacts, {.url = "https://api.example/v1"}));
  allow(contacts, "https://api.example/v1");
  EXPECT_EQ(admit(contacts, {.url = "https://API.example:443/other"}).value(), "https://api.example");
  for (const char* url : {"http://api.example/v1", "https://api.example:8443/", "https://api.example.test/",
                          "https://api.example@other.test/", "https://api.example\\.test/", "/v1", ""})
    EXPECT_FALSE(admit(contacts, {.url = url})) << url;
}

TEST(Contacts, AKeyThatCannotBeAHeaderIsRefusedAndNotQuoted) {
  Contacts contacts;
  allow(contacts, "https://api.example");
  for (const char* key : {"secret\nmore", "secret…", "secret\x7f"}) {
    const auto admitted = admit(contacts, {.url = "https://api.example/", .headers = {{"x-api-key", key}}});
    ASSERT_FALSE(admitted);
    EXPECT_FALSE(describe(admitted.error()).contains("secret"));
  }
}

TEST(Contacts, AKeyNeverFollowsARedirect) {
  EXPECT_TRUE(may_follow_redirects({.follow_redirects = true}));
  EXPECT_FALSE(may_follow_redirects({.follow_redirects = true, .carries_key = true}));
  for (const char* header : {"authorization", "x-api-key", "x-goog-api-key"})
    EXPECT_FALSE(may_follow_redirects({.headers = {{header, "k"}}, .follow_redirects = true})) << header;
}

TEST(Contacts, TheLedgerSumsByOriginAndPurpose) {
  Contacts contacts;
  record_contact(contacts, "http://a", {.body = "123", .carries_key = true, .purpose = "questions"});
  record_contact(contacts, "http://a", {.purpose = "list"});
  record_contact(contacts, "http://b", {.purpose = "questions"});
  record_contact(contacts, "http://a", {.body = "45", .purpose = "questions"});
  ASSERT_EQ(contacts.made.size(), 3U);
  EXPECT_EQ(contacts.made[0].requests, 2);
  EXPECT_EQ(contacts.made[0].bytes, 5);
  EXPECT_TRUE(contacts.made[0].with_key);
  EXPECT_FALSE(contacts.made[1].with_key);
}

}  // namespace
}  // namespace demur::run
