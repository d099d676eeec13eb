# A target's files are compiled a folder at a time, as one translation unit, which shortens a cold build.
# So a name in an unnamed namespace must be unique in its folder.
option(DEMUR_UNITY "Compile a folder at a time" ON)
function(demur_compile_by_folder target)
  # Without the path of the checkout in them, ccache can share the objects between checkouts.
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${DEMUR_UNITY} UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# One folder of src/ as a library. It sees only its own headers and those of the layers in USES,
# so an include that looks up does not compile. HOT layers are built for speed, and SMALL ones for size alone.
# Where layers share a FOLDER, the patterns ONLY and EXCEPT choose among its files.
function(demur_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "HOT;SMALL" "FOLDER;ONLY;EXCEPT" "USES;LIBRARIES")
  if(NOT layer_FOLDER)
    set(layer_FOLDER ${name})
  endif()
  set(folder ${PROJECT_SOURCE_DIR}/src/${layer_FOLDER})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
  if(layer_ONLY)
    list(FILTER sources INCLUDE REGEX ${layer_ONLY})
  elseif(layer_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${layer_EXCEPT})
  endif()
  list(TRANSFORM sources PREPEND ${folder}/)
  set(view ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${view})
  string(REGEX MATCH "^[^/]+" top ${layer_FOLDER})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${top} ${view}/${top} SYMBOLIC)

  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  demur_compile_by_folder(${name} ${sources})
  target_include_directories(${name} PUBLIC ${view})
  target_link_libraries(${name} PUBLIC ${layer_USES} ${layer_LIBRARIES})
  set(optimize ${DEMUR_OPTIMIZE})
  if(layer_HOT)
    set(optimize ${DEMUR_OPTIMIZE_HOT})
  elseif(layer_SMALL)
    set(optimize ${DEMUR_OPTIMIZE_SMALL})
  endif()
  target_compile_options(${name} PRIVATE ${DEMUR_WARNINGS} ${optimize})
  demur_precompile(${name} FLAGS ${optimize})
  set_property(GLOBAL APPEND PROPERTY DEMUR_LAYERS ${name})
endfunction()

# Compiles files into a layer as `std::span<const EmbeddedFile> demur::<layer>::<function>()`, named from `folder`.
function(demur_embed layer function folder)
  set(source ${PROJECT_BINARY_DIR}/generated/${function}.cpp)
  add_custom_command(OUTPUT ${source}
    COMMAND ${DEMUR_NODE} ${PROJECT_SOURCE_DIR}/scripts/embed.js ${source} ${layer} ${function} ${folder} ${ARGN}
    DEPENDS ${PROJECT_SOURCE_DIR}/scripts/embed.js ${ARGN} VERBATIM)
  target_sources(${layer} PRIVATE ${source})
endfunction()
