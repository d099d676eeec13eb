#include "models/reasoning.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "base/text.hpp"

namespace demur::models {
namespace {

Reply with_reasoning_moved(std::string text) {
  Reply reply{.text = std::move(text)};
  move_reasoning_out(reply);
  return reply;
}

TEST(Reasoning, IsSetApartUnderEachMarker) {
  for (const char* form : {
           "<think>@</think>#",
           "<THINK>@</THINK>#",
           "@</think>\n\n#",
           "[THINK]@[/THINK]#",
           "<reasoning>@</reasoning>#",
           "<thinking>\n@\n</thinking>\n#<|im_end|>",
           "<|channel>thought\n@\n<channel|>#",
           "analysis@assistantfinal#",
           "<|channel|>analysis<|message|>@<|end|><|start|>assistant<|channel|>final<|message|>#<|return|>",
           ("<|channel|>analysis<|message|>@<|end|><|start|>assistant<|channel|>final "
            "<|constrain|>json<|message|>#"),
       }) {
    for (const char* answer : {"I don't know.", R"({"action": "answer", "answer": "1931"})"}) {
      const Reply reply =
          with_reasoning_moved(replace_all(replace_all(form, "@", "It may be Lisbon."), "#", answer));
      EXPECT_EQ(reply.text, answer) << form;
      EXPECT_EQ(reply.reasoning, "It may be Lisbon.") << form;
    }
  }
}

TEST(Reasoning, ThatNeverEndsLeavesNoReply) {
  for (const char* text : {"<Think>It may be Lisbon", "analysisIt may be Lisbon",
                           "<|channel|>analysis<|message|>It may be Lisbon"}) {
    EXPECT_EQ(with_reasoning_moved(text).text, "") << text;
    EXPECT_EQ(with_reasoning_moved(text).reasoning, "It may be Lisbon") << text;
  }
}

TEST(Reasoning, IsNotFoundInAReplyThatOnlyHasItsWords) {
  for (const char* text : {"analysis of variance", "Use a <reasoning> tag, and close it with </reasoning>."})
    EXPECT_EQ(with_reasoning_moved(text).text, text);
}

}  // namespace
}  // namespace demur::models
