// Every request that Demur makes goes out through here, and only to a host that was allowed first.
#pragma once

#include <functional>
#include <string_view>

#include "host/platform/task.hpp"
#include "run/experiment/experiment.hpp"
#include "run/schedule/contacts.hpp"

namespace demur::host {

// Call these only for what the user chose or clicked: never for a file or link that was merely opened.
void allow_host(std::string_view url);
void allow_hosts(const run::Experiment& experiment);  // its models' and its judge's

const run::Contacts& contacts_so_far();

// A request that `admit` refuses comes back with `withheld` set.
void send_request(const models::HttpRequest& request, std::function<void(models::HttpResponse)> done);

// Those that are under way come back at once, with `cancelled` set. Downloads are in the group "".
void cancel_requests(std::string_view group);

// For a download that an effect of its own carries out: puts it in the ledger. Throws Error if it is refused.
void admit_download(const models::HttpRequest& request);
void note_redirect(std::string_view url);

// A GET that follows redirects even with a key, which `fetch` drops on leaving its origin. Throws Error if it
// is refused.
Task<models::HttpResponse> fetch_download(models::HttpRequest request);

// The same as `send_request`, to await.
Task<models::HttpResponse> fetch(models::HttpRequest request);

}  // namespace demur::host
