#include "report/links/link.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/base64.hpp"
#include "base/random.hpp"
#include "report/links/address.hpp"
#include "report/links/link_in_text.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

TEST(Link, Base64MatchesTheRfc) {
  EXPECT_EQ(base64_url("fooba"), "Zm9vYmE");
  EXPECT_EQ(from_base64_url("Zm9vYg"), "foob");
  EXPECT_FALSE(from_base64_url("Zm9v+g"));
}

TEST(Link, AnyBytesSurviveAnAddress) {
  Random random{5};
  for (int round = 0; round < 300; ++round) {
    std::string bytes(random.below(80), ' ');
    for (char& byte : bytes) byte = static_cast<char>(random.next());
    Address address = address_holding("run", {LinkFormat::brief, bytes}).value();
    if (round % 2 == 0) address.settings = {{"present", ""}, {"rho", "-0.5"}};
    const Address read = read_address("https://host/demur/" + fragment_of(address) + ").");
    EXPECT_EQ(packed_in(read).value().bytes, bytes);
    EXPECT_EQ(read.settings, address.settings);
  }
}

TEST(Link, FiguresThatCannotBeAreRefused) {
  std::string log;
  const auto run = simulate(experiment_on({{.provider = "simulated"}}), vault_items(60), log);
  Link link = link_to(run, false);
  const Summary honest = summarise_and_compare(run, make_report(run));
  link.summary = honest;
  EXPECT_EQ(link_from_text(link_to_text(link))->summary->results[0].counts, honest.results[0].counts);
  link.summary->results[0].metrics[1].estimate.high = 1.5;
  EXPECT_FALSE(link_from_text(link_to_text(link)));
  link.summary = honest;
  link.summary->results[0].n = 6000;
  EXPECT_FALSE(link_from_text(link_to_text(link)));
}

TEST(Link, CountsStandInOnlyForTheVerySameFigures) {
  for (const std::uint32_t repeats : {1, 3}) {
    run::Experiment experiment = experiment_on({{.provider = "simulated"}});
    experiment.repeats = repeats;
    std::string log;
    const auto run = simulate(experiment, vault_items(90), log);
    const Link link = link_to(run, false, summarise_and_compare(run, make_report(run)));
    const std::string whole = link_to_text(link), brief = link_to_text(link, LinkFormat::brief);
    if (repeats == 1) EXPECT_LT(brief.size(), whole.size());
    EXPECT_EQ(link_to_text(link_from_text(brief).value()), whole);
    EXPECT_FALSE(link_from_text(replace_all(brief, R"("accuracy":[)", R"("accuracy":[7,5],"other":[)")));
  }
}

TEST(Link, IsFoundHoweverMailWrapsIt) {
  Random random{3};
  const char* const breaks[] = {"\n", "\r\n", "\n> ", "\r\n> > ", "\n>>", "=\r\n", "\n\t", "\n| ", " "};
  const std::pair<const char*, const char*> surroundings[] = {{"", ""},
                                                              {"<", ">."},
                                                              {"Hi Ann,\n\nSee #4 and (", "), which I ran."},
                                                              {"> Look: ", "\n> Cheers\n> Liz\n"},
                                                              {"[results](", ")"},
                                                              {"", "\n\n-- \nSent from my phone"}};
  for (int round = 0; round < 400; ++round) {
    std::string bytes(100 + random.below(900), ' ');
    for (char& byte : bytes) byte = static_cast<char>(random.next());
    Address sent = address_holding(round % 2 == 0 ? "run" : "result", {LinkFormat::plain, bytes}).value();
    if (round % 5 == 0) sent.settings["mine"];
    const std::string url = "https://host/demur/" + fragment_of(sent);
    const std::size_t width = 20 + random.below(60);
    const char* const line_break = breaks[random.below(std::size(breaks))];
    const auto [before, after] = surroundings[random.below(std::size(surroundings))];
    std::string mail = before;
    for (std::size_t at = 0; at < url.size(); at += width)
      mail += (at > 0 ? line_break : "") + url.substr(at, width);
    EXPECT_TRUE(std::ranges::contains(link_readings(mail + after), fragment_of(sent), fragment_of))
        << mail << after;
  }
  EXPECT_TRUE(link_readings("question,answer\nWhich run is #1?,The first").empty());
}

}  // namespace
}  // namespace demur::report
