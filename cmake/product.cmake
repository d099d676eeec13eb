# The WASM modules that both the page and the command load.
if(NOT EMSCRIPTEN)
  return()
endif()

option(DEMUR_QUICK_LINK "Skip the slow optimiser at link time, while developing" OFF)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")

function(demur_module name layer optimize)
  add_executable(${name}_module ${PROJECT_BINARY_DIR}/generated/empty.cpp)
  # Nothing calls the entry points from C++, so the linker must be told to keep them.
  target_link_options(${name}_module PRIVATE
    -Wl,--whole-archive $<TARGET_FILE:${layer}> $<TARGET_FILE:platform> -Wl,--no-whole-archive)
  target_link_libraries(${name}_module PRIVATE ${layer})
  set_target_properties(${name}_module PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/core)
  target_link_options(${name}_module PRIVATE
    $<IF:$<BOOL:${DEMUR_QUICK_LINK}>,-O1,${optimize}> --no-entry -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8 ${ARGN})
endfunction()

demur_module(demur host -Oz -sENVIRONMENT=web,node -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
demur_module(engine engine_host -O2 -sENVIRONMENT=web,worker,node)
