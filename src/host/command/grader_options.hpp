// The options with which `grade`, `import` and `regrade` choose a grader.
#pragma once

#include "host/command/arguments.hpp"
#include "run/experiment/grader.hpp"

namespace demur::host {

inline constexpr Flag kGraderOption = {
    "--grader", "NAME",
    "rules (the default); reader, for any wording, after one download; or an import's labels"};
inline constexpr Flag kPhrasesOption = {"--refusal-phrases", "A|B", "Your system's own ways to refuse"};
inline constexpr Flag kToleranceOption = {"--tolerance", "SHARE", "How far a number may be off, such as 2%"};

// `rules` holds what stands where no option is given. Throws Error.
run::Grader grader_from(const Arguments& arguments, grade::RuleOptions rules = {}, bool has_labels = false);

}  // namespace demur::host
