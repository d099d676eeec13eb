#include "host/command/named_runs.hpp"

#include <algorithm>

#include "host/command/files.hpp"
#include "host/command/run_file.hpp"

namespace demur::host {

Task<std::vector<report::NamedRun>> read_named_runs(std::vector<std::string> paths,
                                                    std::list<run::Run>& held) {
  std::vector<report::NamedRun> runs;
  for (const std::string& path : paths) {
    if (std::ranges::contains(runs, path, &report::NamedRun::name))
      throw Error{path, "it is given twice", "Name each run once."};
    held.push_back(co_await read_run_file(path));
    runs.push_back({path, &held.back()});
  }
  co_return runs;
}

std::size_t result_named(std::span<const report::Contender> all, const std::string& wanted,
                         std::string option) {
  auto found = report::find_contender(all, wanted);
  if (!found) found.error().place = std::move(option);
  return or_throw(std::move(found));
}

}  // namespace demur::host
