# Builds Skulk's libraries for a game. docs/programmer/installing.md says how to use it.
# The program, the tests and the linters are the Makefile's.
cmake_minimum_required(VERSION 3.21...4.0)

file(STRINGS runtime/include/skulk/skulk.h VERSION REGEX "^#define SKULK_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" VERSION "${VERSION}")
project(skulk VERSION ${VERSION} DESCRIPTION "Stealth and combat AI for games" LANGUAGES C)

option(SKULK_SHARED "Build shared libraries, not static ones" ${BUILD_SHARED_LIBS})
option(SKULK_IMPORT "Build skulk::import, which reads Tiled, LDtk and meshes" OFF)
option(SKULK_EMBED_SCRIPTS "Compile the stock scripts into the library" ON)
option(SKULK_NO_DISK "Leave out all access to files" OFF)
option(SKULK_INSTALL "Add Skulk to what is installed" ${PROJECT_IS_TOP_LEVEL})
set(SKULK_LUA_TARGET "" CACHE STRING "The game's own target for Lua 5.4")
set(SKULK_LUA_SOURCE "" CACHE PATH "A folder of Lua 5.4's sources, to compile into Skulk")

set(skulk_SCRIPT_DIR "${PROJECT_SOURCE_DIR}/scripts" CACHE INTERNAL "The stock scripts")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()
if(PROJECT_IS_TOP_LEVEL AND SKULK_IMPORT)
    enable_language(CXX)
endif()

include(runtime/packaging/cmake/skulk-needs.cmake)
include(runtime/packaging/cmake/library.cmake)

skulk_define_determinism()
set_target_properties(skulk::determinism PROPERTIES IMPORTED_GLOBAL ON)

# ---- Sources, found by their folders as the Makefile finds them ----

file(GLOB sources CONFIGURE_DEPENDS runtime/*/*.c bindings/script/*.c)
file(GLOB headers CONFIGURE_DEPENDS runtime/*/*.h bindings/script/*.h)
file(GLOB plugin_loader runtime/plugin/*.c)
file(GLOB import_sources CONFIGURE_DEPENDS runtime/import/*.c runtime/import/*.cpp)
list(REMOVE_ITEM sources ${plugin_loader} ${import_sources})

skulk_write_prelude("${PROJECT_BINARY_DIR}/prelude.h" ${headers})
skulk_set_source_flags("${PROJECT_BINARY_DIR}/prelude.h" ${sources} ${import_sources})

# ---- skulk::skulk ----

skulk_add_library(skulk skulk ${sources})

if(SKULK_LUA_SOURCE AND SKULK_LUA_TARGET)
    message(FATAL_ERROR "Skulk takes SKULK_LUA_SOURCE or SKULK_LUA_TARGET. Unset one of them.")
elseif(SKULK_LUA_SOURCE)
    skulk_compile_lua_into(skulk "${SKULK_LUA_SOURCE}" lua_headers)
else()
    skulk_define_lua(${SKULK_SHARED} problem)
    if(problem)
        message(FATAL_ERROR "${problem} Or set SKULK_LUA_SOURCE to a folder of Lua's sources.")
    endif()
    target_link_libraries(skulk PUBLIC skulk::lua)
endif()

# Each option is heeded by one source, so changing it compiles no other again.
if(SKULK_EMBED_SCRIPTS)
    skulk_embed_scripts(skulk runtime/script/embedded.c "${skulk_SCRIPT_DIR}")
endif()
if(SKULK_NO_DISK)
    set_property(SOURCE runtime/base/os.c APPEND PROPERTY COMPILE_DEFINITIONS SKULK_NO_DISK)
endif()

# ---- skulk::import ----

if(SKULK_IMPORT)
    skulk_define_import_needs(problem)
    if(problem)
        message(FATAL_ERROR "${problem}")
    endif()
    if(SKULK_SHARED)
        # A copy of its own of these, which the shared libskulk does not export.
        file(GLOB base_sources runtime/base/*.c runtime/world/entity_kinds.c)
        list(APPEND import_sources ${base_sources})
    endif()
    skulk_add_library(skulk-import import ${import_sources})
    target_link_libraries(skulk-import PUBLIC skulk PRIVATE skulk::import_needs)
    if(SKULK_SHARED AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        # The C++ library's templates would be exported, whatever the visibility.
        set(exports "${PROJECT_SOURCE_DIR}/runtime/packaging/exports.map")
        target_link_options(skulk-import PRIVATE "-Wl,--version-script=${exports}")
    endif()
endif()

if(SKULK_INSTALL)
    include(runtime/packaging/cmake/install.cmake)
endif()
