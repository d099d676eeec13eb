# Third-party libraries, from source folders that scripts/libraries.js fetches or the user names.
foreach(library JSON EIGEN IMGUI)
  set(DEMUR_${library}_DIR "" CACHE PATH "Source folder of ${library}")
  if(NOT IS_DIRECTORY "${DEMUR_${library}_DIR}")
    message(FATAL_ERROR "Set DEMUR_${library}_DIR to that library's source folder, or use `npm run build`.")
  endif()
endforeach()

add_library(json INTERFACE)
target_include_directories(json SYSTEM INTERFACE ${DEMUR_JSON_DIR})
target_compile_definitions(json INTERFACE JSON_USE_IMPLICIT_CONVERSIONS=0 JSON_HAS_FILESYSTEM=0)

add_library(eigen INTERFACE)
target_include_directories(eigen SYSTEM INTERFACE ${DEMUR_EIGEN_DIR})
target_compile_definitions(eigen INTERFACE EIGEN_MPL2_ONLY)

add_library(imgui STATIC EXCLUDE_FROM_ALL
  ${DEMUR_IMGUI_DIR}/imgui.cpp ${DEMUR_IMGUI_DIR}/imgui_draw.cpp ${DEMUR_IMGUI_DIR}/imgui_tables.cpp
  ${DEMUR_IMGUI_DIR}/imgui_widgets.cpp)
# imgui-bundle's copy of Dear ImGui has this one file more.
if(EXISTS ${DEMUR_IMGUI_DIR}/imgui_stacklayout.cpp)
  target_sources(imgui PRIVATE ${DEMUR_IMGUI_DIR}/imgui_stacklayout.cpp)
endif()
target_include_directories(imgui SYSTEM PUBLIC ${DEMUR_IMGUI_DIR} ${DEMUR_IMGUI_DIR}/backends)
target_compile_options(imgui PRIVATE ${DEMUR_OPTIMIZE_SMALL} -w)
target_compile_definitions(imgui PUBLIC
  IMGUI_USE_WCHAR32 ImDrawIdx=unsigned IMGUI_DISABLE_OBSOLETE_FUNCTIONS IMGUI_DISABLE_DEMO_WINDOWS
  IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_DEFAULT_FONT IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS)
if(EMSCRIPTEN)
  target_sources(imgui PRIVATE ${DEMUR_IMGUI_DIR}/backends/imgui_impl_opengl3.cpp)
  target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
  # The native tests keep its assertions.
  target_compile_definitions(imgui PRIVATE NDEBUG)
endif()
