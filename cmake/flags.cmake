# The WASM tree is the product. The native tree exists to run the tests under sanitizers.

# No fused multiply-add: every platform then rounds alike.
add_compile_options(-ffp-contract=off)
set(DEMUR_WARNINGS -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)

if(EMSCRIPTEN)
  # Type information would name every lambda in the module, and nothing reads it.
  add_compile_options(-fwasm-exceptions -msimd128 -fno-rtti)
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=2MB -Wno-version-check)
  set(DEMUR_OPTIMIZE -Os)
  set(DEMUR_OPTIMIZE_HOT -O2)
  set(DEMUR_OPTIMIZE_SMALL -Oz -flto)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
  # A compiler from a conda environment needs that environment's C++ library at run time.
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
  set(CMAKE_BUILD_RPATH ${compiler_folder}/../lib)
  set(DEMUR_OPTIMIZE -O0)
  set(DEMUR_OPTIMIZE_HOT -O1)
  set(DEMUR_OPTIMIZE_SMALL -O0)
  option(DEMUR_FUZZ "Record coverage for libFuzzer" OFF)
  if(DEMUR_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    # The optimiser may remove the very read that is at fault, and it makes the build slow.
    set(DEMUR_OPTIMIZE_HOT -O0)
  endif()
endif()
