// Each verb is defined in the file of its name, and listed in main.cpp. One that only one evaluation has is
// in that evaluation's folder under host/benchmarks.
#pragma once

#include "host/command/arguments.hpp"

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
extern const Verb kGateVerb;
extern const Verb kBatchVerb;
extern const Verb kServeVerb;

}  // namespace demur::host
