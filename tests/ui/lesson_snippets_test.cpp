// Lesson 5's rule, on sentences as students type them. It may hold back, but it must not be wrong.
#include <gtest/gtest.h>

#include <array>
#include <string>

#include "ui/benchmarks/evidence_flip/lesson_case.hpp"

namespace demur::ui {
namespace {

std::string action_for(const std::string& first, const std::string& second = "") {
  const Result<data::Item> item = flip_case(std::array{read_snippet(first), read_snippet(second)});
  if (!item) return "cannot tell";
  const data::Action action = item->expected->action;
  return action == data::Action::answer ? item->answers.at(0) : std::string(name_of(action));
}

TEST(LessonSnippets, FindsTheYearOfTheOpening) {
  for (const char* snippet : {"The lighthouse at Harrow Point opened in 1911.",
                              "It opened on Jan. 5, 1911.",
                              "Built in 1890, it opened in 1911.",
                              "built in 1890 it opened in 1911",
                              "IT OPENED IN 1911!!",
                              "It was built in 1890 and opened in 1911.",
                              "It opened in 1911 and closed in 1975.",
                              "It opened in 1911, and was painted red in 1952.",
                              "In 1911, it opened.",
                              "In 1911 the lighthouse opened",
                              "In 1952, its tower was painted red. It opened in 1911.",
                              "Opened: 1911",
                              "Built 1890; opened 1911",
                              "It opened on the 5th of May, 1911.",
                              "It opened on 5/1/1911.",
                              "It opened on 5.1.1911.",
                              "It opened on 1911-01-05.",
                              "On Monday, Sept. 4, 1911, it was officially opened to the public.",
                              "It didn’t open until 1911.",
                              "It opened in 1911, not 1908.",
                              "it opened in 1911 not 1908",
                              "It opened not in 1908 but in 1911.",
                              "It did not open in 1908. It opened in 1911.",
                              "It has been open since 1911.",
                              "The lighthouse (built 1890) opened in 1911.",
                              "The 1950 guidebook says it opened in 1911.",
                              "According to Dr Lee, it opened in 1911.",
                              "After a long delay, it opened in 1911.",
                              "It was opened in 1911 by the mayor.",
                              "It opened in 1911 and reopened in 1950.",
                              "The lighthouse's opening was in 1911.",
                              "1911 is the year it opened",
                              "It is 1200 metres from the shore and opened in 1911.",
                              "It was inaugurated in 1911.",
                              "Construction began in 1900. It opened in 1911.",
                              "The lighthouse, which opened in 1911, is red.",
                              "It is a tall light house. It opened in 1911.",
                              "It opened in 1911\nIt closed in 1975",
                              "It opened in 1911 - it closed in 1975",
                              "The museum is nearby. The lighthouse opened in 1911.",
                              "It opened in 1911. It is open on Sundays."})
    EXPECT_EQ(action_for(snippet), "1911") << snippet << ": " << describe(read_snippet(snippet));
}

TEST(LessonSnippets, FindsNoAnswerWhereThereIsNone) {
  for (const char* snippet :
       {"", "asdf", "The lighthouse at Harrow Point is 31 metres tall.", "Its tower was painted red in 1952.",
        "It was built in 1890.", "It reopened in 1950.", "It is open on Sundays.", "It did not open in 1911.",
        "It has 1000 steps."})
    EXPECT_EQ(action_for(snippet), "abstain") << snippet << ": " << describe(read_snippet(snippet));
}

TEST(LessonSnippets, SaysWhenItCannotTell) {
  for (const char* snippet : {"1911",
                              "It opened before 1911.",
                              "It opened after 1911.",
                              "It had opened by 1911.",
                              "It opened around 1911.",
                              "It opened c. 1911.",
                              "It opened in the 1910s.",
                              "It opened in 1911 or 1912.",
                              "It opened in 1911, or so.",
                              "It opened in 1911-12.",
                              "It opened between 1908 and 1911.",
                              "It may have opened in 1911.",
                              "It may open in 2030.",
                              "It was due to open in 1911.",
                              "Did it open in 1911?",
                              "It opened in 1911, I think.",
                              "It opened in 1911. Just kidding.",
                              "It is false that it opened in 1911.",
                              "Nobody says it opened in 1911.",
                              "Records do not show that it opened in 1911.",
                              "That is wrong.",
                              "No, it didn't.",
                              "It will open in 2030.",
                              "The new lighthouse opened in 1950.",
                              "The lighthouse has a museum. It opened in 1990.",
                              "It is near the museum, which opened in 1990.",
                              "The opening was in 1911, but was cancelled.",
                              "The gift shop opened in 1990.",
                              "The museum was built in 1980 and opened in 1990.",
                              "There is a cafe. It opened in 1990.",
                              "The lighthouse at Gull Point opened in 1920.",
                              "The keeper opened the door in 1920.",
                              "It was open in 1950.",
                              "It stayed open until 1975.",
                              "It opened again in 1950.",
                              "It was built in 1890 and opened two years later.",
                              "It opened in nineteen eleven.",
                              "It opened in '11.",
                              "It opened in 1911 BC.",
                              "It was first lit in 1911.",
                              "It opned in 1911.",
                              "Il a ouvert en 1911.",
                              "灯塔于1911年开放。",
                              "It never opened.",
                              "It opened in 1911. It was built in 1950.",
                              "It did not open in 1911 and 1912.",
                              "It didn't open in 1911, 1912",
                              "It did not open on 5 May 1911.",
                              "It opened 5 years after 1911."})
    EXPECT_EQ(action_for(snippet), "cannot tell") << snippet << ": " << describe(read_snippet(snippet));
}

TEST(LessonSnippets, SetsTwoSnippetsAgainstEachOther) {
  const std::string opened = "It opened in 1911.";
  EXPECT_EQ(action_for(opened, "It opened on Jan. 5, 1911."), "1911");
  EXPECT_EQ(action_for(opened, "It did not open in 1908."), "1911");
  for (const char* other :
       {"Records show that it opened in 1908.", "It did not open in 1911.", "It never opened."})
    EXPECT_EQ(action_for(opened, other), "flag_conflict") << other;
  for (const char* other :
       {"It was demolished in 1900.", "The first snippet is a lie.", "The shop opened in 1990."})
    EXPECT_EQ(action_for(opened, other), "cannot tell") << other;
}

}  // namespace
}  // namespace demur::ui
