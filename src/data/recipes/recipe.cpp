#include "data/recipes/recipe.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"

namespace demur::data {
namespace {

constexpr std::string_view kRecipeSuffix = ".json";

RecipeFile parse_file(const Json& object) {
  RecipeFile file;
  file.path = text_of(member(object, "path"));
  for (const Json& url : member(object, "urls")) file.urls.push_back(text_of(url));
  file.sha256 = text_of(member(object, "sha256"));
  file.size = static_cast<std::size_t>(number_of(member(object, "size")));
  file.directions = text_of(member(object, "directions"));
  file.packing = text_of(member(object, "packing"));
  for (const EmbeddedFile& embedded : dataset_files()) {
    if (embedded.name == file.path) file.built_in = embedded.bytes;
  }
  return file;
}

// These files are the project's own, and the tests check that each is complete.
Recipe parse_recipe(const EmbeddedFile& source) {
  const Json object = or_throw(parse_json(source.bytes, source.name));
  Recipe recipe;
  recipe.name = source.name.substr(0, source.name.size() - kRecipeSuffix.size());
  recipe.title = text_of(member(object, "title"));
  recipe.description = text_of(member(object, "description"));
  recipe.benchmark = text_of(member(object, "benchmark"));
  recipe.licence = text_of(member(object, "licence"));
  recipe.credit = text_of(member(object, "credit"));
  recipe.reader = text_of(member(object, "reader"));
  recipe.count = static_cast<std::size_t>(number_of(member(object, "count")));
  for (const Json& file : member(object, "files")) recipe.files.push_back(parse_file(file));
  for (const Json& part : member(object, "parts")) recipe.parts.push_back(text_of(part));
  return recipe;
}

}  // namespace

std::span<const Recipe> all_recipes() {
  static const std::vector<Recipe> recipes = [] {
    std::vector<Recipe> parsed;
    for (const EmbeddedFile& file : dataset_files()) {
      if (file.name.ends_with(kRecipeSuffix)) parsed.push_back(parse_recipe(file));
    }
    std::erase_if(parsed, [](const Recipe& recipe) { return recipe.benchmark.empty(); });
    return parsed;
  }();
  return recipes;
}

const Recipe* find_recipe(std::string_view name) {
  const std::span<const Recipe> recipes = all_recipes();
  const auto found = std::ranges::find(recipes, name, &Recipe::name);
  return found == recipes.end() ? nullptr : &*found;
}

Recipe reference_recipe(std::string_view name) {
  const std::string file_name = fmt("{}{}", name, kRecipeSuffix);
  for (const EmbeddedFile& file : dataset_files()) {
    if (file.name == file_name) return parse_recipe(file);
  }
  throw Error{file_name, "there is no such recipe", "Build Demur again."};
}

std::vector<const Recipe*> parts_of(const Recipe& recipe) {
  if (recipe.parts.empty()) return {&recipe};
  std::vector<const Recipe*> parts;
  for (const std::string& name : recipe.parts) {
    const Recipe* part = find_recipe(name);
    if (!part || !part->parts.empty())
      throw Error{place_of(recipe), fmt("its part \"{}\" is not a recipe with files", name),
                  "Correct the recipe."};
    parts.push_back(part);
  }
  return parts;
}

std::vector<const RecipeFile*> files_of(const Recipe& recipe) {
  std::vector<const RecipeFile*> files;
  for (const Recipe* part : parts_of(recipe)) {
    for (const RecipeFile& file : part->files) {
      if (std::ranges::find(files, file.path, &RecipeFile::path) == files.end()) files.push_back(&file);
    }
  }
  return files;
}

bool is_packed(const RecipeFile& file, std::string_view bytes) {
  const std::string_view packing = file.packing;
  if (packing == "parquet") return bytes.starts_with("PAR1");
  if (packing == "bzip2") return bytes.starts_with("BZh");
  if (packing == "gzip" || packing.starts_with("tar.gz:")) return bytes.starts_with("\x1f\x8b");
  return packing.starts_with("zip:") && bytes.starts_with("PK\x03\x04");
}

Result<> check_recipe_count(const Recipe& recipe, std::size_t found) {
  if (found == 0)
    return fail(place_of(recipe), "its files hold no items", "Use the files that the recipe names.");
  if (recipe.count == 0 || found == recipe.count) return {};
  return fail(place_of(recipe),
              fmt("its files hold {}, not {}", counted(found, "item"), with_commas(recipe.count)),
              "Use the files that the recipe names.");
}

Result<> check_recipe_file(const RecipeFile& file, std::string_view bytes, const std::string& origin) {
  if (file.sha256.empty()) return {};
  const std::string sha256 = sha256_hex(bytes);
  if (sha256 == file.sha256) return {};
  return fail(origin,
              fmt("this is not the pinned {}: it has {} and the SHA-256 hash {}, not {} and {}", file.path,
                  counted(bytes.size(), "byte"), sha256, counted(file.size, "byte"), file.sha256),
              file.urls.empty() ? "Restore the original file."
                                : fmt("Replace it with an unchanged copy of {}", file.urls.front()));
}

std::string place_of(const Recipe& recipe) { return fmt("the recipe \"{}\"", recipe.name); }

bool is_built_in(const Recipe& recipe) {
  return recipe.parts.empty() &&
         std::ranges::none_of(recipe.files, [](const RecipeFile& file) { return file.built_in.empty(); });
}

std::string titles_of(std::span<const std::string> parts) {
  std::vector<std::string> titles;
  titles.reserve(parts.size());
  for (const std::string& part : parts) titles.push_back(find_recipe(part)->title);
  return listed(titles);
}

}  // namespace demur::data
