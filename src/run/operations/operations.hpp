// Everything that a user can do to a run, for the page and the command alike. Each operation checks first,
// and only then changes the run and appends the records of that change to `log`. None sends a request: the
// host stores `log`, and a `Runner` then asks for whatever the run now lacks.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "run/experiment/grader.hpp"
#include "run/run.hpp"
#include "run/sample.hpp"

namespace demur::run {

// Fails unless they match any fingerprint, and, naming the item, unless the benchmark can use them all.
Result<> check_items(const Experiment& experiment, const std::vector<data::Item>& items);

// What is known of how a dataset was read.
struct Provenance {
  std::map<std::string, std::string> unpinned_files;  // the SHA-256 seen of each, by path
  std::vector<Note> notes;
};

// Checks the items, samples them, and appends the first records to `log`.
Result<Run> start_run(const Experiment& experiment, std::vector<data::Item> dataset, std::string& log,
                      Provenance provenance = {});

// The same, for a host that has called `check_items` earlier, before it loads models or makes a file.
Run start_checked_run(const Experiment& experiment, std::vector<data::Item> dataset, std::string& log,
                      Provenance provenance = {});

// Fails, naming the difference, unless this is the run's own experiment and data.
// A larger limit extends the run, and another budget replaces its own. A model that has not replied may be
// another, or be left out.
// `file` is the run's name, for errors.
Result<> resume_run(Run& run, const Experiment& experiment, std::vector<data::Item> dataset,
                    const std::string& file, std::string& log);

// Resumes with a larger limit, which replaces any margin to stop at.
Result<> extend_run(Run& run, std::size_t limit, std::vector<data::Item> dataset, const std::string& file,
                    std::string& log);

// Puts `corrected` in the place of a model that has not replied, or with none takes that model out.
Result<> correct_model(Run& run, std::size_t model, std::optional<models::ModelSpec> corrected,
                       std::string& log);

Result<> set_budget(Run& run, const Budget& budget, std::string& log);

// For changes that no reply depends on, such as the model that gives an imported run its second pass.
// It records nothing if nothing has changed.
void change_experiment(Run& run, Experiment experiment, std::string& log);

// Gives the grader with its defaults filled in, or says why the run cannot have it.
Result<Grader> check_grader(const Run& run, const Grader& grader, const std::string& file);

// Puts the grader in use at once if it has nothing to ask of a judge or the reader. Otherwise the run keeps
// its grades, `run.regrading` is set, and a runner with Scope::regrade gathers the verdicts and then
// switches. No verdict that the run holds is ever asked for again.
Result<> regrade_run(Run& run, const Grader& grader, const std::string& file, std::string& log);

// These two end the regrade that is under way, if there is one: by switching to its grader, whole or not, or
// by leaving it. Its verdicts are kept either way.
void adopt_regrade(Run& run, std::string& log);
void drop_regrade(Run& run, std::string& log);

// Brings the random sample of each of these results up to `size` replies.
void draw_sample(Run& run, std::span<const ResultKey> results, std::size_t size, std::string& log);

// Does that for every result, and has a judge or the file's labels check the sample. A runner with
// Scope::sample then gathers the judge's verdicts.
Result<> check_sample_by(Run& run, const Grader& checker, std::size_t size, const std::string& file,
                         std::string& log);

// The user's verdict on a reply. None takes it back. audit.hpp reads verdicts that were typed.
void audit_reply(Run& run, const Call& call, std::optional<grade::Verdict> verdict, std::string& log);

}  // namespace demur::run
