// What each action of ui/actions.hpp does. One that is left out here does not compile.
#include <utility>
#include <variant>

#include "base/json.hpp"
#include "host/page/coursework.hpp"
#include "host/page/exports.hpp"
#include "host/page/gallery.hpp"
#include "host/page/keys.hpp"
#include "host/page/links.hpp"
#include "host/page/local.hpp"
#include "host/page/model_requests.hpp"
#include "host/page/other_runs.hpp"
#include "host/page/own_file.hpp"
#include "host/page/pasting.hpp"
#include "host/page/runs.hpp"
#include "host/page/writing.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/network.hpp"
#include "ui/views.hpp"

namespace demur::host {
namespace {

Task<> fetch_pinned_file(Page& page, ui::FetchPinnedFile action) {
  action.done(co_await load_pinned_file(action.file, ""));
  request_frame(page);
  co_return {};
}

struct Performer {
  Page& page;
  ui::App& app;

  void job(Task<> task, ui::ErrorSpot spot = ui::ErrorSpot::top) const {
    launch_job(page, std::move(task), spot);
  }

  void operator()(const ui::StartDemo&) const { job(start_form(page, ui::demo_form())); }
  void operator()(const ui::StartForm&) const { job(start_form(page, app.form), ui::ErrorSpot::run_button); }
  void operator()(const ui::StartLinkedRun&) const {
    job(start_linked_run(page, *app.opened_link.link), ui::ErrorSpot::run_button);
  }
  void operator()(const ui::StartWriting&) const { start_writing(page); }
  void operator()(const ui::ScoreReplies&) const { job(score_replies(page), ui::ErrorSpot::question_file); }
  void operator()(const ui::RescoreForSecondPass&) const { job(rescore_for_second_pass(page)); }

  void operator()(const ui::FetchGallery&) const { fetch_gallery(page); }
  void operator()(const ui::OpenGalleryRun& action) const { job(open_gallery_run(page, action)); }
  void operator()(const ui::ShowForm&) const {
    go_home(page);
    app.reveal = ui::kSetupId;
  }

  void operator()(const ui::PauseRun& action) const {
    page.resume_after_pause = false;
    pause_run(page);
    if (action.abandons) abandon_replies(page);
  }
  void operator()(const ui::ResumeRun& action) const { resume_shown_run(page, action.scope); }
  void operator()(const ui::ResumeWithoutStoring&) const {
    app.shown->storage = ui::Storage::declined;
    resume_shown_run(page, app.shown->scope);
  }
  void operator()(const ui::ExtendRun&) const { job(extend_shown_run(page), ui::ErrorSpot::run_tools); }
  void operator()(const ui::RegradeRun&) const { job(regrade_as_typed(page), ui::ErrorSpot::run_tools); }
  void operator()(const ui::RegradeBy& action) const { job(regrade_by(page, action.grader)); }
  void operator()(const ui::EndRegrade& action) const { end_regrade(page, action.adopts); }
  void operator()(const ui::FinishRun&) const {
    if (!ui::asks_for_keys_first(*app.shown, app.form.keyring)) job(finish_shown_run(page));
  }
  void operator()(const ui::DrawSample& action) const { draw_shown_sample(page, action); }
  void operator()(const ui::CheckSampleBy& action) const { job(check_shown_sample(page, action)); }
  void operator()(const ui::SetBudget&) const { job(set_shown_budget(page), ui::ErrorSpot::run_tools); }
  void operator()(const ui::CorrectModel& action) const {
    job(correct_shown_model(page, action.drops), ui::ErrorSpot::run_tools);
  }
  void operator()(const ui::AuditReply& action) const { audit_shown_run(page, action); }
  void operator()(const ui::AskSecondPass& action) const {
    job(ask_second_pass(page, action.model), ui::ErrorSpot::run_tools);
  }
  void operator()(const ui::SaveRun&) const { job(save_run(page)); }
  void operator()(const ui::CloseRun&) const { job(close_run(page)); }

  void operator()(const ui::OpenPastRun& action) const {
    job(open_past_run(page, action.run, action.resume),
        action.resume ? ui::ErrorSpot::top : ui::ErrorSpot::past_runs);
  }
  void operator()(const ui::DeletePastRun& action) const {
    job(delete_past_run(page, action.run), ui::ErrorSpot::past_runs);
  }
  void operator()(const ui::AddOtherRun& action) const { add_stored_run(page, action.run); }

  void operator()(const ui::OpenSheet& action) const {
    job(open_sheet(page, action.name), ui::ErrorSpot::question_file);
  }
  void operator()(const ui::OpenHubDataset&) const {
    job(open_hub_dataset(page), ui::ErrorSpot::question_file);
  }
  void operator()(const ui::OpenPastedRows&) const {
    if (open_pasted_link(page, app.own_file.pasted)) return;
    job(open_own_file(page, ui::kPastedName, app.own_file.pasted, false), ui::ErrorSpot::question_file);
  }
  void operator()(const ui::DownloadLinkDataset&) const {
    job(download_link_dataset(page), ui::ErrorSpot::question_file);
  }
  void operator()(const ui::SaveWrittenQuestions&) const { save_written_questions(page); }
  void operator()(const ui::UseWrittenQuestions&) const { use_written_questions(page); }
  void operator()(const ui::FetchPinnedFile& action) const {
    launch(fetch_pinned_file(page, action), [&page = page, done = action.done](const Error& error) {
      done(std::unexpected(error));
      request_frame(page);
    });
  }

  void operator()(const ui::ListModels& action) const { list_models_for(page, action.request); }
  void operator()(const ui::TestConnection& action) const { test_connection_for(page, action.request); }
  void operator()(const ui::SampleEndpoint& action) const {
    sample_endpoint_for(page, action.request, action.question);
  }
  void operator()(const ui::CancelRequests& action) const { cancel_requests(action.group); }
  void operator()(const ui::SignIn& action) const { sign_in_for(page, action.request); }
  void operator()(const ui::StoreKeys&) const { store_remembered_keys(page); }
  void operator()(const ui::FindGpu&) const { find_gpu(page); }
  void operator()(const ui::GaugeDevice& action) const { gauge_device(page, action.path); }
  void operator()(const ui::TestSpeed&) const { job(test_speed(page), ui::ErrorSpot::speed_test); }
  void operator()(const ui::CancelLocal&) const { cancel_local(page); }
  void operator()(const ui::DeleteDownload& action) const {
    job(delete_download(page, action.name), ui::ErrorSpot::downloads);
  }

  void operator()(const ui::PackLink& action) const { make_link(page, action); }
  void operator()(const ui::CopyLink& action) const { copy_link(page, action); }
  void operator()(const ui::SaveExport& action) const { job(save_export(app, *action.format)); }
  void operator()(const ui::SaveChart& action) const { job(save_chart(action)); }

  void operator()(const ui::KeepCoursework&) const { keep_coursework(app.coursework); }
  void operator()(const ui::SwitchTheme&) const { perform("switch_theme", Json::object()); }
  void operator()(const ui::UpdateAddress&) const {
    perform("set_address",
            {{"fragment", report::fragment_of(app.route.address)}, {"replace", true}, {"settle", true}});
  }
};

}  // namespace

void carry_out_actions(Page& page) {
  for (const ui::PageAction& action : std::exchange(page.app.actions, {}))
    std::visit(Performer{page, page.app}, action);
}

}  // namespace demur::host
