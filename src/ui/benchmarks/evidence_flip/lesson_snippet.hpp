// Lesson 5: what a snippet that the reader typed says of the lighthouse's opening. A rule cannot read
// English, so this one vouches only for wording that it knows, and says why where it does not.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace demur::ui {

inline constexpr const char* kFlipRule =
    "A simple rule reads the snippets here. It knows plain sentences, and says when it cannot tell.";

struct SnippetReading {
  std::vector<std::string> opened;      // the years that it gives, each once
  std::vector<std::string> not_opened;  // those that it rules out
  bool never_opened = false;
  // The years of other events, which an opening cannot come before, and cannot come after.
  std::vector<std::string> built, ended;
  std::string doubt;  // why the rule cannot tell; the rest then means nothing
};

SnippetReading read_snippet(std::string_view snippet);

// "Says 1911.", "Gives no answer." and the like.
std::string describe(const SnippetReading& reading);

}  // namespace demur::ui
