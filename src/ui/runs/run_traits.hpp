// A run's settings, each in a few words, for the titles of runs that would otherwise read alike.
#pragma once

#include <span>
#include <string>

#include "base/json_fwd.hpp"
#include "run/run.hpp"

namespace demur::ui {

// The most telling first. They are stored, so they must not be renamed.
std::span<const char* const> trait_names();

// An object with a text for each of those names.
Json traits_of(const run::Run& run, const std::string& grader);

}  // namespace demur::ui
