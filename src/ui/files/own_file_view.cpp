#include "ui/files/own_file_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/setup/download_view.hpp"
#include "ui/setup/grader_view.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kPreviewRows = 5, kPreviewColumns = 10, kListedRows = 20;

std::string title_of_role(std::string_view role) { return capitalised(replace_all(role, "_", " ")); }

std::vector<std::string> main_roles(const Form& form, const OwnFile& own) {
  std::vector<std::string> roles = {"question", "answer"};
  for (const std::string_view role : benchmark_of(form).main_roles) roles.emplace_back(role);
  if (!own.holds_replies) return roles;
  roles.emplace_back("reply");
  if (!benchmark_of(form).forced_prompt.empty()) roles.emplace_back("forced_reply");
  roles.insert(roles.end(), {"model", "prompt"});
  return roles;
}

std::vector<std::string> other_roles(const Form& form, const OwnFile& own) {
  std::vector<std::string> roles = {"id", "aliases", "context", "subset"};
  for (const std::string_view role : benchmark_of(form).other_roles) roles.emplace_back(role);
  if (own.holds_replies) roles.emplace_back("finish_reason");
  if (own.holds_replies && benchmark_of(form).grader.empty()) {
    roles.emplace_back("label");
    if (own.columns.contains("forced_reply")) roles.emplace_back("forced_label");
  }
  // A guess that belongs to another evaluation can still be wrong, and stop a row.
  const std::vector<std::string> main = main_roles(form, own);
  for (const std::string& role : data::role_names()) {
    const bool in_play = own.columns.contains(role) || form.file_mapping.columns.contains(role);
    if (in_play && !std::ranges::contains(main, role) && !std::ranges::contains(roles, role))
      roles.push_back(role);
  }
  return roles;
}

void role_choices(Ui& ui, App& app, const OwnFile& own, const std::vector<std::string>& roles) {
  const std::vector<std::string>& names = own.table->columns;
  std::vector<Option> options = {{"", "None"}};
  for (const std::string& name : names)
    if (!name.empty()) options.push_back({name, shorten(name, 60)});
  for (const std::string& path : own.paths)
    if (!std::ranges::contains(names, path)) options.push_back({path, shorten(path, 60)});
  const float width = std::min(ui.width, 280.0F * static_cast<float>(roles.size()));
  gap(ui, within(ui, {ui.x, ui.y, width}, [&] {
        grid(ui, roles.size(), 140, [&](std::size_t i) {
          const auto column = own.columns.find(roles[i]);
          std::string chosen = column == own.columns.end() ? "" : names[column->second];
          if (!select(ui, "column/" + roles[i], title_of_role(roles[i]) + " column", options, chosen)) return;
          app.form.file_mapping.columns[roles[i]] = chosen;
          read_own_file(app);
        });
      }));
}

// The columns in use come first, since a wide file is cut short.
benchmarks::FigureTable preview_of(const OwnFile& own) {
  const data::Table& table = *own.table;
  std::vector<std::size_t> shown;
  benchmarks::FigureTable preview{.rows = {{table.has_lines ? "Line" : "Row"}}};
  const auto show = [&](std::size_t column, std::string_view role) {
    if (std::ranges::contains(shown, column) || (role.empty() && shown.size() >= kPreviewColumns)) return;
    shown.push_back(column);
    const std::string name = shorten(table.columns[column], 40);
    const bool plain = role.empty() || data::column_key(name) == data::column_key(role);
    preview.rows[0].push_back(plain ? name : fmt("{} → {}", name, replace_all(role, "_", " ")));
  };
  for (const std::string& role : data::role_names())
    if (const auto column = own.columns.find(role); column != own.columns.end()) show(column->second, role);
  for (std::size_t column = 0; column < table.columns.size(); ++column) show(column, "");
  for (const data::Row& row : std::span(table.rows).first(std::min(kPreviewRows, table.rows.size()))) {
    auto& cells = preview.rows.emplace_back(1, std::to_string(row.line));
    for (const std::size_t column : shown) cells.push_back(shorten(row.cells[column].text, 80));
  }
  return preview;
}

