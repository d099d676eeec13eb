// Which token each slot of the key-value cache holds. The slots form a trie, so sequences that start alike
// share them. A slot that nobody holds keeps its token until it is needed, the longest unused first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <optional>
#include <unordered_map>
#include <vector>

namespace demur::engine {

class PrefixCache {
 public:
  // A sequence's slots, by position. It holds every one of them.
  using Path = std::vector<std::uint32_t>;

  explicit PrefixCache(std::uint32_t slots);

  std::size_t available() const { return unheld_.size(); }

  // Adds the slot that already has `token` after `path`, if there is one.
  bool follow(Path& path, std::uint32_t token);

  // Adds a slot for `token`, which the caller must fill. Needs `available()`, and `follow` to have failed.
  void extend(Path& path, std::uint32_t token);

  void release(Path& path);

 private:
  struct Slot {
    std::optional<std::uint64_t> edge;
    std::uint32_t holders = 0;
    std::list<std::uint32_t>::iterator place;  // in `unheld_`
  };

  void hold(Path& path, std::uint32_t slot);

  std::vector<Slot> slots_;
  std::unordered_map<std::uint64_t, std::uint32_t> slot_by_edge_;
  // A slot always comes before its parent here, so the first has no children.
  std::list<std::uint32_t> unheld_;
};

}  // namespace demur::engine
