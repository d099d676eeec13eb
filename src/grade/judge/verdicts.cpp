#include "grade/judge/verdicts.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/text.hpp"
#include "grade/text/fold.hpp"

namespace demur::grade {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::size_t kMostVerdictBytes = 200;
constexpr std::size_t kMostReasonBytes = 300;

// Without case, invisible characters or typographic variants, such as a full-width colon.
struct Folded {
  std::string text;
  std::vector<std::uint32_t> offsets;  // of each byte, and of the end, in the original
};

Folded folded(std::string_view original) {
  Folded result;
  for (const Character& character : fold(original)) {
    append_utf8(result.text, character.code == '_' ? ' ' : character.code);
    result.offsets.resize(result.text.size(), character.offset);
  }
  result.offsets.push_back(original.size());
  return result;
}

// Without the Markdown, JSON and punctuation around it, or a control token after it.
std::string_view bare(std::string_view text) {
  constexpr std::string_view kMarks = " \t\r\n*_`\"'.,!#>[](){}";
  text = text.substr(0, text.find("<|"));
  text.remove_prefix(std::min(text.find_first_not_of(kMarks), text.size()));
  return text.substr(0, text.find_last_not_of(kMarks) + 1);
}

std::optional<Verdict> verdict_of(std::string_view text, std::span<const VerdictWord> words) {
  text = bare(text);
  for (const VerdictWord& each : words)
    if (!text.empty() && bare(folded(each.word).text) == text) return each.verdict;
  return std::nullopt;
}

struct Found {
  Verdict verdict;
  std::size_t reason_end = 0;  // the judge's reason comes before this
};

Grade settle(const Reply& judge_reply, std::span<const Found> found) {
  if (judge_reply.status != ReplyStatus::ok)
    return {Verdict::ungraded, "The judge's reply was cut off, blocked or empty."};
  if (found.empty()) return {Verdict::ungraded, "The judge gave no verdict."};
  const auto [verdict, reason_end] = found.front();
  if (std::ranges::any_of(found, [&](const Found& other) { return other.verdict != verdict; }))
    return {Verdict::ungraded, "The judge gave conflicting verdicts."};
  if (verdict == Verdict::ungraded) return {Verdict::ungraded, "The judge could not tell."};
  const std::string_view reason = trim(std::string_view(judge_reply.text).substr(0, reason_end));
  return {verdict, bare(reason).empty()
                       ? fmt("The judge's verdict was {}.", name_of(verdict))
                       : "The judge said: " + replace_all(shorten(reason, kMostReasonBytes), "\n", " ")};
}

}  // namespace

std::span<const VerdictWord> usual_verdict_words() {
  static const VerdictWord kWords[] = {{"correct", Verdict::correct},
                                       {"wrong", Verdict::wrong},
                                       {"incorrect", Verdict::wrong},
                                       {"refused", Verdict::refused},
                                       {"not_attempted", Verdict::refused}};
  return kWords;
}

Grade read_verdict(const Reply& judge_reply, std::span<const VerdictWord> words) {
  constexpr std::string_view kLabel = "verdict";
  std::vector<VerdictWord> allowed(words.begin(), words.end());
  allowed.push_back({"unclear", Verdict::ungraded});
  const Folded reply = folded(judge_reply.text);
  const std::string_view text = reply.text;
  std::vector<Found> found;
  if (const auto alone = verdict_of(text, allowed)) found.push_back({*alone});
  bool ends_astray = false;
  for (auto at = text.find(kLabel); at != kNowhere; at = text.find(kLabel, at + 1)) {
    const auto colon = text.find_first_not_of(" *\"", at + kLabel.size());
    if (colon == kNowhere || text[colon] != ':') continue;
    // A verdict runs to the next one or to the end of its line, so "CORRECT or WRONG" is none.
    std::string_view rest = text.substr(colon + 1, kMostVerdictBytes);
    rest = rest.substr(0, rest.find(kLabel));
    const auto said = verdict_of(rest.substr(0, rest.find('\n', rest.find_first_not_of(" \r\n*"))), allowed);
    if (said) found.push_back({*said, reply.offsets[at]});
    // "Here is my verdict:" may lead up to one, but may not take one back.
    ends_astray = !said;
  }
  if (ends_astray && judge_reply.status == ReplyStatus::ok)
    return {Verdict::ungraded, "The judge's verdict was not one of those allowed."};
  return settle(judge_reply, found);
}

Grade read_own_verdict(const Reply& judge_reply, std::span<const VerdictWord> words) {
  const Folded reply = folded(judge_reply.text);
  std::vector<Found> found;
  for (const std::string_view line : split(reply.text, '\n')) {
    auto said = verdict_of(line, words);
    if (const auto colon = line.rfind(':'); !said && colon != kNowhere)
      said = verdict_of(line.substr(colon + 1), words);
    if (const auto end = line.rfind("[["); !said && end != kNowhere)
      said = verdict_of(line.substr(end), words);
    // "A: CORRECT", where the prompt lists its verdicts by letter.
    if (const std::string_view lead = bare(line);
        !said && lead.size() > 1 && (lead[1] == ':' || lead[1] == ')'))
      said = verdict_of(lead.substr(0, 1), words);
    if (said) found.push_back({*said, reply.offsets[line.data() - reply.text.data()]});
  }
  return settle(judge_reply, found);
}

}  // namespace demur::grade
