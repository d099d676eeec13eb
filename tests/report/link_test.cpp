#include "report/links/link.hpp"

#include <gtest/gtest.h>

#include "base/base64.hpp"
#include "base/random.hpp"
#include "report/links/address.hpp"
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
    Address address = address_holding("run", bytes).value();
    if (round % 2 == 0) address.settings = {{"present", ""}, {"rho", "-0.5"}};
    const Address read = read_address("https://host/demur/" + fragment_of(address) + ").");
    EXPECT_EQ(packed_in(read).value(), bytes);
    EXPECT_EQ(read.settings, address.settings);
  }
}

TEST(Link, FiguresThatCannotBeAreRefused) {
  std::string log;
  const auto run = simulate(experiment_on({{.provider = "simulated"}}), vault_items(60), log);
  Link link = link_to(run.experiment, &run.dataset, {});
  const Summary honest = summarise_and_compare(run, make_report(run));
  link.summary = honest;
  EXPECT_EQ(link_from_text(link_to_text(link))->summary->results[0].counts, honest.results[0].counts);
  link.summary->results[0].metrics[1].estimate.high = 1.5;
  EXPECT_FALSE(link_from_text(link_to_text(link)));
  link.summary = honest;
  link.summary->results[0].n = 6000;
  EXPECT_FALSE(link_from_text(link_to_text(link)));
}

}  // namespace
}  // namespace demur::report
