# A game that takes Skulk in the WAY that it is told, and sets all that could upset a subproject.
cmake_minimum_required(VERSION 3.21)
project(game C CXX)

file(CONFIGURE OUTPUT own/base/memory.h CONTENT "#error This header is the game's.\n")
include_directories("${PROJECT_BINARY_DIR}/own")
add_compile_options(-Werror -Wconversion -fno-fast-math -ffp-contract=fast -ffast-math)
add_link_options(-ffast-math)
set(CMAKE_UNITY_BUILD ON)

if(OWN_LUA)
    find_package(Lua 5.4 EXACT REQUIRED)
    add_library(own_lua ${OWN_LUA} IMPORTED)
    set_target_properties(own_lua PROPERTIES IMPORTED_LOCATION "${LUA_LIBRARY}"
                                             INTERFACE_INCLUDE_DIRECTORIES "${LUA_INCLUDE_DIR}")
    set(SKULK_LUA_TARGET own_lua)
endif()

if(WAY STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(skulk GIT_REPOSITORY "${SKULK}" GIT_TAG main)
    FetchContent_MakeAvailable(skulk)
elseif(WAY STREQUAL "add_subdirectory")
    # Where FetchContent would build it, so that either way can use the other's objects.
    add_subdirectory("${SKULK}" _deps/skulk-build)
elseif(SKULK_IMPORT)
    find_package(skulk ${WANTED} REQUIRED COMPONENTS import)
else()
    find_package(skulk ${WANTED} REQUIRED)
endif()

add_executable(game game.c)
target_compile_definitions(game PRIVATE "SCRIPTS=\"${skulk_SCRIPT_DIR}\"")
target_link_libraries(game PRIVATE skulk::skulk)
if(SKULK_IMPORT)
    target_compile_definitions(game PRIVATE IMPORTING)
    target_link_libraries(game PRIVATE skulk::import)
endif()

# Skulk leaves the game's own flags alone, unless a target asks for Skulk's.
target_compile_definitions(game PRIVATE FAST)
add_library(exact OBJECT game.c)
target_link_libraries(exact PRIVATE skulk::skulk skulk::determinism)
target_compile_definitions(exact PRIVATE EXACT)
