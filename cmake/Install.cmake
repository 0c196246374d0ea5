include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# One prefix can then hold both a Debug and a Release build.
set_target_properties(strobe_engine strobe_diagnostics PROPERTIES DEBUG_POSTFIX _debug)

foreach(name engine diagnostics panel bench)
    set_target_properties(strobe_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS strobe_${name} EXPORT strobeTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
install(DIRECTORY engine/include/ diagnostics/include/ benchmarks/kit/include/ TYPE INCLUDE)
if(TARGET strobe_gltf)
    set_target_properties(strobe_gltf PROPERTIES EXPORT_NAME gltf DEBUG_POSTFIX _debug)
    install(TARGETS strobe_gltf EXPORT strobeTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY engine/gltf/include/ TYPE INCLUDE)
endif()
if(TARGET strobe_c)
    set_target_properties(strobe_c PROPERTIES EXPORT_NAME c DEBUG_POSTFIX _debug)
    install(TARGETS strobe_c EXPORT strobeTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY engine/bindings/c/include/ TYPE INCLUDE)
    # Its paths are relative to itself, so the prefix may be moved.
    file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/strobe.pc.in strobe.pc.in @ONLY)
    set(pc_file ${strobe_BINARY_DIR}/$<CONFIG>/strobe$<$<CONFIG:Debug>:_debug>.pc)
    file(GENERATE OUTPUT ${pc_file} INPUT ${strobe_BINARY_DIR}/strobe.pc.in)
    install(FILES ${pc_file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/strobe)

# The panel is compiled by the game, against the game's ImGui.
set(panel_folder ${CMAKE_INSTALL_DATADIR}/strobe/panel)
install(DIRECTORY diagnostics/panel/ DESTINATION ${panel_folder})
file(GLOB panel_sources CONFIGURE_DEPENDS RELATIVE ${strobe_SOURCE_DIR}/diagnostics/panel diagnostics/panel/*.cpp)
foreach(source IN LISTS panel_sources)
    target_sources(strobe_panel INTERFACE $<INSTALL_INTERFACE:${panel_folder}/${source}>)
endforeach()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/strobe)
# Source that is written for one release builds with every later one, whatever its major version.
write_basic_package_version_file(strobeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT strobeTargets NAMESPACE strobe:: DESTINATION ${config_folder})
install(FILES cmake/strobeConfig.cmake ${strobe_BINARY_DIR}/strobeConfigVersion.cmake DESTINATION ${config_folder})

# The gate finds its modules beside it.
set(gate_folder ${CMAKE_INSTALL_DATADIR}/strobe/gate)
install(PROGRAMS benchmarks/kit/strobe-gate DESTINATION ${gate_folder})
install(DIRECTORY benchmarks/kit/strobe_gate DESTINATION ${gate_folder} PATTERN __pycache__ EXCLUDE)
file(RELATIVE_PATH gate_from_config ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/strobe
     ${CMAKE_INSTALL_FULL_DATADIR}/strobe/gate/strobe-gate)
configure_file(cmake/strobeGate.cmake.in strobeGate.cmake @ONLY)
install(FILES ${strobe_BINARY_DIR}/strobeGate.cmake DESTINATION ${config_folder})
