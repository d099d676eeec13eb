#include "run/import/own_contexts.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "base/json.hpp"

namespace demur::run {
namespace {

bool differ_only_by_system(std::span<ImportedReply* const> replies) {
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> by_system;
  bool differ = false;
  for (const ImportedReply* reply : replies) {
    const std::string& context = reply->item.context;
    if (by_system.try_emplace({reply->model, reply->prompt}, context).first->second != context) return false;
    differ |= context != replies.front()->item.context;
  }
  return differ;
}

}  // namespace

std::string content_of(data::Item item) {
  item.id.clear();
  item.columns.clear();
  return to_text(data::item_to_json(item));
}

void move_contexts_to_replies(std::span<ImportedReply> replies) {
  if (std::ranges::all_of(replies, [](const ImportedReply& each) { return each.item.context.empty(); }))
    return;
  std::map<std::string, std::vector<ImportedReply*>> by_question;
  for (ImportedReply& reply : replies) {
    std::string context = std::exchange(reply.item.context, {});
    by_question[content_of(reply.item)].push_back(&reply);
    reply.item.context = std::move(context);
  }
  for (const auto& [question, own] : by_question) {
    if (!differ_only_by_system(own)) continue;
    for (ImportedReply* each : own) each->reply.context = std::exchange(each->item.context, {});
  }
}

}  // namespace demur::run
