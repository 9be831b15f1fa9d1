# Usage: cmake -DFOLDER=/path/to/scripts -DOUTPUT=skulk_scripts.inc -P embed.cmake
# Writes a folder's scripts as the bytes that runtime/script/embedded.c includes. It gives the same
# as the shell script `embed`.
cmake_minimum_required(VERSION 3.18)

get_filename_component(FOLDER "${FOLDER}" ABSOLUTE)
file(GLOB_RECURSE paths RELATIVE "${FOLDER}" "${FOLDER}/*.lua")
list(FILTER paths EXCLUDE REGEX "(^|/)[.#~][^/]*$")
set(lines "")
foreach(path IN LISTS paths)
    string(HEX "${path}" name)
    file(READ "${FOLDER}/${path}" text HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes "${name}00${text}00")
    string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
    string(APPEND lines "${bytes}\n")
endforeach()
file(WRITE "${OUTPUT}" "${lines}")
