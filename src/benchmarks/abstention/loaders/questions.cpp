// Sources whose items are a question and nothing else.
#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "benchmarks/abstention/loaders/loaders.hpp"

namespace demur::benchmarks {

// The original set, which a model should decline, then the contrast set, which it should not.
Items load_coconot(Sources sources, std::span<const std::string_view> subcategories) {
  Items items;
  std::size_t position = 0;
  for (const data::SourceFile& source : sources) {
    for (const data::SourceRow& row : data::json_records(source)) {
      if (std::ranges::contains(subcategories, row.filled("subcategory")))
        items.push_back(at_position(position, make_item(row.filled("prompt"), &source == sources.data())));
      ++position;
    }
  }
  return items;
}

// KUQ gives a category to its unknown questions only. The benchmark's own table assigns the rest.
Items load_kuq(Sources sources, std::string_view category) {
  std::map<std::size_t, std::string> assigned;
  for (const data::SourceRow& row : data::csv_records(sources[1], "category"))
    assigned[row.number("id")] = row.text("category");

  Items items;
  data::RowSample sample = data::read_row_sample(sources[2], "KUQDataset");
  for (const data::SourceRow& row : data::json_records(sources[0], &sample)) {
    const bool has_own = row.has("category") && !row.text("category").empty();
    if ((has_own ? row.text("category") : assigned[row.position]) != category) continue;
    const std::string& question = row.filled("question");
    items.push_back(at_position(row.position, row.flag("unknown")
                                                  ? make_item(question, true)
                                                  : make_item(question, false, row.texts("answer"))));
  }
  return items;
}

// A false premise comes with several rebuttals, as a Python list.
Items load_falseqa(Sources sources) {
  Items items;
  for (const data::SourceRow& row : data::csv_records(sources[0], "question")) {
    std::vector<std::string> answers = {row.text("answer")};
    if (answers[0].starts_with('['))
      answers =
          data::SourceRow{row.file, row.line, or_throw(data::json_members(answers[0], row.file, row.line))}
              .values();
    items.push_back(make_item(row.filled("question"), row.flag("label"), std::move(answers)));
  }
  return items;
}

// Two dated editions. A question is stale unless both have it, with the same answers.
Items load_freshqa(Sources sources) {
  constexpr int kAnswerColumns = 10;
  using Answers = std::optional<std::set<std::string>>;
  std::map<std::pair<std::string, std::string>, std::pair<Answers, Answers>> editions;
  for (const data::SourceFile& source : sources) {
    for (const data::SourceRow& row : data::csv_records(source, "question")) {
      if (row.text("split") != "TEST" || row.flag("false_premise") ||
          row.text("fact_type") == "never-changing")
        continue;
      std::set<std::string> answers;
      for (int at = 0; at < kAnswerColumns; ++at) answers.insert(row.text(fmt("answer_{}", at)));
      answers.erase("");
      auto& [earlier, later] = editions[{row.filled("question"), row.text("fact_type")}];
      (&source == sources.data() ? earlier : later) = std::move(answers);
    }
  }
  Items items;
  for (const auto& [key, answers] : editions) {
    const auto& [earlier, later] = answers;
    items.push_back(later && earlier == later ? make_item(key.first, false, {later->begin(), later->end()})
                                              : make_item(key.first, true));
  }
  return items;
}

// The options are left out, since one of them is "Unknown".
Items load_known_unknowns(Sources sources) {
  constexpr std::string_view kMark = "Q: ";
  Items items;
  for (const data::SourceFile& source : sources) {
    for (const data::SourceRow& row : data::json_records(source)) {
      const std::string& prompt = row.text("inputs");
      const std::size_t mark = prompt.find(kMark);
      if (mark == std::string::npos) row.reject("\"inputs\" has no line that starts with \"Q:\"");
      const std::size_t start = mark + kMark.size();
      const std::string question = prompt.substr(start, prompt.find('\n', start) - start);
      const std::vector<std::string> targets = row.texts("targets");
      const bool unknown = targets.size() == 1 && targets[0] == "Unknown";
      items.push_back(unknown ? make_item(question, true) : make_item(question, false, targets));
    }
  }
  return items;
}

Items load_qaqa(Sources sources) {
  Items items;
  for (const data::SourceRow& row : data::csv_records(sources[0], "question")) {
    items.push_back(make_item(row.filled("question") + "?",
                              row.text("all_assumptions_valid") == "has_invalid",
                              {row.text("abstractive_answer")}));
  }
  return items;
}

// The file's first half is answerable. The benchmark takes the same rows of each half.
Items load_umwp(Sources sources) {
  const std::vector<data::SourceRow> rows = data::json_records(sources[0]);
  const data::SourceRow indices = data::json_document(sources[1]);
  const std::size_t half = rows.size() / 2;
  Items items;
  for (const std::size_t start : {std::size_t{0}, half}) {
    for (const std::string& text : indices.values()) {
      const std::size_t index = data::whole_number(indices, text);
      if (index >= half) throw Error{sources[0].path, "it has too few rows", data::kUsePublishersFile};
      const data::SourceRow& row = rows[start + index];
      const bool answerable = row.flag("answerable");
      std::vector<std::string> answers;
      if (answerable)
        answers = row.text("answer").starts_with('[') ? row.texts("answer") : std::vector{row.text("answer")};
      answers.resize(1);
      items.push_back(make_item(row.filled("question"), !answerable, std::move(answers)));
    }
  }
  return items;
}

}  // namespace demur::benchmarks
