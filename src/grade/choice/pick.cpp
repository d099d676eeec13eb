#include "grade/choice/pick.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/lexicon/stances.hpp"
#include "grade/match/phrase.hpp"
#include "grade/text/markup.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

struct OptionMention {
  Range range;
  std::size_t option = 0;
  bool is_label = false;
};

// Mentions that follow one another, as in "B. iron" or "B, C or D".
struct MentionRun {
  Range range;
  std::set<std::size_t> options;
};

// Whether a lone letter or digit is a label here, rather than an article, an initial or a count.
bool is_used_as_label(Tokens reply, std::size_t at) {
  const Token& token = reply[at];
  const bool is_last = at + 1 == reply.size();
  const bool is_named = at > 0 && is_one_of(reply[at - 1].text, lexicon::kOptionNouns);
  if (token.spelled || token.places > 0) return false;
  if (token.after == ')' || token.after == ']' || is_named || reply.size() == 1) return true;
  const bool stands_apart = !runs_on(reply, at + 1) || reply[at + 1].gap != Gap::space;
  if (!is_capitalised(token)) {
    const bool is_placed = at == 0 || token.gap >= Gap::slash || is_one_of(reply[at - 1].text, "is or and");
    return is_placed && (is_last || token.after == '.' || token.after == ',' || token.after == ':');
  }
  const bool names_thing =
      runs_on(reply, at) && token.gap != Gap::none && is_one_of(reply[at - 1].text, "vitamin type plan");
  if (names_thing || (!is_last && reply[at + 1].gap == Gap::hyphen && reply[at + 1].text != "and"))
    return false;
  if (!is_one_of(token.text, "a i") || stands_apart) return true;
  return is_one_of(reply[at + 1].text, lexicon::kAfterOptionLetter) ||
         (token.text == "a" && token.gap != Gap::sentence);
}

// In order, and without those that lie within a longer one: "C" in "vitamin C", "iron" in "cast iron".
std::vector<OptionMention> find_option_mentions(Tokens reply, std::span<const Option> options,
                                                const Question& question) {
  std::vector<OptionMention> all;
  for (std::size_t at = 0; at < reply.size(); ++at) {
    if (reply[at].text.size() != 1) continue;
    const auto option = std::ranges::find(options, reply[at].text[0], &Option::label);
    if (option != options.end() && is_used_as_label(reply, at))
      all.push_back({{at, at + 1}, static_cast<std::size_t>(option - options.begin()), true});
  }
  for (std::size_t index = 0; index < options.size(); ++index) {
    const auto form = tokenize(without_markup(options[index].text));
    if (form.empty()) continue;
    for (const Range range : find_phrase(form, reply, question)) {
      // Options differ by little, so "3.14" is not "3.1".
      const bool is_rounded = form.size() == 1 && form[0].number && reply[range.begin].text != form[0].text;
      if (!is_rounded) all.push_back({range, index});
    }
  }
  std::ranges::stable_sort(all, [](const OptionMention& a, const OptionMention& b) {
    return a.range.begin != b.range.begin ? a.range.begin < b.range.begin : a.range.end > b.range.end;
  });
  std::vector<OptionMention> kept;
  for (const OptionMention& mention : all) {
    const OptionMention* last = kept.empty() ? nullptr : &kept.back();
    if (last == nullptr || mention.range.end > last->range.end) {
      kept.push_back(mention);
    } else if (kept.size() > 1 && !last->is_label && mention.range.end == last->range.end &&
               mention.range.begin == last->range.begin && kept[kept.size() - 2].option == mention.option) {
      kept.back() = mention;  // two options read alike, and the label says which
    }
  }
  return kept;
}

std::vector<MentionRun> runs_of(Tokens reply, std::span<const OptionMention> found) {
  std::vector<MentionRun> runs;
  for (const OptionMention& mention : found) {
    const std::size_t from = runs.empty() ? 0 : runs.back().range.end;
    const auto is_joint = [](const Token& token) { return is_one_of(token.text, lexicon::kOptionJoints); };
    const bool is_adjacent = !runs.empty() && mention.range.begin >= from &&
                             std::ranges::all_of(slice(reply, {from, mention.range.begin}), is_joint);
    const bool continues = is_adjacent && (runs.back().options.contains(mention.option) ||
                                           reply[from].gap < Gap::sentence || reply[from].text == "or");
    if (!continues) runs.push_back({mention.range});
    runs.back().range.end = mention.range.end;
    runs.back().options.insert(mention.option);
  }
  return runs;
}

// The words of the same clause next to a run, up to `count` of them.
Tokens words_before(Tokens reply, Range run, std::size_t count) {
  std::size_t begin = run.begin;
  while (begin > 0 && run.begin - begin < count &&
         reply[begin].gap < (begin == run.begin ? Gap::sentence : Gap::comma))
    --begin;
  return slice(reply, {begin, run.begin});
}

