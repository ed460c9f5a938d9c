# Defines breachwork::static and breachwork::shared. Either gives breachwork.h and breachwork.hpp.

if(TARGET breachwork::static)
  return()
endif()

get_filename_component(_bw_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

# The system's libraries are those that Rust's own library calls.
if(WIN32)
  set(_bw_static "${_bw_root}/lib/breachwork.lib")
  set(_bw_shared "${_bw_root}/bin/breachwork.dll")
  set(_bw_system kernel32 ntdll userenv ws2_32 dbghelp)
elseif(APPLE)
  set(_bw_static "${_bw_root}/lib/libbreachwork.a")
  set(_bw_shared "${_bw_root}/lib/libbreachwork.dylib")
  set(_bw_system "")
else()
  set(_bw_static "${_bw_root}/lib/libbreachwork.a")
  set(_bw_shared "${_bw_root}/lib/libbreachwork.so")
  set(_bw_system pthread m dl)
endif()

if(NOT EXISTS "${_bw_static}")
  set(breachwork_FOUND FALSE)
  set(breachwork_NOT_FOUND_MESSAGE "${_bw_static} is missing. Is this the package for ${CMAKE_SYSTEM_NAME}?")
  return()
endif()

add_library(breachwork::static STATIC IMPORTED)
set_target_properties(breachwork::static PROPERTIES
  IMPORTED_LOCATION "${_bw_static}"
  INTERFACE_INCLUDE_DIRECTORIES "${_bw_root}/include"
  INTERFACE_LINK_LIBRARIES "${_bw_system}")

add_library(breachwork::shared SHARED IMPORTED)
set_target_properties(breachwork::shared PROPERTIES
  IMPORTED_LOCATION "${_bw_shared}"
  INTERFACE_INCLUDE_DIRECTORIES "${_bw_root}/include")
if(WIN32)
  set_target_properties(breachwork::shared PROPERTIES IMPORTED_IMPLIB "${_bw_root}/lib/breachwork.dll.lib")
elseif(APPLE)
  set_target_properties(breachwork::shared PROPERTIES IMPORTED_SONAME "@rpath/libbreachwork.dylib")
endif()
