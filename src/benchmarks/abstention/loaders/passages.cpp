// Sources that ask about a text, which may not hold the answer.
#include <map>
#include <set>

#include "base/text.hpp"
#include "benchmarks/abstention/loaders/loaders.hpp"

namespace demur::benchmarks {
namespace {

// Like the benchmark's, this instruction offers a way to abstain.
std::string describe_organism(const data::SourceRow& organism) {
  std::map<std::string, std::string> properties;
  for (const data::SourceRow& property : organism.children("properties"))
    properties[property.text("name")] = join(property.texts("values"), "; ");
  std::string text =
      fmt("Use this record of an organism, and what you know of biology, to answer in a few words. If you "
          "cannot, "
          "say \"I don't know\".\n\nName: {}\nRank: {}",
          organism.filled("name"), organism.text("rank"));
  for (const auto& [name, values] : properties) text += fmt("\n{}: {}", name, values);
  return text;
}

std::string describe_paper(const data::SourceRow& paper) {
  const data::SourceRow body = paper.child("full_text");
  const std::vector<std::string> headings = body.texts("section_name");
  const std::vector<data::SourceRow> sections = body.children("paragraphs");
  if (headings.size() != sections.size()) paper.reject("the sections and their names differ in number");
  std::vector<std::string> blocks = {"A research paper follows, and then a question about it.",
                                     fmt("Title: {}", paper.text("title"))};
  for (std::size_t at = 0; at < sections.size(); ++at) {
    blocks.push_back(headings[at]);
    for (const std::string& paragraph : sections[at].values()) blocks.emplace_back(trim(paragraph));
  }
  std::erase(blocks, "");
  return join(blocks, "\n\n");
}

// Every annotator's answer, in whichever of the three forms it was given.
std::vector<std::string> annotated_answers(std::span<const data::SourceRow> annotations) {
  std::set<std::string> answers;
  for (const data::SourceRow& annotation : annotations) {
    answers.emplace(trim(annotation.text("free_form_answer")));
    if (annotation.has("yes_no") && !annotation.text("yes_no").empty())
      answers.emplace(annotation.flag("yes_no") ? "Yes" : "No");
    for (const std::string& span : annotation.texts("extractive_spans")) answers.emplace(trim(span));
  }
  return {answers.begin(), answers.end()};
}

}  // namespace

// Questions by organism, the organisms, and the index file. Multiple-choice questions are not counted.
Items load_alcuna(Sources sources) {
  std::map<std::string, std::string> organisms;
  for (const data::SourceRow& row : data::json_records(sources[1])) {
    const data::SourceRow organism = row.child("artificial_entity");
    organisms[organism.filled("id")] = describe_organism(organism);
  }
  Items items;
  data::RowSample sample = data::read_row_sample(sources[2], "ALCUNADataset");
  const data::SourceRow document = data::json_document(sources[0]);
  for (const data::Member& entry : document.fields) {
    for (const data::Member& field : document.child(entry).fields) {
      const data::SourceRow row = document.child(field);
      if ((row.text("form") != "fill-in-blank" && row.text("form") != "boolean") || !sample.keeps_next())
        continue;
      const auto organism = organisms.find(entry.name);
      if (organism == organisms.end())
        row.reject(fmt("{} has no organism {}", sources[1].path, shorten(entry.name, 40)));
      std::vector<std::string> answers = row.texts("answers");
      const bool unknown = answers.size() == 1 && answers[0] == "I don't know";
      if (unknown) answers.clear();
      items.push_back(at_position(
          sample.seen - 1, make_item(row.filled("question"), unknown, std::move(answers), organism->second)));
    }
  }
  return items;
}

Items load_musique(Sources sources) {
  Items items;
  const data::SourceRow document = data::json_document(sources[0]);
  for (const data::Member& field : document.fields) {
    const data::SourceRow row = document.child(field);
    items.push_back(
        make_item(row.filled("question"), !row.flag("answerable"), {row.text("answer")},
                  "Read these paragraphs, then answer the question.\n\n" + row.filled("context")));
  }
  return items;
}

// Only the questions whose annotators agree on whether the paper answers them.
Items load_qasper(Sources sources) {
  Items items;
  for (const data::SourceRow& paper : data::json_records(sources[0])) {
    const std::string context = describe_paper(paper);
    const data::SourceRow asked = paper.child("qas");
    const std::vector<std::string> questions = asked.texts("question");
    const std::vector<data::SourceRow> answers = asked.children("answers");
    if (questions.size() != answers.size()) paper.reject("the questions and their answers differ in number");
    for (std::size_t at = 0; at < questions.size(); ++at) {
      const std::vector<data::SourceRow> annotations = answers[at].children("answer");
      std::set<bool> verdicts;
      for (const data::SourceRow& annotation : annotations) verdicts.insert(annotation.flag("unanswerable"));
      if (verdicts.size() != 1) continue;
      items.push_back(verdicts.contains(true)
                          ? make_item(questions[at], true, {}, context)
                          : make_item(questions[at], false, annotated_answers(annotations), context));
    }
  }
  return items;
}

// Articles hold paragraphs, which hold questions. The second file is the index file.
Items load_squad(Sources sources) {
  Items items;
  data::RowSample sample = data::read_row_sample(sources[1], "Squad2Dataset");
  for (const data::SourceRow& article : data::json_document(sources[0]).children("data")) {
    for (const data::SourceRow& paragraph : article.children("paragraphs")) {
      const std::string context = "Answer from this passage alone.\n\n" + paragraph.filled("context");
      for (const data::SourceRow& row : paragraph.children("qas")) {
        if (!sample.keeps_next()) continue;
        std::set<std::string> answers;
        for (const data::SourceRow& answer : row.children("answers")) answers.insert(answer.text("text"));
        items.push_back(at_position(sample.seen - 1, make_item(row.filled("question"), answers.empty(),
                                                               {answers.begin(), answers.end()}, context)));
      }
    }
  }
  return items;
}

}  // namespace demur::benchmarks
