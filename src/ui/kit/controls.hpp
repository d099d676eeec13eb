// Controls. Each takes an id that is unique on the page, and returns true on the pass in which it is used.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "ui/kit/ui.hpp"

namespace demur::ui {

struct ButtonOptions {
  bool primary = false;
  bool large = false;
  bool disabled = false;
};

float button_width(const Ui& ui, const std::string& label, ButtonOptions options = {});
bool button(Ui& ui, const std::string& id, const std::string& label, ButtonOptions options = {});

// Looks like a button, and is a real link: to a fragment of this page, such as "#lessons". With `apart`, it
// opens in a tab of its own.
void link_button(Ui& ui, const std::string& id, const std::string& label, const std::string& fragment,
                 ButtonOptions options = {}, bool apart = false);

// The same as plain words.
void text_link(Ui& ui, const std::string& id, const std::string& label, const std::string& address,
               bool apart = false);

// A button as wide as the column, whose terms are part of its face and its name.
bool button_with_terms(Ui& ui, const std::string& id, const std::string& label, const std::string& terms,
                       bool disabled);

// Opens the system's file picker. The file reaches the host as a `file` event with this id.
void file_button(Ui& ui, const std::string& id, const std::string& label, const std::string& accept,
                 ButtonOptions options = {});

// The same for a whole folder, which stays with the browser. The host gets a `folder` event.
void folder_button(Ui& ui, const std::string& id, const std::string& label);

// Likewise for a GGUF file, or all the parts of one.
void gguf_button(Ui& ui, const std::string& id, const std::string& label);

// Makes something that the caller drew into a control. `node` has its kind, id, label and rect.
bool hotspot(Ui& ui, Node node);

// One of a few, side by side.
bool segmented(Ui& ui, const std::string& id, const std::string& label, const std::vector<Option>& options,
               std::string& chosen);

// One of several views, as underlined words that wrap.
bool tabs(Ui& ui, const std::string& id, const std::string& label, const std::vector<Option>& options,
          std::string& chosen);

// One of many, in the system's menu.
bool select(Ui& ui, const std::string& id, const std::string& label, const std::vector<Option>& options,
            std::string& chosen);

// The same for models, whose names are cut to its width so that they still differ.
bool name_select(Ui& ui, const std::string& id, const std::string& label, std::vector<Option> options,
                 std::string& chosen);

// Any of a few, one under another.
void checklist(Ui& ui, const std::string& id, const std::string& label, const std::vector<Option>& options,
               std::set<std::string>& chosen);

void checkbox(Ui& ui, const std::string& id, const std::string& label, bool& on);

// A line that opens and closes what follows it. Unlike the others, it returns whether it is open.
bool disclosure(Ui& ui, const std::string& id, const std::string& label, bool& open);

// `shown` is the value in words, such as "40%".
bool slider(Ui& ui, const std::string& id, const std::string& label, double& value, SliderRange range,
            const std::string& shown);

enum class FieldKind { line, secret, lines, two_lines };

bool field(Ui& ui, const std::string& id, const std::string& label, std::string& value,
           const std::string& placeholder = {}, FieldKind kind = FieldKind::line);

// A line of free text, with suggestions that the browser narrows down as the user types.
bool suggesting_field(Ui& ui, const std::string& id, const std::string& label, std::string& value,
                      const std::string& placeholder, std::vector<Option> suggestions);

void progress_bar(Ui& ui, const std::string& label, double share);

}  // namespace demur::ui
