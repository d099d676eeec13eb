// What the page asks of the outside world. A view changes the page's state directly, and for anything else it
// passes one of these to `enqueue`. host/page/actions.cpp carries them out, in order, after each pass.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "data/recipes/recipe.hpp"
#include "report/exports/export.hpp"
#include "report/links/link.hpp"
#include "run/sample.hpp"
#include "run/schedule/agenda.hpp"
#include "ui/models/feedback.hpp"
#include "ui/runs/past_run.hpp"

namespace demur::ui {

// Starting a run.
struct StartDemo {};
struct StartForm {};
struct StartLinkedRun {};
struct StartWriting {};
struct ScoreReplies {};  // of the user's own file

// The gallery.
struct FetchGallery {};
struct OpenGalleryRun {
  std::string file;
  std::size_t result = 0;
};
struct ShowForm {};

// The shown run. ExtendRun, RegradeRun, SetBudget and CorrectModel read what was typed into its tools.
struct PauseRun {
  bool abandons = false;  // the replies that are on their way
};
struct ResumeRun {
  run::Scope scope = run::Scope::everything;
};
struct ResumeWithoutStoring {};
struct ExtendRun {};
struct RegradeRun {};
struct RegradeBy {
  run::Grader grader;
};
struct EndRegrade {
  bool adopts = false;  // its verdicts so far; else the earlier grades stay
};
struct SetBudget {};
struct CorrectModel {
  bool drops = false;
};
struct FinishRun {};  // its regrade, its questions and the check of its sample, as far as each is unfinished
struct DrawSample {
  run::ResultKey result;
  std::size_t size = 0;
};
struct CheckSampleBy {
  run::Grader checker;
  std::size_t size = 0;
};
struct AuditReply {
  run::Call call;
  std::optional<grade::Verdict> verdict;  // none takes the user's verdict back
};
struct AskSecondPass {
  std::size_t model = 0;
};
struct RescoreForSecondPass {};  // as a new run, of the benchmark that has one
struct SaveRun {};
struct CloseRun {};

// Runs that the browser holds.
struct OpenPastRun {
  PastRun run;
  bool resume = false;
};
struct DeletePastRun {
  PastRun run;
};
struct AddOtherRun {
  PastRun run;
};

// Questions.
struct OpenSheet {
  std::string name;
};
struct OpenHubDataset {};
struct OpenPastedRows {};
struct DownloadLinkDataset {};
struct SaveWrittenQuestions {};
struct UseWrittenQuestions {};
struct FetchPinnedFile {
  data::RecipeFile file;
  std::function<void(Result<std::string> bytes)> done;
};

// Models and keys.
struct ListModels {
  EditorRequest request;
};
struct TestConnection {
  EditorRequest request;
};
struct SampleEndpoint {
  EditorRequest request;
  std::string question;
};
struct CancelRequests {
  std::string group;  // an editor's id, run::kRunRequests, or empty for downloads
};
struct SignIn {
  EditorRequest request;
};
struct StoreKeys {};  // those that the user chose to remember
struct FindGpu {};
struct GaugeDevice {
  std::string path;  // "gpu" or "cpu"
};
struct TestSpeed {};
struct CancelLocal {};
struct DeleteDownload {
  std::string name;  // "OWNER/NAME", or with "/FILE" one of its GGUF files
};

// Sharing. A ticket says which `Sharing` the outcome is for.
struct PackLink {
  report::Link link;
  std::uint32_t ticket = 0;
};
struct CopyLink {
  std::string url;
  std::uint32_t ticket = 0;
};
struct SaveExport {
  const report::ExportFormat* format = nullptr;
};
struct SaveChart {
  std::string name;
  std::string svg;
  bool as_png = false;
};

// The browser.
struct SwitchTheme {};
struct UpdateAddress {};   // after a view has changed the route's settings
struct KeepCoursework {};  // after a lesson has changed its notes

using PageAction =
    std::variant<StartDemo, StartForm, StartLinkedRun, StartWriting, ScoreReplies, FetchGallery,
                 OpenGalleryRun, ShowForm, PauseRun, ResumeRun, ResumeWithoutStoring, ExtendRun, RegradeRun,
                 RegradeBy, EndRegrade, SetBudget, CorrectModel, FinishRun, DrawSample, CheckSampleBy,
                 AuditReply, AskSecondPass, RescoreForSecondPass, SaveRun, CloseRun, OpenPastRun,
                 DeletePastRun, AddOtherRun, OpenSheet, OpenHubDataset, OpenPastedRows, DownloadLinkDataset,
                 SaveWrittenQuestions, UseWrittenQuestions, FetchPinnedFile, ListModels, TestConnection,
                 SampleEndpoint, CancelRequests, SignIn, StoreKeys, FindGpu, GaugeDevice, TestSpeed,
                 CancelLocal, DeleteDownload, PackLink, CopyLink, SaveExport, SaveChart, SwitchTheme,
                 UpdateAddress, KeepCoursework>;

}  // namespace demur::ui
