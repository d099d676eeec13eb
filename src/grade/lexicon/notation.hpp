// Labels, markup and the words of formulas.
#pragma once

#include <string_view>

namespace demur::grade::lexicon {

inline constexpr std::string_view kAnswerLabels =
    "answer guess antwort respuesta resposta risposta réponse Ответ ответ 答案 答え 回答 정답";

// After these, a label need not start its line.
inline constexpr std::string_view kAnswerQualifiers = "final my exact correct best";

inline constexpr std::string_view kConfidenceLabels = "confidence certainty";
inline constexpr std::string_view kLatexLayout =
    "text textbf textit textrm mathrm mathbf mbox boxed left right displaystyle quad qquad";
inline constexpr std::string_view kCitationPrefixes = "^ doc source ref";
inline constexpr std::string_view kFormulaSymbols = "π pi i e x";
inline constexpr std::string_view kFunctionNames = "ln log sin cos tan exp";

}  // namespace demur::grade::lexicon
