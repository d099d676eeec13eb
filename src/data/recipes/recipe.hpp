// Named datasets: the files in datasets/, which say where public data is and how to read it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/embedded.hpp"
#include "data/items/item.hpp"

namespace demur::data {

struct RecipeFile {
  std::string path;               // under the folder that --data names, and its name in the cache
  std::vector<std::string> urls;  // at a fixed revision; tried in order
  std::string sha256;  // empty where it could not be pinned: the reader then checks the shape and count
  std::size_t size = 0;
  std::string_view built_in;  // the bytes, for data that ships with the project: nothing to download
  std::string directions;     // for a file that the user must supply: where to get it
  // What the host undoes before the reader sees it: "parquet" (to JSON Lines, one object a row), "bzip2",
  // "gzip", or "zip:MEMBER" and "tar.gz:MEMBER" for one file of an archive. Empty for none.
  std::string packing;
};

struct Recipe {
  std::string name;  // "simpleqa"
  std::string title;
  std::string description;  // one sentence
  std::string benchmark;    // the one it suits
  std::string licence;
  std::string credit;
  std::string reader;     // which function turns its files into items
  std::size_t count = 0;  // 0 where it is not known
  std::vector<RecipeFile> files;
  std::vector<std::string> parts;  // in place of files: it is these recipes' items, one after another
};

// What the build compiled in from datasets/: each .json is a recipe, and each .jsonl is data.
std::span<const EmbeddedFile> dataset_files();

std::span<const Recipe> all_recipes();
const Recipe* find_recipe(std::string_view name);

// A recipe with no benchmark names data other than questions. Only this function finds it.
Recipe reference_recipe(std::string_view name);

// The recipes that hold its files: its parts, or else itself. Throws Error if a part does not exist.
std::vector<const Recipe*> parts_of(const Recipe& recipe);

// What an error calls it.
std::string place_of(const Recipe& recipe);

// Its files or those of its parts, each path once.
std::vector<const RecipeFile*> files_of(const Recipe& recipe);

// Whether `bytes` begin as the file's packing does. A copy that is already unpacked is read as it is.
bool is_packed(const RecipeFile& file, std::string_view bytes);

// Fails unless `bytes`, which came from `origin`, are the file that the recipe pins, if it pins one.
Result<> check_recipe_file(const RecipeFile& file, std::string_view bytes, const std::string& origin);

// Fails unless the recipe's count, if it has one, is `found`.
Result<> check_recipe_count(const Recipe& recipe, std::size_t found);

// Whether it ships with the project, so that nothing has to be downloaded.
bool is_built_in(const Recipe& recipe);

// "A and B", for these names of recipes.
std::string titles_of(std::span<const std::string> parts);

}  // namespace demur::data
