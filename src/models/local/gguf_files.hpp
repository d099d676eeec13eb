// Which of the GGUF files of a repository or a folder to run. Only their names are read.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "models/model.hpp"

namespace demur::models {

bool is_gguf_name(std::string_view name);

// Its `model` is a GGUF file on disk. With a `file`, it is a repository that happens to be called so.
inline bool names_gguf_file(const ModelSpec& spec) { return spec.file.empty() && is_gguf_name(spec.model); }

// Certain only once its files have been found, which fills in `file`.
inline bool is_gguf(const ModelSpec& spec) { return !spec.file.empty() || is_gguf_name(spec.model); }

// "Q4_K_M" for "m-q4_k_m.gguf". Empty where the name has none.
std::string type_in_name(std::string_view name);

// `name` itself, unless it is a later part of a split file.
std::string first_part_of(std::string_view name);

// The files that hold a model, each split one by its first part.
std::vector<std::string> gguf_choices(std::span<const std::string> present);

// `wanted` is a name or a type, or empty for the usual preference. Errors have `model` as their place.
Result<std::string> choose_gguf(const std::string& model, std::span<const std::string> present,
                                std::string_view wanted);

// `first` alone, or all the parts that it begins.
Result<std::vector<std::string>> gguf_parts(const std::string& model, std::span<const std::string> present,
                                            const std::string& first);

// Names the unnamed models that differ in their `file`: "SmolLM2-GGUF (Q8_0)".
void name_files_apart(std::vector<ModelSpec>& models);

}  // namespace demur::models
