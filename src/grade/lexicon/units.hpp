// Numbers in words, and units of measure.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

inline constexpr std::string_view kCardinals =
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen";
inline constexpr std::string_view kOrdinals =
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth";
inline constexpr std::string_view kTens = "twenty thirty forty fifty sixty seventy eighty ninety hundred";
inline constexpr std::string_view kOrdinalTens =
    "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth hundredth";
inline constexpr std::string_view kNumberSuffixes = "st nd rd th s";
inline constexpr std::string_view kMillions = "mn mln mil millions";

// Groups, split by commas. The first word of each names the unit.
inline constexpr std::string_view kUnitNames =
    "km kilometer kilometers kilometre kilometres kms,m meter meters metre metres,cm centimeter centimeters"
    " centimetre centimetres,mm millimeter millimeters millimetre millimetres,mi mile miles,ft foot "
    "feet,inch inches,yd yard yards,kg kilogram kilograms kilos,g gram grams,mg milligram milligrams,lb lbs"
    " pound pounds,oz ounce ounces,ton tons tonne tonnes,l liter liters litre litres,ml milliliters "
    "millilitres,sec secs seconds,min mins minute minutes,hr hrs hour hours,day days,week weeks,month "
    "months,yr yrs year years,c celsius centigrade,f fahrenheit,kelvin,acre acres,ha hectare hectares,bc "
    "bce,ad ce,kb kilobytes,mb megabytes,gb gigabytes,hz hertz,khz,mhz,ghz,usd dollar dollars,eur euro "
    "euros,am,pm,w watt watts,kw kilowatt kilowatts,mw megawatt megawatts,v volt volts";

struct UnitSize {
  std::string_view unit;
  std::string_view base;
  double size = 1;  // in `base`
};

// Only units of one exact size: not tons or months.
inline constexpr UnitSize kUnitSizes[] = {{"mm", "m", 0.001},
                                          {"cm", "m", 0.01},
                                          {"m", "m"},
                                          {"km", "m", 1000},
                                          {"inch", "m", 0.0254},
                                          {"ft", "m", 0.3048},
                                          {"yd", "m", 0.9144},
                                          {"mi", "m", 1609.344},
                                          {"mg", "g", 0.001},
                                          {"g", "g"},
                                          {"kg", "g", 1000},
                                          {"oz", "g", 28.349523125},
                                          {"lb", "g", 453.59237},
                                          {"ml", "l", 0.001},
                                          {"l", "l"},
                                          {"sec", "sec"},
                                          {"min", "sec", 60},
                                          {"hr", "sec", 3600},
                                          {"day", "sec", 86400},
                                          {"week", "sec", 604800},
                                          {"hz", "hz"},
                                          {"khz", "hz", 1e3},
                                          {"mhz", "hz", 1e6},
                                          {"ghz", "hz", 1e9},
                                          {"w", "w"},
                                          {"kw", "w", 1e3},
                                          {"mw", "w", 1e6}};

}  // namespace demur::grade::lexicon
