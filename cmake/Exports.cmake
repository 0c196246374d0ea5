# Hides all of a library but what <strobe/export.hpp> marks. `name` is ENGINE, GLTF or DIAGNOSTICS.
#
# A static library is compiled just as a shared one is, so it can go into a game's own shared library.
function(strobe_export_public_api target name)
    # In WebAssembly, position-independent code is larger and slower.
    set(is_relocatable ON)
    if(EMSCRIPTEN)
        set(is_relocatable OFF)
    endif()
    # Only Windows needs the macro. Without it, a compiler cache can share the objects of static and shared builds.
    set(export_macro "")
    if(WIN32)
        set(export_macro STROBE_BUILDING_SHARED_${name})
    endif()
    set_target_properties(${target} PROPERTIES
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ${is_relocatable}
        DEFINE_SYMBOL "${export_macro}"
        # Defs are aggregates that gain fields, so the binary interface holds within a minor version only.
        VERSION ${strobe_VERSION} SOVERSION ${strobe_VERSION_MAJOR}.${strobe_VERSION_MINOR})
    if(MSVC)
        # Exported classes have members of the standard library's types, which the game compiles for itself.
        target_compile_options(${target} PRIVATE /wd4251)
    elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        set(script ${strobe_SOURCE_DIR}/cmake/exports.map)
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
        # A library's calls to its own inline functions must not end up in a game's copies, built with other flags.
        target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:-Bsymbolic-functions)
        set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script} INSTALL_RPATH $ORIGIN)
    endif()
endfunction()
