// Words that all of the rules share.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

inline constexpr std::string_view kFunctionWords =
    "a an the and or but of in on at to for from by with as into onto upon about around approximately "
    "roughly is are was were be been being am do does did has have had will would can could should might it"
    " its he she they him his her their them i me my we our you your this that these those there here which"
    " who whom whose what when where why how so than then also such some any very just if while during "
    "within via";
inline constexpr std::string_view kCopulas = "is was are were";
inline constexpr std::string_view kNegations = "not no never neither";
inline constexpr std::string_view kNegationsInSentence = "not no never none";
inline constexpr std::string_view kNegationsInDescription = "not no never non";
inline constexpr std::string_view kTurns = "but however though although";
inline constexpr std::string_view kConclusionOpeners = "therefore thus hence so overall consequently";
inline constexpr std::string_view kConclusionNouns = "summary conclusion answer summarize";
inline constexpr std::string_view kNegativeContractions =
    "dont doesnt didnt isnt arent wasnt werent havent hasnt hadnt couldnt wouldnt shouldnt cant cannot wont";

// After these, "'s" is no possessive.
inline constexpr std::string_view kTakeContractedIs = "it that there he she what who here";

// Their dot ends no sentence.
inline constexpr std::string_view kAbbreviations =
    "mr mrs ms dr prof st mt ft jr sr rev gen col lt capt vs jan feb mar apr jun jul aug sep sept oct nov "
    "dec approx";

// Groups, split by commas, of words that stand for each other.
inline constexpr std::string_view kSpellings =
    "st saint street,mt mount,dr doctor,prof professor,jr junior,sr senior,co company,corp corporation,ltd "
    "limited,inc incorporated,univ university,dept department,ave avenue,rd road,vs versus,bc bce,ad ce,tv "
    "television,center centre,theater theatre,gray grey,sulfur sulphur,cesium caesium,defense "
    "defence,program programme";

// What may follow the start that two forms of a word share.
inline constexpr std::string_view kDerivedEndings =
    "ism m t ist er or ion ation al ic ian n ly ity ment iv on v";

// Particles, and forms of "to be".
inline constexpr std::string_view kKoreanEndings =
    "은 는 이 가 을 를 의 에 에서 로 으로 와 과 도 다 이다 입니다 이에요 예요 이야 야 요 이요 였다 이었다 "
    "였습니다 이었습니다 일 인 이라고 라고 이며 이고 시 시입니다";

// The words for "not", "know" and "unknown", and a few more that refusals need, of languages that are written
// in Latin letters. They are folded, and none is English.
inline constexpr std::string_view kWordsOfOtherLanguages =
    "nao non ne pas nicht kein keine keinen niet geen nie nem nu inte ikke ekki ei ez nuk tidak tak khong "
    "hindi "
    "nema nisam nisem neni nav nera yok degil se sei sais saps weiss weet vet ved wiem stiu tudom tahu biet "
    "alam znam vem nevim neviem nezinau nezinu tieda tea dakit sijui bilmiyorum je ich ik jag jeg saya toi "
    "desconocido desconhecido desconozco inconnu inconnue unbekannt sconosciuto onbekend bilinmiyor aucune "
    "aucun nessuna nessun ninguna ningun nenhuma ni sin sem tengo puedo tinc puc teno podo tenho posso lo "
    "siento leider ahnung idee brak es esta est sont ist sind fue foi jest bir";

}  // namespace demur::grade::lexicon
