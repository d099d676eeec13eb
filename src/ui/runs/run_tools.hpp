// What the user has typed to change a run that has begun, and the changes that it stands for.
#pragma once

#include <string>
#include <vector>

#include "run/operations/operations.hpp"
#include "run/run.hpp"
#include "ui/setup/grader_form.hpp"

namespace demur::ui {

inline constexpr const char* kExtendTool = "extend";
inline constexpr const char* kRegradeTool = "regrade";
inline constexpr const char* kBudgetTool = "budget";
inline constexpr const char* kModelsTool = "models";

struct RunTools {
  bool open = false;
  std::string tool = kExtendTool;

  std::string limit;
  std::string file_name;  // a run holds only its sample, so the user's own file must be picked again
  std::vector<data::Item> file_items;

  GraderForm grader;

  std::string usd, tokens, requests;  // empty for no limit
  std::size_t corrected = 0;          // which of the run's models `model` would replace
  ModelForm model;
};

// Open at `tool`, with the run's own values filled in.
RunTools tools_for(const run::Run& run, std::string tool);

// Those at a server that have not replied, so that nothing is lost by changing them.
std::vector<std::size_t> correctable_models(const run::Run& run);

// What its judge would use on these replies, in a sentence. Nothing where it has no judge.
std::string cost_of_grading(const run::Run& run, const run::Grader& grader,
                            std::span<const run::Call> replies);

// Errors name the field.
Result<std::size_t> typed_limit(const run::Run& run, const RunTools& tools);
Result<run::Budget> typed_budget(const RunTools& tools);

}  // namespace demur::ui
