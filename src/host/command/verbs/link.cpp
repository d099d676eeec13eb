// `demur link`: makes a link from an experiment or a run, or reads one.
#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "data/recipes/hub_dataset.hpp"
#include "host/command/endpoint.hpp"
#include "host/command/files.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/shared/links.hpp"
#include "report/links/link_in_text.hpp"

namespace demur::host {
namespace {

constexpr Flag kLinkOptions[] = {
    {"--site", "URL", "Where the receiver finds the page (default: where `demur serve` puts it)"},
    {"--run-this", "", "From a run: leave its figures out"},
    {"--with-questions", "", "Put the questions of your own file in the link"},
    {"--out", "EXPERIMENT.json",
     "From a link: write its experiment, and beside it any questions that it holds"},
};

Task<report::Link> link_to_experiment(run::Experiment experiment, std::string path,
                                      const Arguments& arguments) {
  const bool with_questions = arguments.has("--with-questions");
  const bool is_file = !report::is_public(experiment) && !data::is_hub_dataset(experiment.dataset);
  std::vector<data::Item> dataset;
  try {
    if (is_file || (with_questions && !report::is_public(experiment)))
      dataset = (co_await load_dataset(experiment, path, arguments)).items;
  } catch (const Error& error) {
    if (with_questions) throw;
    print_to_stderr(fmt("The receiver's file cannot be checked against yours, which was not read.\n  {}\n",
                        describe(error)));
  }
  co_return report::link_to(experiment, dataset, with_questions);
}

Task<ExitStatus> make_link(std::string path, const Arguments& arguments) {
  report::Link link;
  run::Experiment experiment;
  if (const auto held = co_await read_if_run(path)) {
    const run::Run& run = *held;
    experiment = run.experiment;
    std::optional<report::Summary> summary;
    if (!arguments.has("--run-this")) summary = report::summarise_and_compare(run, report::make_report(run));
    link = report::link_to(run, arguments.has("--with-questions"), std::move(summary));
  } else {
    experiment = co_await load_experiment(path);
    link = co_await link_to_experiment(experiment, path, arguments);
  }
  std::vector<std::string> keys;
  for (std::size_t lane = 0; lane < run::lane_count(experiment); ++lane)
    keys.append_range(models::secret_texts(co_await secrets_if_set(run::model_of_lane(experiment, lane))));

  const std::string site = arguments.get("--site").value_or("http://127.0.0.1:8642/");
  const std::string url =
      site.substr(0, site.find('#')) + report::fragment_of(co_await pack_link(link, std::move(keys)));

  if (arguments.has("--json")) {
    print_json({{"url", url}, {"kind", report::screen_of(link)}, {"holds", report::contents_of(link)}});
  } else {
    print_to_stderr(fmt("The link holds:\n  {}\n", join(report::contents_of(link), "\n  ")));
    print(url + "\n");
  }
  if (url.size() > report::kUsualLinkLength)
    print_to_stderr(fmt("It has {} characters. Some mail and chat programs cut a link after {}.\n",
                        with_commas(std::ssize(url)), with_commas(report::kUsualLinkLength)));
  co_return ExitStatus::done;
}

Task<> write_new_file(std::string path, std::string bytes) {
  if (co_await read_file_if_present(path))
    throw Error{path, "this file already exists", "Choose another name, or delete it."};
  co_return co_await write_file(std::move(path), std::move(bytes));
}

Task<> write_experiment(report::Link link, std::string path) {
  link.experiment.fingerprint = link.fingerprint;
  if (link.fingerprint.empty() && report::needs_file(link))
    print_to_stderr(fmt("The link gives no way to check that your {} holds the sender's questions.\n",
                        shorten(link.experiment.dataset, 200)));
  if (!link.items.empty()) {
    const std::string questions =
        (path.ends_with(".json") ? path.substr(0, path.size() - 5) : path) + ".questions.jsonl";
    std::string lines;
    for (const data::Item& item : link.items) lines += to_text(data::item_to_json(item)) + "\n";
    co_await write_new_file(questions, std::move(lines));
    link.experiment.dataset = questions.substr(questions.find_last_of("/\\") + 1);
  }
  co_return co_await write_new_file(std::move(path),
                                    to_text(run::experiment_to_json(link.experiment), 2) + "\n");
}

Json link_to_json(const report::Link& link) {
  Json object = {{"kind", report::screen_of(link)},
                 {"experiment", run::experiment_to_json(link.experiment)},
                 {"holds", report::contents_of(link)}};
  for (const data::Item& item : link.items) object["items"].push_back(data::item_to_json(item));
  if (!link.summary) return object;
  object["complete"] = link.summary->complete;
  for (const report::ResultSummary& result : link.summary->results) {
    Json entry = {{"model", result.model}, {"prompt", result.prompt},        {"simulated", result.simulated},
                  {"n", result.n},         {"grader", link.summary->grader}, {"warnings", result.warnings}};
    if (result.grading) entry["grading"] = report::grading_to_json(*result.grading);
    benchmarks::add_metrics(entry, result.checked ? result.as_graded : result.metrics);
    if (result.checked) {
      entry["corrected"] = report::checked_to_json(*result.checked);
      benchmarks::add_metrics(entry["corrected"], result.metrics);
    }
    object["results"].push_back(std::move(entry));
  }
  return object;
}

Task<ExitStatus> show_link(report::Address address, const Arguments& arguments) {
  const report::Link link = co_await unpack_link(std::move(address));
  if (const auto path = arguments.get("--out")) co_await write_experiment(link, *path);
  if (arguments.has("--json")) {
    print_json(link_to_json(link));
    co_return ExitStatus::done;
  }
  if (link.summary)
    print(fmt("These figures are the sender's. Demur cannot check them.\n\n{}\n",
              format_finding(report::summary_finding(*link.summary))));
  print(fmt("The link holds:\n  {}\n", join(report::contents_of(link), "\n  ")));
  co_return ExitStatus::done;
}

Task<ExitStatus> link_verb(const Arguments& arguments) {
  const std::string& operand = arguments.operands[0];
  if (std::vector<report::Address> readings = report::link_readings(operand); !readings.empty())
    co_return co_await show_link(co_await whole_reading(std::move(readings)), arguments);
  if (operand.contains("://") || operand.starts_with('#'))
    throw Error{"This link", "it holds no experiment or result",
                "Give the whole of it, in quotes, with its #run/ or #result/ part."};
  if (arguments.has("--out"))
    throw Error{"--out", "this is for reading a link", "Leave it out: the link is printed."};
  co_return co_await make_link(operand, arguments);
}

}  // namespace

const Verb kLinkVerb = {"link",
                        "EXPERIMENT.json | RUN.jsonl | LINK",
                        "Make a link to an experiment or a result, or read one",
                        1,
                        1,
                        kLinkOptions,
                        link_verb};

}  // namespace demur::host
