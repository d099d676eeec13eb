#include "grade/text/words.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"

namespace demur::grade {
namespace {

using Synonyms = std::unordered_map<std::string_view, std::string_view>;

// Groups are split by commas, and each word stands for the first of its group.
Synonyms synonyms(std::string_view groups) {
  Synonyms table;
  for (const auto group : split(groups, ',')) {
    const auto words = split(group, ' ');
    for (const auto word : words) table[word] = words.front();
  }
  return table;
}

std::string_view look_up(const Synonyms& table, std::string_view word) {
  const auto found = table.find(word);
  return found == table.end() ? "" : found->second;
}

}  // namespace

Words::Words(std::string_view spaced) {
  for (const auto word : split(spaced, ' ')) set.insert(word);
}

bool is_one_of(std::string_view word, std::string_view spaced) {
  if (word.empty()) return false;
  for (auto at = spaced.find(word); at != std::string_view::npos; at = spaced.find(word, at + 1)) {
    const auto end = at + word.size();
    if ((at == 0 || spaced[at - 1] == ' ') && (end == spaced.size() || spaced[end] == ' ')) return true;
  }
  return false;
}

char32_t first_letter(const Token& token) {
  std::size_t offset = 0;
  return next_code_point(token.text, offset);
}

bool mentions(Tokens tokens, std::string_view spaced) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return is_one_of(token.text, spaced); });
}

bool opens_conclusion(Tokens sentence) {
  return is_one_of(sentence[0].text, "therefore thus hence so overall consequently") ||
         mentions(sentence.first(std::min<std::size_t>(sentence.size(), 2)),
                  "summary conclusion answer summarize");
}

bool is_country(Tokens tokens) {
  const auto run_together = [](Tokens name) {
    std::string letters;
    for (const Token& token : name)
      if (!is_article(token.text) || token.gap == Gap::dot) letters += token.text;
    return letters;
  };
  static const auto kNames = [&] {
#include "grade/match/countries.inc"
    std::unordered_set<std::string> names = {"usa", "us", "uk", "england", "scotland", "wales", "turkey"};
    for (const auto name : kCountries) names.insert(run_together(tokenize(name)));
    return names;
  }();
  return kNames.contains(run_together(tokens));
}

bool is_article(std::string_view word) { return word == "a" || word == "an" || word == "the"; }

bool is_function_word(std::string_view word) {
  static const Words kWords(
      "a an the and or but of in on at to for from by with as into onto upon about around approximately "
      "roughly is are was were be been being am do does did has have had will would can could should might "
      "it its he she they him his her their them i me my we our you your this that these those there here "
      "which who whom whose what when where why how so than then also such some any very just if while "
      "during within via");
  return kWords.has(word);
}

bool is_title(std::string_view word) {
  static const Words kWords(
      "mr mrs ms miss dr doctor prof professor sir dame lord lady rev reverend hon jr sr phd president "
      "senator governor king queen prince princess emperor pope general gen colonel col captain capt "
      "lieutenant lt major admiral justice judge shri sri smt actor actress singer");
  return kWords.has(word);
}

std::string_view unit_named(std::string_view word) {
  static const auto kUnits = synonyms(
      "km kilometer kilometers kilometre kilometres kms,m meter meters metre metres,cm centimeter "
      "centimeters centimetre centimetres,mm millimeter millimeters millimetre millimetres,mi mile miles,ft "
      "foot feet,inch inches,yd yard yards,kg kilogram kilograms kilos,g gram grams,mg milligram "
      "milligrams,lb lbs pound pounds,oz ounce ounces,ton tons tonne tonnes,l liter liters litre litres,ml "
      "milliliters millilitres,sec secs seconds,min mins minute minutes,hr hrs hour hours,day days,week "
      "weeks,month months,yr yrs year years,c celsius centigrade,f fahrenheit,kelvin,acre acres,ha hectare "
      "hectares,bc bce,ad ce,kb kilobytes,mb megabytes,gb gigabytes,hz hertz,khz,mhz,ghz,usd dollar "
      "dollars,eur euro euros,am,pm,w watt watts,kw kilowatt kilowatts,mw megawatt megawatts,v volt volts");
  return look_up(kUnits, word);
}

std::string_view abbreviated(std::string_view word) {
  static const auto kTable = synonyms(
      "st saint street,mt mount,dr doctor,prof professor,jr junior,sr senior,co company,corp corporation,ltd "
      "limited,inc incorporated,univ university,dept department,ave avenue,rd road,vs versus,bc bce,ad ce,tv "
      "television,center centre,theater theatre,gray grey,sulfur sulphur,cesium caesium,defense "
      "defence,program programme");
  const auto word_for = look_up(kTable, word);
  return word_for.empty() ? unit_named(word) : word_for;
}

std::string_view stem(const Token& token) {
  std::string_view word = token.text;
  if (token.number) return word;
  const auto drop = [&](std::string_view suffix, std::size_t keep) {
    const bool fits = word.size() >= suffix.size() + keep && word.ends_with(suffix);
    if (fits) word.remove_suffix(suffix.size());
    return fits;
  };
  if (!word.ends_with("ss")) drop("s", 3);
  if (!drop("ing", 3) && !drop("ied", 3) && !drop("ed", 3) && !drop("ie", 3) && !drop("e", 3)) drop("y", 3);
  return word;
}

}  // namespace demur::grade
