# The npm package. `scripts/web package` installs its tools and builds `strobe_npm_package`.
set(variants strobe strobe2d strobe3d)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

set(outputs ${generated}/glue.cpp)
foreach(variant IN LISTS variants)
    list(APPEND outputs ${generated}/${variant}.exports ${generated}/${variant}.schema.js ${generated}/${variant}.d.ts)
endforeach()
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ../generator/*.py ../c/extras/*.hpp ../../include/*.hpp
     ../../gltf/include/*.hpp ${strobe_SOURCE_DIR}/diagnostics/include/*.hpp types/*.ts)
add_custom_command(OUTPUT ${outputs} DEPENDS ${inputs} COMMAND ${strobe_SOURCE_DIR}/scripts/bindings --web ${generated}
                   VERBATIM)

add_library(strobe_web_glue OBJECT EXCLUDE_FROM_ALL ${generated}/glue.cpp native/clock.cpp native/number_text.cpp)
target_include_directories(strobe_web_glue PRIVATE native)
target_link_libraries(strobe_web_glue PUBLIC strobe_c_objects)
target_compile_options(strobe_web_glue PRIVATE -Oz)
strobe_set_warnings(strobe_web_glue)
# The names in libc++ of what number_text.cpp replaces.
set(print_fixed _ZNSt3__220__d2fixed_buffered_nEPcS0_dj)
set(print_scientific _ZNSt3__218__d2exp_buffered_nEPcS0_dj)
target_compile_definitions(strobe_web_glue PRIVATE STROBE_PRINT_FIXED="${print_fixed}"
                           STROBE_PRINT_SCIENTIFIC="${print_scientific}")
target_link_options(strobe_web_glue INTERFACE -Wl,--wrap=${print_fixed} -Wl,--wrap=${print_scientific})

# shrink/main.js runs Binaryen afterwards.
set(without_binaryen -O1 -Wl,--strip-all -Wl,--compress-relocations)

get_property(fast_objects TARGET strobe_engine PROPERTY STROBE_FAST_OBJECTS)
file(GLOB shrinker CONFIGURE_DEPENDS shrink/*.js)

# Each keeps only what its exports reach. src/instance.ts is all the JavaScript that they need.
foreach(variant IN LISTS variants)
    set(exports ${generated}/${variant}.exports)
    add_executable(${variant}_wasm EXCLUDE_FROM_ALL ${fast_objects})
    target_link_libraries(${variant}_wasm PRIVATE strobe_web_glue strobe_c_objects)
    target_link_options(${variant}_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sINITIAL_HEAP=4MB
                        -sEXPORTED_FUNCTIONS=@${exports} ${without_binaryen})
    set_target_properties(${variant}_wasm PROPERTIES OUTPUT_NAME ${variant} SUFFIX .linked.wasm LINK_DEPENDS ${exports}
                          RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    set(module ${CMAKE_CURRENT_BINARY_DIR}/${variant}.wasm)
    add_custom_command(OUTPUT ${module} DEPENDS ${variant}_wasm ${shrinker}
                       COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/shrink/main.js $ENV{EM_BINARYEN_ROOT}/bin/wasm-opt
                               $<TARGET_FILE:${variant}_wasm> ${module} VERBATIM)
    list(APPEND modules ${module})
endforeach()

set(tarball ${strobe_BINARY_DIR}/strobe-physics.tgz)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS src/*.ts)
add_custom_command(OUTPUT ${tarball} DEPENDS ${modules} ${outputs} ${scripts} pack.js manifest.json README.md
                   COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/pack.js ${strobe_VERSION} ${generated}
                           ${CMAKE_CURRENT_BINARY_DIR} ${tarball} VERBATIM)
add_custom_target(strobe_npm_package DEPENDS ${tarball})
