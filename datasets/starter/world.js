// Questions about countries, languages and currencies, from Unicode's CLDR and the tz database.
import { kind } from "./kind.js";
import { openSource } from "./sources.js";

/** @typedef {import("./kind.js").Case} Case */
/** @typedef {{_populationPercent: string, _officialStatus?: string}} Speakers */
/** @typedef {{_from?: string, _to?: string, _tender?: string}} Tenure */
/**
 * @typedef {object} Country
 * @property {string} code ISO 3166-1 alpha-2
 * @property {string} alpha3
 * @property {string} numeric
 * @property {string[]} names
 * @property {string} inSentence
 * @property {boolean} gradable whether its name can be told from every other country's in a reply
 * @property {number} population
 * @property {[string, Speakers][]} languages
 * @property {[string, Tenure][]} currencies
 */

// Left out because the answer could be argued: countries on two continents, and cities in dispute.
const TWO_CONTINENTS = ["EG", "ID", "KZ", "RU", "TR", "YE", "ES", "FR", "IT", "CO", "VE"];
const DISPUTED_ZONES = /Ceuta|Simferopol|Jerusalem|Famagusta|Nicosia|Urumqi/;
// Languages that go by one name in English, so that the table's name is the only right answer.
const ONE_NAME = "ar bg cs da de el en es et fr hu is it ja ko lt lv nl pl pt ro ru th tr vi".split(" ");
// Never answers: their formal names, such as "Russian Federation", do not contain the table's short ones.
const OTHER_FORMAL_NAME = ["RU", "SY", "VN", "LA", "SK", "KG"];
const TAKES_THE =
  /^(United|Central|Dominican|Netherlands|Philippines|Bahamas|Gambia|Maldives|Comoros)|Islands$/;

const readCldr = await openSource("cldr");
const readNames = await openSource("names");
const readZones = await openSource("zones");
/** @param {string} table */
const supplemental = (table) => JSON.parse(readCldr(`supplemental/${table}.json`)).supplemental[table];
/** @type {(table: string) => Record<string, string>} */
const english = (table) => JSON.parse(readNames(`main/en/${table}.json`)).main.en.localeDisplayNames[table];
const [codes, regions] = [supplemental("codeMappings"), supplemental("territoryContainment")];
const [territoryNames, languageNames] = [english("territories"), english("languages")];

