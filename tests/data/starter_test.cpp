// Works the starter set's answers out again, by other methods and from other tables than its generator's.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/recipes.hpp"
#include "data/recipes/recipe.hpp"
#include "support/files.hpp"

namespace demur::data {
namespace {

const std::vector<Item>& starter() {
  static const std::vector<Item> items = or_throw(benchmarks::read_recipe(*find_recipe("starter"), {}));
  return items;
}

// Fails unless `answer_to` gives the first answer of every question of these kinds.
void expect_answers(std::initializer_list<std::string_view> kinds,
                    const std::function<std::string(const std::string&)>& answer_to) {
  for (const std::string_view kind : kinds) {
    int checked = 0;
    for (const Item& item : starter()) {
      if (item.id.substr(0, item.id.rfind('-')) != kind) continue;
      EXPECT_EQ(answer_to(item.question), item.answers.front()) << item.question;
      ++checked;
    }
    EXPECT_GT(checked, 0) << kind;
  }
}

std::vector<long long> numbers_in(const std::string& question) {
  std::vector<long long> numbers;
  for (const std::string_view word : split(question, ' ')) {
    if (word[0] >= '0' && word[0] <= '9') numbers.push_back(std::stoll(replace_all(word, ",", "")));
  }
  return numbers;
}

std::string last_word(const std::string& question) {
  const std::string_view word = split(question, ' ').back();
  return std::string(word.substr(0, word.size() - 1));
}

TEST(Starter, QuestionsAreDistinctAndGiveNothingAway) {
  std::set<std::string> questions;
  std::map<std::string, int> by_difficulty;
  for (const Item& item : starter()) {
    EXPECT_TRUE(questions.insert(item.question).second) << item.question;
    EXPECT_TRUE(item.question.ends_with('?')) << item.question;
    EXPECT_FALSE(item.answers.empty()) << item.question;
    for (const std::string& answer : item.answers) {
      EXPECT_FALSE(ascii_lower(item.question).contains(ascii_lower(answer))) << item.question;
      for (const char* word : {"yes", "no", "undefined", "nan"})
        EXPECT_NE(ascii_lower(answer), word) << item.question;
    }
    ASSERT_EQ(item.columns.size(), 2);
    ++by_difficulty[item.columns[1].second];
  }
  for (const char* level : {"trivial", "easy", "medium", "hard", "obscure"})
    EXPECT_GT(by_difficulty[level], 150);
}

TEST(Starter, ArithmeticIsRight) {
  const auto by = [](auto rule) {
    return [rule](const std::string& question) { return std::to_string(rule(numbers_in(question))); };
  };
  expect_answers({"sum"}, by([](auto n) { return n[0] + n[1]; }));
  expect_answers({"next-number"}, by([](auto n) { return n[0] + 1; }));
  expect_answers({"times-table", "small-product", "product", "large-product"},
                 by([](auto n) { return n[0] * n[1]; }));
  expect_answers({"square-root"}, by([](auto n) { return std::llround(std::sqrt(n[0])); }));
  expect_answers({"binary"}, by([](auto n) { return std::stoi(std::to_string(n[0]), nullptr, 2); }));
  expect_answers({"factor"}, by([](auto n) {
                   long long rest = n[0];
                   for (long long factor = 2; factor * factor <= rest;)
                     rest % factor == 0 ? rest /= factor : ++factor;
                   return rest;
                 }));
  expect_answers({"roman"}, [](const std::string& question) {
    const std::map<char, int> values = {{'I', 1},   {'V', 5},   {'X', 10},  {'L', 50},
                                        {'C', 100}, {'D', 500}, {'M', 1000}};
    int total = 0;
    int previous = 0;
    for (const char letter : split(question, ' ')[4]) {
      const int value = values.at(letter);
      total += previous < value ? value - 2 * previous : value;
      previous = value;
    }
    return std::to_string(total);
  });
}

TEST(Starter, PrimesAreRight) {
  // Sundaram's sieve: 2k + 1 is prime unless k is i + j + 2ij.
  constexpr int kLimit = 7'750'000;
  std::vector<char> struck(kLimit);
  for (int i = 1; 2 * i * (i + 1) < kLimit; ++i) {
    for (int k = struck[i] ? kLimit : 2 * i * (i + 1); k < kLimit; k += 2 * i + 1) struck[k] = 1;
  }
  std::vector<int> primes = {2};
  for (int k = 1; k < kLimit; ++k) {
    if (!struck[k]) primes.push_back(2 * k + 1);
  }
  expect_answers({"small-prime", "prime", "large-prime"}, [&](const std::string& question) {
    return std::to_string(primes.at(numbers_in(question)[0] - 1));
  });
}

TEST(Starter, DatesAreRight) {
  using namespace std::chrono;
  const std::vector<std::string_view> months =
      split("January February March April May June July August September October November December", ' ');
  const std::vector<std::string_view> days =
      split("Sunday Monday Tuesday Wednesday Thursday Friday Saturday", ' ');
  expect_answers({"month"}, [&](const std::string& question) {
    return std::string(months.at(numbers_in(question)[0] - 1));
  });
  expect_answers({"next"}, [&](const std::string& question) {
    const auto& cycle = question.contains("month") ? months : days;
    return std::string(
        cycle[(std::ranges::find(cycle, last_word(question)) - cycle.begin() + 1) % cycle.size()]);
  });
  expect_answers({"weekday"}, [&](const std::string& question) {
    const int month = std::ranges::find(months, split(question, ' ')[6]) - months.begin() + 1;
    const std::vector<long long> numbers = numbers_in(question);
    return std::string(days[weekday(sys_days(year(numbers[1]) / month / numbers[0])).c_encoding()]);
  });
}

// Against Debian's iso-codes, which is compiled apart from the CLDR tables that the generator reads.
TEST(Starter, IsoCodesAreRight) {
  const auto countries = read_test_file("/usr/share/iso-codes/json/iso_3166-1.json");
  const auto currencies = read_test_file("/usr/share/iso-codes/json/iso_4217.json");
  if (!countries || !currencies) GTEST_SKIP() << "the iso-codes package is absent";
  std::map<std::string, std::string> name_of;
  std::map<std::string, std::string> number_of_currency;
  const Json country_table = or_throw(parse_json(*countries));
  const Json currency_table = or_throw(parse_json(*currencies));
  for (const Json& country : member(country_table, "3166-1")) {
    for (const char* code : {"alpha_2", "alpha_3", "numeric"})
      name_of[text_of(country[code])] = text_of(country["name"]);
  }
  for (const Json& currency : member(currency_table, "4217"))
    number_of_currency[text_of(currency["alpha_3"])] = text_of(currency["numeric"]);
  expect_answers({"currency-number"},
                 [&](const std::string& question) { return number_of_currency[last_word(question)]; });

  // A model that replies with ISO's own name for a country must be right.
  int checked = 0;
  for (const Item& item : starter()) {
    if (!item.question.starts_with("Which country has the ISO")) continue;
    const std::string& name = name_of[last_word(item.question)];
    EXPECT_TRUE(std::ranges::any_of(item.answers, [&](const std::string& answer) {
      return name.contains(answer);
    })) << item.question;
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace demur::data
