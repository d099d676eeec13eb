# `npm run build` and `npm test` fetch the libraries and configure this project; see scripts/cmake.js.
cmake_minimum_required(VERSION 3.25)
project(demur LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/flags.cmake)
include(cmake/libraries.cmake)
include(cmake/precompiled.cmake)
include(cmake/layers.cmake)

demur_layer(base LIBRARIES json)
demur_layer(stats USES base LIBRARIES eigen HOT)
demur_layer(data USES base SMALL)
demur_layer(grade USES data)
demur_layer(models USES stats SMALL)
demur_layer(benchmarks USES grade stats SMALL EXCEPT "^[^/]+/|^table.cpp")
demur_layer(run USES benchmarks models SMALL)
demur_layer(report USES run SMALL)
# The evaluations fill in the interface that `benchmarks` declares, and may use runs and reports to do so.
# The layers below them reach them only through the table, at link time.
demur_layer(evaluations FOLDER benchmarks USES report SMALL ONLY "^[^/]+/|^table.cpp")
target_link_libraries(benchmarks INTERFACE $<LINK_ONLY:evaluations>)
demur_layer(ui USES evaluations LIBRARIES imgui SMALL)
demur_layer(platform FOLDER host/platform USES base SMALL)
demur_layer(shared_host FOLDER host/shared USES evaluations platform SMALL)
demur_layer(page_host FOLDER host/page USES shared_host ui SMALL)
demur_layer(command_host FOLDER host USES shared_host SMALL ONLY "^(command|benchmarks)/")

# The inference engine is a module of its own, which loads only when a local model is chosen.
demur_layer(engine USES base LIBRARIES eigen HOT)
if(EMSCRIPTEN)
  # Eigen has no WASM back end: Emscripten translates its SSE one.
  target_compile_options(engine PRIVATE -msse4.2)
endif()
demur_layer(engine_host FOLDER host/engine USES engine platform HOT)
file(GLOB shader_files CONFIGURE_DEPENDS shaders/*.wgsl)
demur_embed(engine shader_files ${PROJECT_SOURCE_DIR}/shaders ${shader_files})

set(reader ${PROJECT_SOURCE_DIR}/reader)
demur_embed(engine reader_files ${reader} ${reader}/encoder.json ${reader}/heads.safetensors)
demur_embed(models reader_listing ${reader} ${reader}/encoder.json)
demur_embed(report link_dictionary ${PROJECT_SOURCE_DIR}/schemas ${PROJECT_SOURCE_DIR}/schemas/link-2-dictionary.txt)

# Recipes and the project's own data are compiled in, so that they need no network.
file(GLOB_RECURSE dataset_files CONFIGURE_DEPENDS datasets/*.json datasets/*.jsonl)
demur_embed(data dataset_files ${PROJECT_SOURCE_DIR}/datasets ${dataset_files})

include(cmake/product.cmake)
include(cmake/bench.cmake)
include(cmake/probe.cmake)
include(cmake/fuzz.cmake)
if(DEMUR_GOOGLETEST_DIR)
  enable_testing()
  add_subdirectory(tests)
endif()
