# The parsers as fuzz targets. tests/CMakeLists.txt replays their inputs; `npm run fuzz` builds the fuzzer.
add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL tests/fuzz/targets.cpp)
target_link_libraries(fuzz_targets PUBLIC evaluations engine)
target_compile_options(fuzz_targets PRIVATE ${DEMUR_WARNINGS})
demur_precompile(fuzz_targets)

if(DEMUR_FUZZ)
  add_executable(fuzzer tests/fuzz/fuzzer.cpp)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  # Never built: it tells the linter how to read the file.
  add_library(fuzzer OBJECT EXCLUDE_FROM_ALL tests/fuzz/fuzzer.cpp)
endif()
target_link_libraries(fuzzer PRIVATE fuzz_targets)
