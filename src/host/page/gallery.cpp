#include "host/page/gallery.hpp"

#include <string>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/page/runs.hpp"

namespace demur::host {
namespace {

Task<std::string> fetch_site_file(std::string name) {
  const Json request = {{"name", name}};
  Outcome file = co_await effect("fetch_site_file", request);
  if (!file.error.empty())
    throw Error{name, fmt("it could not be fetched ({})", file.error), "Check the network, and try again."};
  co_return std::move(file.bytes);
}

Task<> read_site_gallery(Page& page) {
  page.app.gallery.boards = report::read_gallery(co_await fetch_site_file(report::kGalleryFile));
  request_frame(page);
  co_return {};
}

}  // namespace

void fetch_gallery(Page& page) {
  launch(read_site_gallery(page), [&page](const Error& error) {
    page.app.gallery.boards = std::unexpected(error);
    request_frame(page);
  });
}

Task<> open_gallery_run(Page& page, ui::OpenGalleryRun action) {
  std::string bytes;
  {
    const Loading loading(page, "the run");
    bytes = co_await fetch_site_file(action.file);
  }
  co_return co_await open_run(page, action.file, std::move(bytes), [&](ui::ShownRun& shown) {
    shown.from_gallery = true;
    shown.chosen = action.result;
  });
}

}  // namespace demur::host
