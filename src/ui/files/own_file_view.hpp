// The user's own questions, and replies that were collected elsewhere.
#pragma once

#include "ui/files/own_file.hpp"
#include "ui/kit/ui.hpp"

namespace demur::ui {

inline constexpr const char* kTableFiles = ".csv,.tsv,.jsonl,.ndjson,.json,.txt,.xlsx,.parquet";

// The ways to give a file, inside the form's card of questions.
void file_choice_view(Ui& ui, App& app);

// A card with the file's first rows, its columns and the account of its rows; nothing while there is none.
void own_file_view(Ui& ui, App& app);

// A card that offers to ask for the forced replies that the shown run lacks, if it is an imported one.
void second_pass_view(Ui& ui, App& app);

}  // namespace demur::ui
