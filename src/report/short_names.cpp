#include "report/short_names.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "base/text.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kMostNameBytes = 400;  // bounds the work on a name from a link
constexpr std::string_view kWordEnds = " -_:";

// In the order in which words are given up.
enum class Worth { owner, common_ending, plain, numbered, opening, telling };

struct NameWord {
  std::string_view text;  // with the mark that ends it
  Worth worth = Worth::plain;
  bool is_owner = false;
  bool dropped = false;
};
using NameWords = std::vector<NameWord>;

NameWords words_of_name(std::string_view name) {
  NameWords words;
  bool has_opened = false;
  while (!name.empty()) {
    const std::size_t slash = name.substr(0, name.find(' ')).rfind('/');
    const bool is_owner = slash < name.size() - 1;
    const std::size_t last = is_owner ? slash : std::min(name.find_first_of(kWordEnds), name.size() - 1);
    const std::string_view text = name.substr(0, last + 1);
    const Worth worth = is_owner                                         ? Worth::owner
                        : !has_opened                                    ? Worth::opening
                        : text.find_first_of("0123456789") < text.size() ? Worth::numbered
                                                                         : Worth::plain;
    words.push_back({text, worth, is_owner});
    has_opened |= !is_owner;
    name.remove_prefix(text.size());
  }
  return words;
}

bool is_same_word(const NameWord& one, const NameWord& other) {
  const auto bare = [](std::string_view text) {
    return text.substr(0, text.find_last_not_of(kWordEnds) + 1);
  };
  return bare(one.text) == bare(other.text);
}

// The first word at which the two part. An owner counts only where nothing else differs.
void mark_difference(NameWords& words, const NameWords& other) {
  const auto is_own = [](const NameWord& word) { return !word.is_owner; };
  auto ours = words | std::views::filter(is_own);
  auto theirs = other | std::views::filter(is_own);
  const auto [here, there] = std::ranges::mismatch(ours, theirs, is_same_word);
  if (here != ours.end()) {
    here->worth = Worth::telling;
  } else if (there == theirs.end()) {
    const auto owner = std::ranges::mismatch(words, other, is_same_word).in1;
    if (owner != words.end()) owner->worth = Worth::telling;
  }
}

void weigh_words(NameWords& words, std::span<const NameWords> all) {
  std::size_t ending = all.size() > 1 ? words.size() : 0;
  for (const NameWords& other : all) {
    const auto parting =
        std::mismatch(words.rbegin(), words.rend(), other.rbegin(), other.rend(), is_same_word);
    ending = std::min(ending, static_cast<std::size_t>(parting.first - words.rbegin()));
  }
  for (NameWord& word : std::span(words).last(ending))
    if (word.worth != Worth::opening) word.worth = std::min(word.worth, Worth::common_ending);
  for (const NameWords& other : all) mark_difference(words, other);
  // Where only some results are simulated or corrected, these words are all that says which.
  for (NameWord& word : std::span(words).first(words.size() - ending))
    if (word.text.starts_with("(simulated)") || word.text == "corrected") word.worth = Worth::telling;
}

std::string kept_words(const NameWords& words) {
  std::string text;
  for (const NameWord& word : words) {
    if (!word.dropped) {
      text += word.text;
    } else if (!word.is_owner && !text.ends_with("…")) {
      text.resize(text.find_last_not_of(kWordEnds) + 1);
      text += "…";
    }
  }
  return text;
}

// For a name whose telling words are themselves too long: as much as fits around the byte at `focus`.
std::string cut_around(const std::string& name, std::size_t focus, const Fits& fits) {
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < name.size(); next_code_point(name, at)) starts.push_back(at);
  const std::size_t count = starts.size();
  const auto middle = static_cast<std::size_t>(std::ranges::upper_bound(starts, focus) - starts.begin());
  starts.push_back(name.size());
  std::string cut = "…";
  for (std::size_t kept = 1; kept < count; ++kept) {
    const std::size_t first = std::min(middle - std::min(middle, (kept + 1) / 2), count - kept),
                      end = first + kept;
    std::string longer = fmt("{}{}{}", first > 0 ? "…" : "",
                             name.substr(starts[first], starts[end] - starts[first]), end < count ? "…" : "");
    if (!fits(longer)) break;
    cut = std::move(longer);
  }
  return cut;
}

// Where it parts from the name that is most like it.
std::size_t parting_of(const std::string& name, std::span<const std::string> all) {
  std::ptrdiff_t parting = 0;
  for (const std::string& other : all)
    if (other != name) parting = std::max(parting, std::ranges::mismatch(name, other).in1 - name.begin());
  return static_cast<std::size_t>(parting);
}

std::optional<std::string> without_words(NameWords words, const Fits& fits) {
  for (NameWord& word : words) word.dropped = word.worth == Worth::owner;
  if (std::string text = kept_words(words); fits(text)) return text;
  std::vector<NameWord*> order;
  for (NameWord& word : words | std::views::reverse)
    if (word.worth != Worth::telling) order.push_back(&word);
  std::ranges::stable_sort(order, {}, &NameWord::worth);
  if (!order.empty() && order.size() == words.size()) order.pop_back();
  for (NameWord* word : order) {
    word->dropped = true;
    if (std::string text = kept_words(words); fits(text)) return text;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> short_names(std::span<const std::string> names, const Fits& fits) {
  std::vector<std::string> whole;
  whole.reserve(names.size());
  for (const std::string& name : names) whole.push_back(shorten(name, kMostNameBytes));
  if (std::ranges::all_of(whole, fits)) return whole;
  std::vector<NameWords> all(whole.size());
  std::ranges::transform(whole, all.begin(), words_of_name);
  std::vector<std::string> fitted(whole.size());
  for (std::size_t at = 0; at < all.size(); ++at) {
    NameWords words = all[at];
    weigh_words(words, all);
    const auto cut = without_words(std::move(words), fits);
    fitted[at] = cut ? *cut : cut_around(whole[at], parting_of(whole[at], whole), fits);
  }
  return fitted;
}

std::vector<std::string> short_names(std::span<const std::string> names, std::size_t most_bytes) {
  return short_names(names, [=](std::string_view text) { return text.size() <= most_bytes; });
}

}  // namespace demur::report
