// Each verb is defined in the file of its name, and listed in main.cpp. One that only one evaluation has is
// in that evaluation's folder under host/benchmarks.
#pragma once

#include "host/command/arguments.hpp"
#include "report/finding.hpp"
#include "report/named_run.hpp"
#include "report/report.hpp"

namespace demur::host {

extern const Verb kRunVerb;
extern const Verb kReportVerb;
extern const Verb kCompareVerb;
extern const Verb kRegradeVerb;
extern const Verb kAuditVerb;
extern const Verb kPlanVerb;
extern const Verb kStudyVerb;
extern const Verb kRiVerb;
extern const Verb kGradeVerb;
extern const Verb kItemsVerb;
extern const Verb kImportVerb;
extern const Verb kSecondPassVerb;
extern const Verb kQuestionsVerb;
extern const Verb kModelsVerb;
extern const Verb kLocalVerb;
extern const Verb kCheckVerb;
extern const Verb kLeaderboardVerb;
extern const Verb kLinkVerb;
extern const Verb kExportVerb;
extern const Verb kThresholdVerb;
extern const Verb kGateVerb;
extern const Verb kBatchVerb;
extern const Verb kServeVerb;

// What two of those verbs add to an export, where its options ask for it. They throw Error.
inline constexpr Flag kMaxWrongOption = {"--max-wrong", "SHARE",
                                         "Aim: at most this share of answers is wrong, such as 5%"};
inline constexpr Flag kWrongCostOption = {"--wrong-cost", "N",
                                          "Aim: the least cost, where a wrong answer costs N refusals"};
std::vector<report::Finding> threshold_findings(const report::NamedRun& named, const report::Report& report,
                                                const Arguments& arguments);
Task<report::Finding> leaderboard_finding(const report::NamedRun& named, const report::Report& report,
                                          const Arguments& arguments);

}  // namespace demur::host
