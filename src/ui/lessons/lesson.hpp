// A lesson, as a benchmark's view lists it, and how far the reader has come.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>

namespace demur::ui {

struct App;
struct Ui;

// A question that closes a lesson.
struct Checkpoint {
  const char* question;
  std::array<const char*, 3> choices;
  std::size_t right = 0;
  const char* because;
  const char* hint;
};

struct Lesson {
  const char* name;  // in its address
  const char* title;
  const char* teaser;
  const char* lead;
  std::function<void(Ui& ui, App& app)> draw;
  Checkpoint checkpoint;
  std::function<bool()> holds_back_checkpoint;  // may be empty
};

struct Coursework {
  // What the reader has answered and typed, by name. The tab keeps it over a reload. It is never in the
  // address, from where it would travel with every link that is copied.
  std::map<std::string, std::string, std::less<>> notes;
  bool embedding_open = false;
};

}  // namespace demur::ui
