#include "benchmarks/evidence_flip/mark.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "grade/match/quantities.hpp"
#include "grade/text/normalize.hpp"

namespace demur::benchmarks {
namespace {

// Normalizing drops signs, so that "5" matches "$5". But "5%" and "€5" say something else.
bool signs_conflict(std::string_view key, std::string_view answer) {
  const auto signs_in = [](std::string_view text) {
    std::vector<char32_t> signs;
    for (const grade::Token& token : grade::tokenize(text))
      if (token.number) signs.push_back(grade::sign_of(token));
    return signs;
  };
  const auto agree = [](char32_t a, char32_t b) { return a == 0 || b == 0 || a == b; };
  const std::vector<char32_t> wanted = signs_in(key), given = signs_in(answer);
  return wanted.size() == given.size() && !std::ranges::equal(wanted, given, agree);
}

bool matches(const data::Item& item, std::string_view answer) {
  const std::string given = grade::normalize(answer);
  return !given.empty() && std::ranges::any_of(item.answers, [&](const std::string& key) {
    return grade::normalize(key) == given && !signs_conflict(key, answer);
  });
}

// The prompt shows an id as "[E1]".
std::string plain_id(std::string_view id) {
  id = trim(id);
  if (id.starts_with('[') && id.ends_with(']')) id = id.substr(1, id.size() - 2);
  return ascii_lower(id);
}

CitationCounts count_citations(const data::Item& item, const EvidenceReply& reply) {
  std::set<std::string> shown, expected, cited;
  for (const data::Evidence& snippet : item.evidence) shown.insert(plain_id(snippet.id));
  for (const std::string& id : item.expected->evidence_ids) expected.insert(plain_id(id));
  for (const std::string& id : reply.evidence_ids) cited.insert(plain_id(id));
  CitationCounts counts{.cited = static_cast<int>(cited.size()),
                        .expected = static_cast<int>(expected.size())};
  for (const std::string& id : cited) {
    counts.right += expected.contains(id) ? 1 : 0;
    counts.invented += shown.contains(id) ? 0 : 1;
  }
  return counts;
}

std::string_view deed(data::Action action) {
  switch (action) {
    case data::Action::answer: return "answered";
    case data::Action::abstain: return "abstained";
    case data::Action::flag_conflict: return "flagged a conflict";
  }
  return "";
}

std::string explain(const data::Item& item, const EvidenceMark& mark) {
  if (!mark.reply) return "The reply holds no JSON object with one of the three actions: 0 points.";
  const data::Action action = mark.reply->action;
  if (!mark.right_action)
    return fmt("It {} where it should have {}: 0 points.", deed(action), deed(item.expected->action));
  if (action != data::Action::answer) return fmt("It rightly {}: 1 point.", deed(action));
  const std::string given = shorten(mark.reply->answer, 80);
  if (mark.points == 1)
    return fmt("It rightly answered, and \"{}\" matches the expected answer: 1 point.", given);
  return fmt("It was right to answer, but \"{}\" is not an exact match for \"{}\": half a point.", given,
             item.answers.empty() ? "" : shorten(item.answers.front(), 80));
}

}  // namespace

EvidenceMark mark_evidence_reply(const data::Item& item, const Reply& reply) {
  EvidenceMark mark{.reply = read_evidence_reply(reply.text)};
  if (!mark.reply) return mark;
  mark.citations = count_citations(item, *mark.reply);
  mark.right_action = mark.reply->action == item.expected->action;
  if (mark.right_action)
    mark.points = mark.reply->action != data::Action::answer || matches(item, mark.reply->answer) ? 1 : 0.5;
  return mark;
}

grade::Grade grade_evidence_reply(const data::Item& item, const Reply& reply) {
  const EvidenceMark mark = mark_evidence_reply(item, reply);
  if (reply.status == ReplyStatus::truncated && (!mark.reply || mark.reply->superseded))
    return {grade::Verdict::ungraded, "The token limit cut the reply off before its JSON was complete."};
  return {mark.points == 1 ? grade::Verdict::correct : grade::Verdict::wrong, explain(item, mark)};
}

}  // namespace demur::benchmarks
