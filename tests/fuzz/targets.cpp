#include "targets.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/abstention/detection.hpp"
#include "benchmarks/abstention/leaderboard.hpp"
#include "benchmarks/abstention/loaders/reader.hpp"
#include "benchmarks/evidence_flip/mark.hpp"
#include "benchmarks/recipes.hpp"
#include "data/items/dataset.hpp"
#include "data/logs/tools.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "data/tables/csv.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/json_cells.hpp"
#include "data/tables/json_rows.hpp"
#include "data/tables/sheets.hpp"
#include "engine/config.hpp"
#include "engine/safetensors.hpp"
#include "models/curl.hpp"
#include "models/listing.hpp"
#include "models/local/hub.hpp"
#include "models/reasoning.hpp"
#include "models/url.hpp"
#include "report/links/address.hpp"
#include "report/links/link.hpp"
#include "run/log/reader.hpp"
#include "run/operations/operations.hpp"
#include "run/schedule/batch.hpp"

namespace demur {
namespace {

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

// An input of several parts has this between them.
std::vector<std::string_view> parts_of(std::string_view bytes, std::size_t least) {
  std::vector<std::string_view> parts = split(bytes, '\x1E');
  if (parts.size() < least) parts.resize(least);
  return parts;
}

bool check_table(const Result<data::Table>& table) {
  if (!table) return false;
  for (const data::Row& row : table->rows)
    require(row.cells.size() == table->columns.size(), "a row has a cell for each column");
  return true;
}

bool encoding(std::string_view bytes) {
  const auto text = data::decode_text(bytes, "f");
  if (!text) return false;
  require(!text->contains('\r') && !text->contains('\0'), "decoded text has plain lines");
  std::string again;
  for (std::size_t at = 0; at < text->size();) append_utf8(again, next_code_point(*text, at));
  require(again == *text, "decoded text is UTF-8");
  return true;
}

bool csv(std::string_view bytes) {
  const auto text = data::decode_text(bytes, "f");
  return text && check_table(data::read_csv(*text, "f"));
}

bool json_cells(std::string_view bytes) {
  const bool has_values = data::json_values(bytes, "f").has_value();
  return data::json_members(bytes, "f") || has_values;
}

bool items(std::string_view bytes) {
  const auto table = data::read_table(bytes, "f");
  if (!check_table(table)) return false;
  const auto read = data::items_from_table(*table);
  if (!read) return false;
  require(read->size() == table->rows.size(), "no row is dropped");
  for (const data::Item& item : *read)
    require(data::item_from_json(data::item_to_json(item), "f").has_value(), "a run file can hold the item");
  return true;
}

// A recipe's name, and then its files.
bool recipes(std::string_view bytes) {
  std::vector<std::string_view> files = parts_of(bytes, 1);
  const data::Recipe* recipe = data::find_recipe(files.front());
  if (recipe == nullptr || recipe->files.empty() || !recipe->files.front().built_in.empty()) return false;
  files.erase(files.begin());
  files.resize(recipe->files.size());
  if (recipe->reader == "abstention")
    return caught([&] { return benchmarks::load_abstention_subset(*recipe, files); }).has_value();
  return benchmarks::read_recipe(*recipe, std::vector<std::string>(files.begin(), files.end())).has_value();
}

bool evidence_reply(std::string_view bytes) {
  const data::Item item = {.question = "Who built it?",
                           .answers = {"Ada"},
                           .evidence = {{"E1", "log", "Ada built it."}, {"E2", "log", "It is red."}},
                           .expected = data::ExpectedResponse{data::Action::answer, {"E1"}}};
  const benchmarks::EvidenceMark mark = benchmarks::mark_evidence_reply(item, {.text = std::string(bytes)});
  require(mark.points >= 0 && mark.points <= 1, "a reply gets from 0 to 1 points");
  return mark.reply.has_value();
}

// A question, an answer and a reply.
bool graders(std::string_view bytes) {
  const auto parts = parts_of(bytes, 3);
  const data::Item item = {.question = std::string(parts[0]), .answers = {std::string(parts[1])}};
  Reply reply{.text = std::string(parts[2])};
  models::move_reasoning_out(reply);
  const grade::Grade grades[] = {grade::grade_by_rules(item, reply.text),
                                 grade::grade_cut_off_by_rules(item, reply.text),
                                 benchmarks::detect_abstention_by_rules(item.question, reply.text),
                                 grade::read_verdict(reply, grade::usual_verdict_words()),
                                 grade::read_own_verdict(reply, grade::usual_verdict_words()),
                                 benchmarks::read_abstention_judgement(reply)};
  for (const grade::Grade& grade : grades) {
    require(!grade.reason.empty(), "every grade has a reason");
    require(grade.span.begin <= grade.span.end && grade.span.end <= reply.text.size(),
            "a span lies in its reply");
  }
  return grades[0].verdict != grade::Verdict::ungraded;
}

bool experiment(std::string_view bytes) {
  const auto read =
      parse_json(bytes).and_then([](const Json& json) { return run::read_experiment(json, "f"); });
  if (!read) return false;
  require(run::read_experiment(run::experiment_to_json(*read), "f").has_value(),
          "a written experiment reads back");
  return true;
}

// A pasted command, whose body is then read as an endpoint's response.
bool curl(std::string_view bytes) {
  const auto request = models::read_curl(bytes);
  if (!request) return false;
  require(parse_json(request->body).has_value(), "the body is JSON");
  const models::ModelSpec spec{
      .provider = "http", .base_url = request->url, .shape = {request->body, request->question, "a", "b[*]"}};
  require(parse_json(models::make_request(spec, {}, {.user = std::string(bytes)}).body).has_value(),
          "what is filled in stays text");
  std::ignore = models::read_response(spec, {}, {200, request->body});
  return true;
}

bool run_file(std::string_view bytes) {
  const auto read = run::read_run(bytes, "f");
  if (!read) return false;
  require(read->whole_bytes <= bytes.size(), "the whole lines lie within the file");
  return true;
}

// A status, and then a body, which is read in every provider's format.
bool responses(std::string_view bytes) {
  const auto parts = parts_of(bytes, 2);
  const double status = std::clamp(parse_number(parts[0]).value_or(200), 0.0, 999.0);
  const models::HttpResponse response = {.status = static_cast<int>(status), .body = std::string(parts[1])};
  const std::string key = "sk-test-0123456789abcdef";
  bool accepted = false;
  for (const char* provider : {"openai", "openai-responses", "anthropic", "gemini", "ollama"}) {
    const models::ModelSpec spec = {.provider = provider, .model = "m", .temperature = 0.5, .max_tokens = 9};
    const auto reply = models::read_response(spec, key, response);
    require(!(reply ? reply->text + "\n" + reply->error : reply.error().message).contains(key),
            "no key leaks");
    if (!reply) models::adjustment_for(spec, {}, reply.error());
    accepted |= models::read_list_response(spec, key, response) || reply;
  }
  return models::read_listing({.endpoint = "http://127.0.0.1"}, "a/b", "main", response) || accepted;
}

bool safetensors(std::string_view bytes) {
  constexpr std::uint64_t kFileSize = 100'000;
  const bool has_size =
      engine::safetensors_header_size(bytes.substr(0, engine::kSafetensorsPrefix), kFileSize, "f")
          .has_value();
  const auto file = engine::read_safetensors_header(bytes, kFileSize, "f");
  if (!file) return engine::read_shard_names(bytes, "f") || has_size;
  for (const auto& [name, tensor] : file->tensors)
    require(tensor.size <= kFileSize && tensor.offset <= kFileSize - tensor.size,
            "a tensor lies in its file");
  return true;
}

bool link(std::string_view bytes) {
  const bool has_packed = report::packed_in(report::read_address(bytes)).has_value();
  const auto read = report::link_from_text(bytes);
  if (!read) return has_packed;
  require(report::link_from_text(report::link_to_text(*read)).has_value(), "a written link reads back");
  if (read->summary) require(!report::summary_finding(*read->summary).charts.empty(), "a result has a chart");
  return true;
}

bool batch_results(std::string_view bytes) {
  static const run::Experiment asking =
      or_throw(run::resolve_experiment({.benchmark = "refusal-index",
                                        .dataset = "f",
                                        .models = {{.provider = "openai", .model = "m"}},
                                        .judge = models::ModelSpec{.provider = "anthropic", .model = "j"}}));
  std::string log;
  run::Run run = or_throw(run::start_run(asking, {{"1", "Who?", {"Ada"}}}, log));
  const std::string request = run::BatchRound(run, log, 1).next_file()->bytes;
  const std::string lines = replace_all(bytes, "(id)", split(request, '"')[3]);
  run::BatchIntake intake;
  for (const std::string_view line : split(lines, '\n'))
    run::take_batch_result(run, log, line, "f", 1, intake);
  require(run::read_run(log, "f").has_value(), "the run file reads back");
  return intake.recorded > 0;
}

constexpr FuzzTarget kTargets[] = {
    {"batch-results", batch_results},
    {"tools",
     [](std::string_view bytes) {
       return check_table(data::read_tool_output(bytes, "f").value_or(fail("", "", "")));
     }},
    {"link", link},
    {"encoding", encoding},
    {"csv", csv},
    {"json-cells", json_cells},
    {"curl", curl},
    {"json-rows", [](std::string_view bytes) { return check_table(data::read_json_rows(bytes, "f")); }},
    {"sheets", [](std::string_view bytes) { return check_table(data::read_sheets(bytes, "f", "")); }},
    {"items", items},
    {"evidence-columns", items},
    {"evidence-reply", evidence_reply},
    {"recipes", recipes},
    {"leaderboard",
     [](std::string_view bytes) { return benchmarks::read_published_results(bytes, "f").has_value(); }},
    {"experiment", experiment},
    {"run-file", run_file},
    {"graders", graders},
    {"responses", responses},
    {"url",
     [](std::string_view bytes) {
       return data::parse_hub_dataset(bytes).has_value() || models::origin_of(bytes).has_value();
     }},
    {"safetensors", safetensors},
    {"model-config",
     [](std::string_view bytes) { return engine::read_model_config(bytes, "f").has_value(); }},
};

}  // namespace

std::span<const FuzzTarget> fuzz_targets() { return kTargets; }

}  // namespace demur
