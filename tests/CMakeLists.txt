# One test program for each layer that has a folder here. They run in the repository's root.
add_library(googletest STATIC
  ${DEMUR_GOOGLETEST_DIR}/googletest/src/gtest-all.cc ${DEMUR_GOOGLETEST_DIR}/googletest/src/gtest_main.cc)
target_include_directories(googletest SYSTEM PUBLIC ${DEMUR_GOOGLETEST_DIR}/googletest/include
  PRIVATE ${DEMUR_GOOGLETEST_DIR}/googletest)
target_compile_options(googletest PRIVATE -w)
if(EMSCRIPTEN)
  set(googletest_definitions -DGTEST_HAS_PTHREAD=0)
  target_compile_definitions(googletest PUBLIC ${googletest_definitions})
  target_link_options(googletest INTERFACE -O1 -sNODERAWFS -sEXIT_RUNTIME)
  set(CMAKE_EXECUTABLE_SUFFIX .cjs)
endif()

option(DEMUR_REQUIRE_SHARED "Fail a test that would skip for want of a file in ../shared" OFF)

add_custom_target(all_tests)
get_property(layers GLOBAL PROPERTY DEMUR_LAYERS)
add_library(fuzz ALIAS fuzz_targets)
foreach(layer ${layers} fuzz)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/tests/fuzz/(fuzzer|targets).cpp$")
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_include_directories(${layer}_tests PRIVATE .)
    target_compile_options(${layer}_tests PRIVATE ${DEMUR_WARNINGS} -Wno-sign-compare)
    # Any test may use a real evaluation as its example.
    target_link_libraries(${layer}_tests PRIVATE ${layer} evaluations googletest)
    demur_compile_by_folder(${layer}_tests ${sources})
    demur_precompile(${layer}_tests HEADERS gtest/gtest.h
      FLAGS -isystem${DEMUR_GOOGLETEST_DIR}/googletest/include ${googletest_definitions})
    add_test(NAME ${layer} COMMAND ${layer}_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(DEMUR_REQUIRE_SHARED)
      # It is what READ_SHARED_OR_SKIP prints as it skips.
      set_tests_properties(${layer} PROPERTIES FAIL_REGULAR_EXPRESSION "shared/[^ ]+ is absent")
    endif()
    add_dependencies(all_tests ${layer}_tests)
  endif()
endforeach()
