# The WASM modules. The page and the command link the same libraries, and each leaves out the other's host,
# which keeps the page's first load within 1.5 MB.
if(NOT EMSCRIPTEN)
  return()
endif()

option(DEMUR_QUICK_LINK "Skip the slow optimiser at link time, while developing" OFF)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")

# `output` is its path under dist, without a suffix.
function(demur_module name output layers optimize)
  add_executable(${name}_module ${PROJECT_BINARY_DIR}/generated/empty.cpp)
  # Nothing calls the entry points from C++, so the linker must be told to keep them.
  list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
  target_link_options(${name}_module PRIVATE
    -Wl,--whole-archive ${archives} $<TARGET_FILE:platform> -Wl,--no-whole-archive)
  target_link_libraries(${name}_module PRIVATE ${layers})
  cmake_path(GET output FILENAME stem)
  cmake_path(GET output PARENT_PATH folder)
  set_target_properties(${name}_module PROPERTIES
    OUTPUT_NAME ${stem} SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/${folder})
  target_link_options(${name}_module PRIVATE
    $<IF:$<BOOL:${DEMUR_QUICK_LINK}>,-O1,${optimize}> --no-entry -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8 ${ARGN})
endfunction()

demur_module(page page/demur "page_host;shared_host" -Oz
  -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
demur_module(command core/demur "command_host;shared_host" -Oz -sENVIRONMENT=web,node)
demur_module(engine core/engine engine_host -O2 -sENVIRONMENT=web,worker,node)
add_custom_target(modules DEPENDS page_module command_module engine_module)
