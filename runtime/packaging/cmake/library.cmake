# How CMakeLists.txt compiles a library, whatever the game around it has set.

# Adds the library `target`, known to games as skulk::`name`, from the sources that follow.
function(skulk_add_library target name)
    if(SKULK_SHARED)
        add_library(${target} SHARED ${ARGN})
    else()
        add_library(${target} STATIC ${ARGN})
    endif()
    add_library(skulk::${name} ALIAS ${target})
    set_target_properties(
        ${target}
        PROPERTIES EXPORT_NAME ${name}
                   VERSION ${PROJECT_VERSION}
                   SOVERSION ${PROJECT_VERSION_MAJOR}
                   DEFINE_SYMBOL ""
                   C_STANDARD 11
                   C_EXTENSIONS OFF
                   CXX_STANDARD 17
                   CXX_EXTENSIONS OFF
                   C_VISIBILITY_PRESET hidden
                   CXX_VISIBILITY_PRESET hidden
                   POSITION_INDEPENDENT_CODE ON
                   UNITY_BUILD OFF)
    # First, since a game may have a base/memory.h of its own.
    target_include_directories(
        ${target} BEFORE
        PRIVATE "${PROJECT_SOURCE_DIR}/runtime" "${PROJECT_SOURCE_DIR}/bindings"
        PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>")
    if(NOT PROJECT_IS_TOP_LEVEL)
        # The game's choice of warnings, which may be errors, is for the game's code.
        target_compile_options(${target} PRIVATE -w)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8)
    endif()
    if(UNIX)
        target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
        target_link_libraries(${target} PUBLIC m PRIVATE ${CMAKE_DL_LIBS})
    elseif(WIN32 AND SKULK_SHARED)
        target_compile_definitions(${target} PRIVATE SKULK_BUILD_DLL)
    endif()
endfunction()

# Gives the sources that follow the `prelude`, and the flags of skulk::determinism. A source's own
# flags come last on the command line, after any that it inherits from the game.
function(skulk_set_source_flags prelude)
    skulk_float_flags(flags)
    if(MSVC)
        list(APPEND flags "/FI${prelude}")
    else()
        # Inlined into the game at link time, Skulk's sums could be compiled by the game's rules.
        list(APPEND flags -fno-lto -include "${prelude}")
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        list(APPEND flags -fno-tree-slp-vectorize) # for speed: see TUNING in the Makefile
    endif()
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${flags}")
endfunction()

# Writes the header `prelude`, which is read before each source. A static library cannot hide its
# internal names from a game's linker, so this prefixes all that the headers which follow declare.
function(skulk_write_prelude prelude)
    set(names "")
    foreach(header IN LISTS ARGN)
        file(READ "${header}" text)
        # Brackets and semicolons would upset CMake's lists.
        string(REGEX REPLACE "[][]" "," text "${text}")
        string(REPLACE ";" "@" text "${text}")
        string(REGEX REPLACE "\n(static|typedef) " "\n " text "${text}")

        string(REGEX MATCHALL "\n[a-z][A-Za-z0-9_ *]*\\(|\n_Noreturn [a-z0-9_ ]*\\(" functions
                     "${text}")
        string(REGEX MATCHALL "[a-z0-9_]+\\(" functions "${functions}")
        string(REGEX MATCHALL "\nextern [^@\"(]*@" tables "${text}")
        string(REGEX MATCHALL "[ *][A-Z][A-Z0-9_]+[,@]" tables "${tables}")
        list(APPEND names ${functions} ${tables})
    endforeach()
    list(TRANSFORM names REPLACE "[ *(,@]" "")
    list(FILTER names EXCLUDE REGEX "^skulk_")
    list(REMOVE_DUPLICATES names)
    list(TRANSFORM names REPLACE "^.+$" "#define \\0 skulk_private_\\0")
    list(JOIN names "\n" defines)
    # Before Visual Studio 2022, /fp:precise still fuses a multiplication with an addition.
    file(CONFIGURE OUTPUT "${prelude}" CONTENT "/* Written by Skulk's CMakeLists.txt. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif
${defines}
")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

# Has `source`, a part of `target`, hold the scripts in `folder`.
function(skulk_embed_scripts target source folder)
    set(embed "${PROJECT_SOURCE_DIR}/runtime/packaging/embed.cmake")
    set(generated "${PROJECT_BINARY_DIR}/generated")
    file(GLOB_RECURSE scripts CONFIGURE_DEPENDS "${folder}/*.lua")
    # This changes when a script is deleted.
    file(CONFIGURE OUTPUT "${generated}/scripts.txt" CONTENT "@scripts@" @ONLY)
    add_custom_command(
        OUTPUT "${generated}/skulk_scripts.inc"
        COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DOUTPUT=${generated}/skulk_scripts.inc"
                -P "${embed}"
        DEPENDS "${embed}" "${generated}/scripts.txt" ${scripts}
        COMMENT "Packing Skulk's stock scripts"
        VERBATIM)
    target_sources(${target} PRIVATE "${generated}/skulk_scripts.inc")
    set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS SKULK_EMBED_SCRIPTS
                                                     INCLUDE_DIRECTORIES "${generated}")
endfunction()

# Makes the Lua in `folder` a part of `target`, which exports it for the game's extensions. Sets
# `headers` to Lua's public headers.
function(skulk_compile_lua_into target folder headers)
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
    if(EXISTS "${folder}/src/lua.h")
        string(APPEND folder /src)
    endif()
    skulk_check_lua_header("${folder}" problem)
    if(problem OR NOT EXISTS "${folder}/lapi.c")
        message(FATAL_ERROR "SKULK_LUA_SOURCE must name a folder of Lua 5.4's sources, and "
                            "${folder} is not one. ${problem}")
    endif()
    file(GLOB sources "${folder}/l*.c")
    list(FILTER sources EXCLUDE REGEX "/(lua|luac|ltests)\\.c$")
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${folder}>")

    skulk_float_flags(flags)
    if(NOT MSVC)
        list(APPEND flags -fno-lto -fvisibility=default)
    endif()
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${flags}")
    if(UNIX)
        set_source_files_properties(${sources} PROPERTIES COMPILE_DEFINITIONS LUA_USE_POSIX)
    endif()
    if(SKULK_SHARED AND WIN32)
        set_source_files_properties(${sources} PROPERTIES COMPILE_DEFINITIONS LUA_BUILD_AS_DLL)
    endif()
    set(public lua.h luaconf.h lauxlib.h lualib.h)
    list(TRANSFORM public PREPEND "${folder}/")
    set(${headers} ${public} PARENT_SCOPE)
endfunction()
