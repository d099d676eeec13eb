// The page's question writer: what the user chose, and the experiment that it stands for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/setup/form.hpp"

namespace demur::ui {

struct App;
struct Ui;

inline constexpr const char* kPassageFileId = "passage-file";

struct Writing {
  bool open = false;
  std::string pasted;
  std::string file_name;  // empty where the passages were pasted
  std::vector<data::Item> passages;
  bool check = false;
  bool with_context = false;
  std::optional<Error> error;
};

// The writer is the model whose editor is open.
Result<run::Experiment> writing_experiment(const Form& form, const Writing& writing);

bool is_writing_run(const run::Run& run);

// Under the form's choice of questions.
void writing_form_view(Ui& ui, App& app);

// In place of a result.
void writing_result_view(Ui& ui, App& app);

}  // namespace demur::ui
