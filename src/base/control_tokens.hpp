// The tokens with which a chat template marks turns. A badly set up server leaks them into replies.
#pragma once

#include <string_view>

namespace demur {

// `text` up to the token that ends its turn, without any other control tokens or spaces at either end.
std::string_view without_control_tokens(std::string_view text);

}  // namespace demur
