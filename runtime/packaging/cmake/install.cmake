# What `cmake --install` installs: the libraries, the headers, the stock scripts and the package.
include(GNUInstallDirs)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/skulk")
set(kind static)
if(SKULK_SHARED)
    set(kind shared)
endif()

set(libraries skulk)
if(SKULK_IMPORT)
    list(APPEND libraries skulk-import)
    if(SKULK_SHARED AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        set_property(TARGET skulk-import APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
    endif()
endif()

set(includes "${CMAKE_INSTALL_INCLUDEDIR}")
if(SKULK_LUA_SOURCE)
    list(APPEND includes "${CMAKE_INSTALL_INCLUDEDIR}/skulk/lua")
    install(FILES ${lua_headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/skulk/lua")
endif()
install(TARGETS ${libraries} EXPORT skulk-${kind} INCLUDES DESTINATION ${includes})
install(EXPORT skulk-${kind} NAMESPACE skulk:: DESTINATION "${package}")
install(DIRECTORY runtime/include/skulk TYPE INCLUDE PATTERN tools* EXCLUDE)

# Not CMAKE_INSTALL_DATADIR, because skulk_stock_scripts() looks here. A script left over from an
# earlier release would still be loaded, so the folder is replaced whole.
install(CODE [[file(REMOVE_RECURSE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/skulk/scripts")]])
install(DIRECTORY scripts DESTINATION share/skulk)

cmake_path(ABSOLUTE_PATH package BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE full)
file(RELATIVE_PATH TO_PREFIX "${full}" "${CMAKE_INSTALL_PREFIX}")
foreach(file skulk-config.cmake skulk-config-version.cmake skulk-needs.cmake)
    configure_file("${CMAKE_CURRENT_LIST_DIR}/${file}" package/${file} @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/package/${file}" DESTINATION "${package}")
endforeach()
