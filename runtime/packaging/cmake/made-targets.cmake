# The targets of the libraries that `make install` installs. CMake writes its own for its builds.
# skulk-config.cmake includes this in a function.
add_library(skulk::skulk @TYPE@ IMPORTED)
add_library(skulk::import @TYPE@ IMPORTED)
set_target_properties(
    skulk::skulk
    PROPERTIES IMPORTED_LOCATION "${_skulk_prefix}/lib/libskulk.@SUFFIX@"
               INTERFACE_INCLUDE_DIRECTORIES "${_skulk_prefix}/include"
               INTERFACE_LINK_LIBRARIES "skulk::lua;m")
set_target_properties(
    skulk::import
    PROPERTIES IMPORTED_LOCATION "${_skulk_prefix}/lib/libskulk-import.@SUFFIX@"
               INTERFACE_LINK_LIBRARIES skulk::skulk)

if("@TYPE@" STREQUAL "STATIC")
    set_target_properties(skulk::import PROPERTIES IMPORTED_LINK_INTERFACE_LANGUAGES "C;CXX")
    target_link_libraries(skulk::import INTERFACE "$<LINK_ONLY:skulk::import_needs>")
else()
    set_target_properties(skulk::skulk PROPERTIES IMPORTED_SONAME libskulk.@SUFFIX@)
    set_target_properties(skulk::import PROPERTIES IMPORTED_SONAME libskulk-import.@SUFFIX@)
endif()
