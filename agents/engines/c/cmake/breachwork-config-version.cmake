# The ABI only ever grows, so any release from the one that is asked for will do.

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../../include/breachwork.h" _bw_line REGEX "#define BW_VERSION")
string(REGEX MATCH "[0-9.]+" PACKAGE_VERSION "${_bw_line}")

if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