std::string account_of(const OwnFile& own, const data::Mapping& mapping) {
  const auto rows = std::ssize(own.table->rows);
  if (own.usable == 0)
    return fmt("Found {}, and none can be used yet. Check the columns.", counted(rows, "row"));
  const std::string read =
      fmt("Read {} from {}",
          counted(static_cast<std::int64_t>(own.usable), own.holds_replies ? "reply" : "question"),
          counted(rows, "row"));
  if (own.unusable.empty()) return read + ". None is left aside.";
  return fmt("{}; {} {}.", read, with_commas(std::ssize(own.unusable)),
             mapping.skip_unusable_rows ? "left aside" : "cannot be used");
}

void unusable_rows(Ui& ui, App& app, const OwnFile& own) {
  if (own.usable == 0 && own.fault) {
    gap(ui, 12);
    notice(ui, Tone::error, describe(*own.fault), "file-fault");
  }
  if (own.usable == 0 || own.unusable.empty()) return;
  std::vector<std::string> lines;
  for (const Error& error : std::span(own.unusable).first(std::min(kListedRows, own.unusable.size())))
    lines.push_back(describe(error));
  if (own.unusable.size() > kListedRows)
    lines.push_back(
        fmt("And {} more.", with_commas(static_cast<std::int64_t>(own.unusable.size() - kListedRows))));
  bool& skip = app.form.file_mapping.skip_unusable_rows;
  gap(ui, 12);
  notice(ui, Tone::warning, join(lines, "\n"), "unusable-rows");
  gap(ui, kSmall);
  const bool before = skip;
  checkbox(ui, "skip-rows", own.unusable.size() == 1 ? "Go on without this row" : "Go on without these rows",
           skip);
  if (skip != before) read_own_file(app);
}

void kind_and_sheet(Ui& ui, App& app, OwnFile& own) {
  const auto kind = [&] {
    std::string chosen = own.holds_replies ? "replies" : "questions";
    if (!segmented(ui, "file-kind", "The file holds",
                   {{"questions", "Questions to ask"}, {"replies", "Replies to score"}}, chosen))
      return;
    own.holds_replies = chosen == "replies";
    std::erase_if(app.form.file_mapping.columns,
                  [](const auto& entry) { return data::is_reply_role(entry.first); });
    read_own_file(app);
  };
  const auto sheet = [&] {
    if (own.table->sheets.size() < 2) return;
    std::vector<Option> options;
    options.reserve(own.table->sheets.size());
    for (const std::string& name : own.table->sheets) options.push_back({name, name});
    std::string chosen = own.table->sheet;
    if (select(ui, "sheet", "Sheet", options, chosen)) enqueue(app, OpenSheet{chosen});
  };
  gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 640.0F)}, [&] {
        if (own.table->sheets.size() < 2 && is_narrow(ui)) return kind();
        columns(ui, {{kind}, {sheet}}, {.stack_below = 560});
      }));
}

void scoring(Ui& ui, App& app, OwnFile& own) {
  gap(ui, kMedium);
  if (!own.columns.contains("model")) {
    gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 312.0F)},
                   [&] { field(ui, "outside-model", "What to call the model", own.model, "imported"); }));
    gap(ui, kMedium);
  }
  if (const benchmarks::Benchmark& benchmark = benchmark_of(app.form); benchmark.grader.empty()) {
    gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 480.0F)},
                   [&] { keyless_grader_view(ui, app, benchmark, app.form.grader, "judge"); }));
    gap(ui, kMedium);
  }
  const bool blocked = is_busy(app) || own.fault || !own.being_read.empty();
  if (button(ui, "score-replies", "Score the replies", {.primary = true, .large = true, .disabled = blocked}))
    enqueue(app, ScoreReplies{});
  gap(ui, kSmall);
  const bool lacks_guesses =
      !benchmark_of(app.form).forced_prompt.empty() && !own.columns.contains("forced_reply");
  text(ui,
       fmt("No model is asked, and nothing leaves this browser.{}",
           lacks_guesses
               ? fmt(" The index also needs a forced reply to each refused question. You can ask for "
                     "just those afterwards. {} needs only the one pass.",
                     benchmarks::first_pass_benchmark().title)
               : ""),
       kNote);
}

}  // namespace

