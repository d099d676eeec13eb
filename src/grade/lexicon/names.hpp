// Words in and around proper names.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

inline constexpr std::string_view kTitles =
    "mr mrs ms miss dr doctor prof professor sir dame lord lady rev reverend hon jr sr phd president "
    "senator governor king queen prince princess emperor pope general gen colonel col captain capt "
    "lieutenant lt major admiral justice judge shri sri smt actor actress singer";
inline constexpr std::string_view kNameParticles =
    "of the de da del della di du van von der den la le al el bin ibn y";

// Groups, split by commas.
inline constexpr std::string_view kNicknames =
    "william bill billy will,robert bob bobby rob,james jim jimmy jamie,john jack johnny,richard dick rick "
    "ricky,edward ed eddie ted,michael mike mick,thomas tom tommy,joseph joe joey,charles charlie "
    "chuck,anthony tony,elizabeth liz beth betty,margaret maggie peggy,katherine catherine kate katie "
    "kathy,david dave,stephen steven steve,andrew andy,daniel dan danny,nicholas nick,henry harry "
    "hank,lawrence larry,kenneth ken kenny";

// These say what kind of thing is named.
inline constexpr std::string_view kGenericNouns =
    "university college school institute academy river lake sea ocean mount mountain mountains island "
    "islands city town county district province state states region republic kingdom empire dynasty company"
    " corporation inc ltd co group club fc team party award awards prize medal museum hospital church "
    "stadium park street road language family war battle act treaty gospel book records studios hall "
    "theatre theater bay desert valley peninsula system";

// These make a name another's.
inline constexpr std::string_view kDistinguishers =
    "north south east west northern southern eastern western new equatorial upper lower anti non vice";

inline constexpr std::string_view kHanDistinguishers = "東 东 西 南 北 新";
inline constexpr std::string_view kShortAcronyms = "us uk un eu";

// These may follow a city in the place of its state.
inline constexpr std::string_view kWiderRegions = "usa us u uk united england";

inline constexpr std::string_view kNumberedParts = "season series episode chapter volume number no";

// In an accepted answer.
inline constexpr std::string_view kAliasNotes =
    "or also known called as aka accept accepted acceptable is are locally formerly now";

}  // namespace demur::grade::lexicon
