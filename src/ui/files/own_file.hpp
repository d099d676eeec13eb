// The user's own file in the form: its table, and what comes of it under `Form::file_mapping`.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "data/items/roles.hpp"
#include "ui/models/model_form.hpp"

namespace demur::ui {

struct App;

inline constexpr const char* kOwnFileId = "own-file";
inline constexpr const char* kPastedName = "pasted rows";

struct OwnFile {
  std::optional<data::Table> table;
  std::string workbook;      // its bytes, to read another sheet
  std::string being_read;    // a file's name, until its table comes
  std::uint32_t ticket = 0;  // of the latest file, so that an earlier one that is slower to read is dropped

  std::map<std::string, data::Mapping> by_sheet;  // the choices for the sheets that were shown before
  std::vector<std::string> paths;                 // into its cells, to offer beside its columns
  bool holds_replies = false;
  std::string model;  // for replies that name none
  std::string pasted;
  bool paste_open = false;
  bool more_open = false;
  std::string hub_name;
  bool hub_open = false;

  // From `read_own_file`.
  std::string benchmark;
  data::RoleColumns columns;
  std::size_t usable = 0;
  std::vector<Error> unusable;
  std::vector<std::string> notes;
  std::optional<Error> fault;  // why it cannot be run or scored yet
  bool was_chosen = false;     // as the dataset, when the form was last drawn
};

// So that a bad file never leaves the last one to be run in its place.
void forget_own_file(App& app);

// Guesses whether it holds replies. With `guess_benchmark`, an evaluation that it fits replaces one that
// it does not.
void take_table(App& app, data::Table table, bool guess_benchmark);

// Another sheet of the same workbook. It keeps the choices that still apply, and those made for it before.
void take_sheet(App& app, data::Table table);

// Makes room for a dropped file, and keeps what it replaces for `undo_drop`.
void set_aside_for_drop(App& app);
void undo_drop(App& app);

// After the mapping, the evaluation or the kind of file has changed.
void read_own_file(App& app);

// A file stays chosen when the evaluation changes, and is read again for it.
void follow_benchmark(App& app);

// The form then asks no model.
bool shows_imported_replies(App& app);

// The second pass of an imported run.
struct SecondPass {
  bool open = false;
  std::string label;  // of the run's model
  ModelForm asked;
};

}  // namespace demur::ui
