# The estimator alone, compiled as it is in the product, for bench/copula.js.
if(EMSCRIPTEN)
  add_executable(copula_bench EXCLUDE_FROM_ALL bench/copula.cpp)
  target_compile_options(copula_bench PRIVATE ${DEMUR_WARNINGS} ${DEMUR_OPTIMIZE_HOT})
  target_link_libraries(copula_bench PRIVATE evaluations)
  target_link_options(copula_bench PRIVATE -O2 --no-entry -sENVIRONMENT=node -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=_fit_rho,_all_metrics)
  set_target_properties(copula_bench PROPERTIES SUFFIX .mjs)
endif()

# Simulated runs through the real runner, for bench/planning.js.
if(EMSCRIPTEN)
  add_executable(planning_bench EXCLUDE_FROM_ALL bench/planning.cpp)
  target_link_options(planning_bench PRIVATE -O1 -sENVIRONMENT=node -sEXIT_RUNTIME)
  set_target_properties(planning_bench PROPERTIES SUFFIX .cjs)
else()
  # Never built: it tells the linter how to read the file.
  add_library(planning_bench OBJECT EXCLUDE_FROM_ALL bench/planning.cpp)
endif()
target_include_directories(planning_bench PRIVATE tests)
target_compile_options(planning_bench PRIVATE ${DEMUR_WARNINGS} ${DEMUR_OPTIMIZE})
target_link_libraries(planning_bench PRIVATE evaluations)