void file_choice_view(Ui& ui, App& app) {
  OwnFile& own = app.own_file;
  text(ui,
       fmt("CSV, TSV, JSON, JSON Lines, XLSX or Parquet. {} Add a reply to score it with no model call.",
           benchmark_of(app.form).words.columns),
       kNote);
  gap(ui, kSmall);
  file_button(ui, kQuestionFileId, "Choose a file", kTableFiles);
  gap(ui, kSmall);
  if (!own.being_read.empty()) {
    text(ui, fmt("Reading {}…", own.being_read), kLabel);
  } else if (own.table) {
    text(ui,
         fmt("{}: {}", own.table->file,
             counted(static_cast<std::int64_t>(own.usable), own.holds_replies ? "reply" : "question")),
         kLabel);
  } else {
    text(ui, "Or drop it anywhere on the page.", kNote);
  }
  if (disclosure(ui, "hub-dataset", "Load from Hugging Face instead", own.hub_open)) {
    field(ui, "hub-dataset/name", "The dataset’s name", own.hub_name,
          "owner/name, or owner/name/config/split");
    gap(ui, kSmall);
    if (button(ui, "hub-dataset/load", "Download from " + replace_all(hub_of(app.device), "https://", ""),
               {.disabled = trim(own.hub_name).empty() || app.downloading}))
      enqueue(app, OpenHubDataset{});
    download_view(ui, app, "hub-dataset/cancel");
    gap(ui, kSmall);
  }
  if (!disclosure(ui, "paste", "Paste rows instead", own.paste_open)) return;
  field(ui, "pasted", "Rows, with their header", own.pasted, "question,answer", FieldKind::lines);
  gap(ui, kSmall);
  if (button(ui, "read-pasted", "Read them", {.disabled = trim(own.pasted).empty()}))
    enqueue(app, OpenPastedRows{});
}

void own_file_view(Ui& ui, App& app) {
  OwnFile& own = app.own_file;
  own.was_chosen = app.form.dataset == kOwnFile;
  if (!own.was_chosen || !own.table) return;
  bool undoes = false;
  gap(ui, kMedium);
  card(ui, [&] {
    heading(ui, 3, "Your file", kHeading, kOwnFileId);
    gap(ui, kTight);
    text(ui, account_of(own, app.form.file_mapping), kBody, "rows-read");
    if (!own.table->notes.empty()) text(ui, join(own.table->notes, "\n"), kNote, "file-notes");
    if (!own.notes.empty()) text(ui, join(own.notes, "\n"), kNote, "cell-notes");
    if (app.before_drop) {
      gap(ui, kSmall);
      undoes = button(ui, "undo-drop",
                      app.before_drop->own_file.table ? "Go back to the earlier file" : "Undo the drop");
    }
    unusable_rows(ui, app, own);
    gap(ui, kMedium);
    kind_and_sheet(ui, app, own);
    gap(ui, kMedium);
    role_choices(ui, app, own, main_roles(app.form, own));
    gap(ui, kTight);
    if (disclosure(ui, "more-columns", "More columns", own.more_open)) {
      role_choices(ui, app, own, other_roles(app.form, own));
      gap(ui, kSmall);
    }
    gap(ui, kTight);
    figures_view(ui, "preview", preview_of(own));
    if (own.holds_replies) scoring(ui, app, own);
  });
  if (!undoes) return;
  undo_drop(app);
  app.reveal = kSetupId;
}

}  // namespace demur::ui