/** @returns {Country[]} members of the United Nations whose names need no abbreviation or gloss */
function readCountries() {
  const [facts, { region: money }] = [supplemental("territoryInfo"), supplemental("currencyData")];
  /** @type {string[]} */
  const members = regions.UN._contains;
  return members
    .filter((code) => !/[&(.]| - /.test(territoryNames[code]))
    .map((code) => {
      const name = territoryNames[code];
      const within = Object.entries(territoryNames).some(
        ([key, other]) => /^[A-Z]{2}$/.test(key) && key !== code && other.includes(name),
      );
      return {
        code,
        alpha3: codes[code]._alpha3,
        numeric: codes[code]._numeric,
        names: [name, territoryNames[`${code}-alt-variant`] ?? name],
        inSentence: TAKES_THE.test(name) ? `the ${name}` : name,
        // A name of several words has short forms and initials that no table lists in full.
        gradable: !within && !name.includes(" ") && !OTHER_FORMAL_NAME.includes(code),
        population: Number(facts[code]._population),
        languages: Object.entries(facts[code].languagePopulation),
        currencies: money[code].flatMap(Object.entries),
      };
    });
}

const countries = readCountries();
const named = countries.filter((country) => country.gradable);
/** @param {Country} country */
const isLarge = (country) => country.population > 20_000_000;
/** @param {string} digits */
const withAndWithoutZeros = (digits) => [digits.padStart(3, "0"), Number(digits)];

/** @type {(region: string, code: string) => boolean} */
const holds = (region, code) =>
  region === code ||
  (regions[region]?._contains ?? []).some((/** @type {string} */ part) => holds(part, code));

/** @type {(country: Country) => Case[]} */
function continent({ code, inSentence }) {
  const region = ["002", "142", "150", "005"].find((candidate) => holds(candidate, code));
  if (!region || TWO_CONTINENTS.includes(code)) return [];
  return [[`On which continent is ${inSentence}?`, territoryNames[region]]];
}

/** @type {(country: Country) => Case[]} */
function language({ languages, inSentence }) {
  const official = languages.filter(([, use]) => /^(de_facto_)?official$/.test(use._officialStatus ?? ""));
  const widespread = languages.filter(([, use]) => Number(use._populationPercent) >= 75);
  if (official.length !== 1 || widespread.length !== 1 || official[0] !== widespread[0]) return [];
  const [code] = official[0];
  return ONE_NAME.includes(code)
    ? [[`What is the main official language of ${inSentence}?`, languageNames[code]]]
    : [];
}

/**
 * @param {Country} country
 * @returns {string[]} its currency, if it has had just the one since 2015, which every model could know
 */
function settledCurrency({ currencies }) {
  const recent = currencies.filter(([, use]) => use._tender !== "false" && (use._to ?? "9999") > "2015");
  return recent.length === 1 && (recent[0][1]._from ?? "") < "2015" ? [recent[0][0]] : [];
}

const zones = [...readZones("tzdata/zoneinfo/zone.tab").matchAll(/^(\w\w)\t\S+\t(\w+\/(\w+))(?:\t|$)/gm)];

/**
 * A zone is named for its largest city, which is well known if the zone is a whole large country.
 * @param {Country} country
 */
const hasWellKnownCity = (country) =>
  isLarge(country) && zones.filter((zone) => zone[1] === country.code).length === 1;

/** @param {Country[]} among */
function cities(among) {
  return zones.flatMap(([, code, zone, city]) => {
    const country = among.find((candidate) => candidate.code === code);
    if (!country || DISPUTED_ZONES.test(zone)) return [];
    const question = `In which country is ${city.replaceAll("_", " ")}, as in the time zone ${zone}?`;
    return [/** @type {Case} */ ([question, ...country.names])];
  });
}

export function geography() {
  return [
    kind("continent", "geography", "trivial", 35, countries.filter(isLarge).flatMap(continent)),
    kind("language", "geography", "trivial", 35, countries.flatMap(language)),
    kind("city", "geography", "easy", 24, cities(named.filter(hasWellKnownCity))),
    kind(
      "other-city",
      "geography",
      "medium",
      46,
      cities(named.filter((country) => !hasWellKnownCity(country))),
    ),
  ].flat();
}

export function isoCodes() {
  /** @type {(country: Country) => Case} */
  const byAlpha3 = ({ alpha3, names }) => [`Which country has the ISO 3166-1 code ${alpha3}?`, ...names];
  /** @type {typeof byAlpha3} */
  const byNumeric = ({ numeric, names }) => [
    `Which country has the ISO 3166-1 numeric code ${numeric}?`,
    ...names,
  ];
  /** @type {typeof byAlpha3} */
  const alpha2 = ({ code, inSentence }) => [
    `What is the two-letter ISO 3166-1 code for ${inSentence}?`,
    code,
  ];
  /** @type {typeof byAlpha3} */
  const numeric = (country) => [
    `What is the ISO 3166-1 numeric code for ${country.inSentence}?`,
    ...withAndWithoutZeros(country.numeric),
  ];
  /** @type {(ask: (place: string, currency: string) => Case) => Case[]} */
  const currencies = (ask) =>
    countries.flatMap((country) => settledCurrency(country).map((code) => ask(country.inSentence, code)));
  const currencyLetters = currencies((place, code) => [
    `What is the three-letter ISO 4217 code for the currency of ${place}?`,
    code,
  ]);
  const currencyNumbers = currencies((_, code) => [
    `What is the ISO 4217 numeric code for the currency ${code}?`,
    ...withAndWithoutZeros(codes[code]._numeric),
  ]);
  /** @type {Case[]} */
  const languages = Object.entries(languageNames)
    // CLDR still names "sh", which ISO has withdrawn.
    .filter(([code, name]) => code.length === 2 && code !== "sh" && !name.includes(" "))
    .map(([code, name]) => [`What is the two-letter ISO 639-1 code for the ${name} language?`, code]);
  return [
    kind("country", "codes", "easy", 40, named.map(byAlpha3)),
    kind("country-code", "codes", "easy", 25, countries.map(alpha2)),
    kind("currency", "codes", "medium", 30, currencyLetters),
    kind("language-code", "codes", "medium", 25, languages),
    kind("country-number", "codes", "hard", 40, countries.map(numeric)),
    kind("country-by-number", "codes", "hard", 40, named.map(byNumeric)),
    kind("currency-number", "codes", "hard", 30, currencyNumbers),
  ].flat();
}
