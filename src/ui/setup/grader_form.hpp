// A choice of grader as typed, for a new run or a regrade, and the Grader that it stands for.
#pragma once

#include <string>

#include "run/experiment/grader.hpp"
#include "ui/models/model_form.hpp"

namespace demur::ui {

inline constexpr const char* kByRules = "rules";
inline constexpr const char* kByReader = "reader";
inline constexpr const char* kByJudge = "judge";

struct GraderForm {
  std::string choice = kByRules;
  std::string before_judge;  // the rules or the reader, where the judge sees only what they doubt
  ModelForm judge;

  bool more_open = false;
  std::string refusal_phrases;
  std::string tolerance;
  std::string judge_prompt;
  std::string judge_verdicts;
};

// Which of the rules and the reader grades first, or nothing where the judge grades alone.
const std::string& keyless_choice(const GraderForm& form);

GraderForm without_judge(GraderForm form);

// The rules take its place.
void do_without_reader(GraderForm& form);

// Throws an Error that names the field.
run::Grader grader_of(const GraderForm& form, const Catalogs& catalogs);

GraderForm form_of(const run::Grader& grader);

}  // namespace demur::ui
