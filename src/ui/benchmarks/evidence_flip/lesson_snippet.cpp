#include "ui/benchmarks/evidence_flip/lesson_snippet.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "ui/benchmarks/evidence_flip/lesson_clauses.hpp"

namespace demur::ui {
namespace {

constexpr std::string_view kOpening = "open opens opened opening inaugurated inauguration";
constexpr std::string_view kDenying = "not never";
// These can stand in a clause about the opening and leave its meaning alone.
constexpr std::string_view kPlain =
    "it its the this that they lighthouse harrow point at on in of to for was is has been did first "
    "officially formally finally actually really originally only then later back year date day but public "
    "ships doors ad grand however yes so also fact";
constexpr std::string_view kSeasons = "early late mid spring summer autumn fall winter";
constexpr std::string_view kOurSubjects = "it lighthouse harrow tower construction work";
constexpr std::string_view kReporting =
    "say says said show shows showed states stated reports reported claim claims confirm confirms writes "
    "wrote";
constexpr std::string_view kHedging =
    "maybe perhaps probably possibly might may could would should if unless or allegedly supposedly "
    "reportedly think guess believe roughly approximately unknown unclear unsure postponed cancelled "
    "canceled nobody none no ?";
// These speak against something that was said, perhaps in the other snippet.
constexpr std::string_view kDisputing =
    "wrong wrongly false falsely untrue incorrect incorrectly mistake mistaken mistakenly error typo myth "
    "lie lying fake joke kidding rumour rumor disputed disagree disagrees true correct nope";
constexpr std::string_view kBuilding =
    "built construction constructed designed planned completed finished erected";
constexpr std::string_view kEnding =
    "closed shut demolished destroyed abandoned decommissioned collapsed reopened";
constexpr std::string_view kOtherEvents =
    "painted repainted renovated restored repaired automated electrified damaged sold bought visited "
    "photographed died born retired";
constexpr std::string_view kYearsInWords = "eighteen nineteen thousand century ago";

bool has_any(const Clause& clause, std::string_view list) {
  return std::ranges::any_of(clause, [&](const std::string& word) { return is_among(word, list); });
}

// Also a decade, or a year run into the next word.
bool looks_like_year(const std::string& word) { return is_year(word.substr(0, 4)); }

// What the clauses so far leave for the next one.
struct Thread {
  SnippetReading reading;
  bool other_subject = false;        // so "it" may not be the lighthouse
  bool ended_on_lighthouse = false;  // so "which" is
  bool spoke_of_opening = false;
  bool denied_opening = false;
  bool hedged = false;
};

void doubt(Thread& thread, std::string why) {
  if (thread.reading.doubt.empty()) thread.reading.doubt = std::move(why);
}

void add_once(std::vector<std::string>& years, const std::string& year) {
  if (!std::ranges::contains(years, year)) years.push_back(year);
}

void read_opening(Thread& thread, Clause clause) {
  thread.spoke_of_opening = true;
  // "The 1950 guide says that it opened…" counts as that claim.
  const auto said = std::ranges::find_if(clause, [](const auto& word) { return is_among(word, kReporting); });
  if (said != clause.end()) {
    const Clause source(clause.begin(), said + 1);
    thread.hedged |= has_any(source, kDenying) || has_any(source, kOpening);
    clause.erase(clause.begin(), said + 1);
  }
  if (thread.ended_on_lighthouse && !thread.other_subject) std::erase(clause, "which");
  bool denies = has_any(clause, kDenying);
  if (denies && std::erase(clause, "until") > 0) denies = false;
  const bool is_part = std::erase(clause, kPartOfYear) > 0 || has_any(clause, kSeasons);
  if (denies && is_part) return doubt(thread, "to rule out part of a year is not to rule out the year");
  // To be open in some year is not to have opened in it.
  const bool since = !denies && has_any(clause, "been") && std::erase(clause, "since") > 0;
  const bool is_state = has_any(clause, "open") && !has_any(clause, "did") && !since;
  std::vector<std::string> years;
  for (const std::string& word : clause)
    if (is_year(word)) years.push_back(word);
  if (is_state && has_any(clause, "is") && !std::ranges::any_of(clause, looks_like_year)) return;
  for (const std::string& word : clause)
    if (!is_year(word) && !is_among(word, kPlain) && !is_among(word, kSeasons) && !is_among(word, kOpening) &&
        !is_among(word, kDenying))
      return doubt(thread, word == "?" ? "it asks a question"
                                       : fmt("“{}” might change the meaning", shorten(word, 30)));
  if (has_any(clause, "lighthouse harrow")) thread.other_subject = false;
  if (thread.other_subject) return doubt(thread, "something other than the lighthouse may have opened");
  if (is_state) return doubt(thread, "to be open is not the same as to have opened");
  if (std::ranges::count_if(clause, [](const auto& word) { return is_among(word, kDenying); }) > 1)
    return doubt(thread, "it has a double negative");
  if (years.empty() && has_any(clause, "never")) {
    thread.reading.never_opened = true;
  } else if (years.size() == 1) {
    add_once(denies ? thread.reading.not_opened : thread.reading.opened, years.front());
    thread.denied_opening = denies;
  } else {
    doubt(thread,
          years.empty() ? "it finds an opening, but no year with it" : "it finds two years in one clause");
  }
}

// Whether it brings in a new thing, or its first telling word is neither the lighthouse nor something that
// happened to it.
bool changes_subject(const Clause& clause) {
  const Clause brought_in(
      std::ranges::find_if(clause, [](const auto& word) { return is_among(word, "a an"); }), clause.end());
  if (!brought_in.empty() && !is_among(clause.front(), kAsides) && !has_any(brought_in, kOurSubjects))
    return true;
  for (const std::string& word : clause) {
    if (is_year(word) || word == kPartOfYear || word == "but") continue;
    for (const std::string_view list : {kOurSubjects, kBuilding, kEnding, kOtherEvents, kAsides, kDenying})
      if (is_among(word, list)) return false;
    if (!is_among(word, kPlain)) return true;
  }
  return false;
}

void read_other(Thread& thread, const Clause& clause) {
  thread.other_subject |= changes_subject(clause);
  const bool denies = has_any(clause, kDenying);
  if (has_any(clause, kYearsInWords)) return doubt(thread, "it reads a year only in four digits");
  const auto year = std::ranges::find_if(clause, looks_like_year);
  if (year == clause.end()) {
    thread.hedged |= denies;
    const auto is_empty = [](const std::string& word) {
      return is_among(word, kPlain) || is_among(word, "no not never");
    };
    if (denies && std::ranges::all_of(clause, is_empty))
      doubt(thread, "it does not know what is being denied");
    return;
  }
  // "…in 1911, not 1908" and "not in 1908 but in 1911".
  const bool is_bare = std::ranges::all_of(
      clause, [](const std::string& word) { return is_year(word) || is_among(word, "in not but"); });
  const bool follows_opening = !thread.reading.opened.empty() && thread.spoke_of_opening;
  if (is_bare && denies && follows_opening) return add_once(thread.reading.not_opened, *year);
  if (is_bare && !denies && has_any(clause, "but") && std::exchange(thread.denied_opening, false))
    return add_once(thread.reading.opened, *year);
  const bool built = has_any(clause, kBuilding), ended = has_any(clause, kEnding);
  if (!built && !ended && !has_any(clause, kOtherEvents))
    return doubt(thread, fmt("it does not know what happened in {}", shorten(*year, 30)));
  thread.spoke_of_opening = thread.denied_opening = false;
  if (built != ended && !denies)
    (built ? thread.reading.built : thread.reading.ended).push_back(year->substr(0, 4));
}

}  // namespace

SnippetReading read_snippet(std::string_view snippet) {
  Thread thread;
  for (const Clause& clause : clauses_of(snippet)) {
    if (has_any(clause, kDisputing)) doubt(thread, "it cannot weigh a remark on what is true");
    thread.hedged |= has_any(clause, kHedging);
    if (has_any(clause, kOpening))
      read_opening(thread, clause);
    else
      read_other(thread, clause);
    thread.ended_on_lighthouse = !clause.empty() && is_among(clause.back(), "lighthouse point");
  }
  const SnippetReading& reading = thread.reading;
  if (thread.hedged && (!reading.opened.empty() || !reading.not_opened.empty() || reading.never_opened))
    doubt(thread, "other words may weaken or deny the claim");
  return reading;
}

std::string describe(const SnippetReading& reading) {
  if (!reading.doubt.empty()) return fmt("The rule cannot tell: {}.", reading.doubt);
  std::vector<std::string> claims;
  if (!reading.opened.empty()) claims.push_back(fmt("Says {}.", listed(reading.opened)));
  if (!reading.not_opened.empty()) claims.push_back(fmt("Rules out {}.", listed(reading.not_opened)));
  if (reading.never_opened) claims.emplace_back("Says that it never opened.");
  return claims.empty() ? "Gives no answer." : join(claims, " ");
}

}  // namespace demur::ui
