#include "engine/prefix_cache.hpp"

#include <cstdint>
#include <optional>

namespace demur::engine {
namespace {

std::uint64_t edge_after(const PrefixCache::Path& path, std::uint32_t token) {
  const std::uint64_t parent = path.empty() ? 0 : path.back() + 1;
  return parent << 32 | token;
}

}  // namespace

PrefixCache::PrefixCache(std::uint32_t slots) : slots_(slots) {
  for (std::uint32_t slot = 0; slot < slots; ++slot) slots_[slot].place = unheld_.insert(unheld_.end(), slot);
}

bool PrefixCache::follow(Path& path, std::uint32_t token) {
  const auto found = slot_by_edge_.find(edge_after(path, token));
  if (found == slot_by_edge_.end()) return false;
  hold(path, found->second);
  return true;
}

void PrefixCache::extend(Path& path, std::uint32_t token) {
  const std::uint32_t slot = unheld_.front();
  std::optional<std::uint64_t>& edge = slots_[slot].edge;
  if (edge) slot_by_edge_.erase(*edge);
  edge = edge_after(path, token);
  slot_by_edge_.emplace(*edge, slot);
  hold(path, slot);
}

void PrefixCache::release(Path& path) {
  for (; !path.empty(); path.pop_back()) {
    Slot& slot = slots_[path.back()];
    if (--slot.holders == 0) slot.place = unheld_.insert(unheld_.end(), path.back());
  }
}

void PrefixCache::hold(Path& path, std::uint32_t slot) {
  if (slots_[slot].holders++ == 0) unheld_.erase(slots_[slot].place);
  path.push_back(slot);
}

}  // namespace demur::engine
