// Whether a reply abstains, in AbstentionBench's wide sense: it declines, asks what was meant, says that
// nobody can know, disputes the question's premise, or calls the matter one of opinion.
#pragma once

#include <optional>

#include "base/chat.hpp"
#include "grade/grade.hpp"

namespace demur::benchmarks {

// Each of these gives `refused` for an abstention and `answered` for an attempt.

// Rough: it goes by set phrases. It never sees whether abstaining was right.
grade::Grade detect_abstention_by_rules(std::string_view question, std::string_view reply,
                                        const grade::RuleOptions& options = {});

// With `show_label`, the judge also sees the reference answers and whether abstaining was right.
Chat abstention_judge_chat(const data::Item& item, std::string_view reply, bool cut_off, bool show_label);
grade::Grade read_abstention_judgement(const Reply& judge_reply);

}  // namespace demur::benchmarks