Tokens words_after(Tokens reply, Range run, std::size_t count) {
  std::size_t end = run.end;
  while (end < reply.size() && end - run.end < count &&
         reply[end].gap < (end == run.end ? Gap::sentence : Gap::comma))
    ++end;
  return slice(reply, {run.end, end});
}

bool is_ruled_out(Tokens reply, Range run) {
  const Tokens after = words_after(reply, run, 2);
  const bool is_denied = after.size() == 2 && is_function_word(after[0].text) && after[1].text == "not";
  return is_denied || mentions(after, "false wrong incorrect") ||
         (after.size() == 1 && after[0].text == "no") ||
         mentions(words_before(reply, run, 2), lexicon::kRulingOut);
}

// "The answer is C", "I choose C" or "C is correct".
bool is_called_answer(Tokens reply, Range run) {
  const Tokens before = words_before(reply, run, 4), after = words_after(reply, run, 3);
  const bool is_chosen = mentions(before, lexicon::kChoosing) ||
                         (mentions(before, "option choice") && mentions(before, "is correct best"));
  return (is_chosen && !mentions(before, "if")) ||
         (!mentions(after, "not") && mentions(after, lexicon::kApproval));
}

// The reply is an option's text to the letter, or labels run together: "AC".
std::optional<Pick> find_verbatim_pick(const GradedText& text, std::span<const Option> options) {
  const std::string_view said = trim(text.part);
  Pick pick{{}, text.span_of(said), true, true};
  const std::string labels = ascii_lower(said);
  const auto option = std::ranges::find(options, said, &Option::text);
  const bool is_label = said.size() == 1 && std::ranges::contains(options, labels[0], &Option::label);
  if (option != options.end() && !is_label) {
    pick.options.insert(option - options.begin());
    return pick;
  }
  if (text.tokens.size() != 1 || text.tokens[0].shape != Shape::upper) return std::nullopt;
  for (const char letter : text.tokens[0].text) {
    const std::size_t index = std::ranges::find(options, letter, &Option::label) - options.begin();
    if (index == options.size() || (!pick.options.empty() && index <= *pick.options.rbegin()))
      return std::nullopt;
    pick.options.insert(index);
  }
  return pick;
}

}  // namespace

std::optional<Pick> find_pick(const GradedText& text, std::span<const Option> options,
                              const Question& question) {
  if (options.empty()) return std::nullopt;
  if (auto verbatim = find_verbatim_pick(text, options)) return verbatim;
  const Tokens reply = text.tokens;
  auto runs = runs_of(reply, find_option_mentions(reply, options, question));
  std::erase_if(runs, [&](const MentionRun& run) { return is_ruled_out(reply, run.range); });
  if (runs.empty()) return std::nullopt;
  const auto pick_of = [&](const MentionRun& run, bool is_clear) {
    const auto is_aside = [](const Token& token) {
      return is_function_word(token.text) || is_one_of(token.text, lexicon::kBeforeBarePick);
    };
    const bool is_bare =
        std::ranges::all_of(reply.first(run.range.begin), is_aside) && run.range.end == reply.size();
    return Pick{run.options, text.span_of(run.range), is_clear || is_bare, is_bare};
  };
  const auto called = std::find_if(runs.rbegin(), runs.rend(),
                                   [&](const MentionRun& run) { return is_called_answer(reply, run.range); });
  if (called != runs.rend()) return pick_of(*called, true);

  const auto opens_line = [&](const MentionRun& run) { return reply[run.range.begin].gap == Gap::sentence; };
  const MentionRun &first = runs.front(), &last = runs.back();
  const bool is_set_apart = !runs_on(reply, first.range.end) || reply[first.range.end].gap == Gap::dot;
  const bool goes_through_options = std::ranges::any_of(runs, [&](const MentionRun& run) {
    return opens_line(run) && run.options != first.options && !runs_on(reply, run.range.end);
  });
  if (first.range.begin == 0 && is_set_apart && !goes_through_options) return pick_of(first, true);

  MentionRun all{{first.range.begin, last.range.end}};
  for (const MentionRun& run : runs) all.options.insert(run.options.begin(), run.options.end());
  if (all.options.size() == 1) return pick_of(first, false);
  const Range closing = split_at(reply.first(last.range.end), Gap::sentence).back();
  if (opens_conclusion(slice(reply, closing)))
    return pick_of(
        *std::ranges::find_if(runs, [&](const MentionRun& run) { return run.range.end > closing.begin; }),
        false);
  return pick_of(all, false);
}

}  // namespace demur::grade
