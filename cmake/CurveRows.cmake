# Reads the tables of key types, so that the build lists no curve by name.
#
#   FC_CURVE_FOLDERS   the folders under src/curves, each once
#   FC_CURVE_NAMES     the key types' names

set(FC_CURVE_FOLDERS "")
set(FC_CURVE_NAMES "")
foreach(table curves.def research.def)
    set(path "${PROJECT_SOURCE_DIR}/src/${table}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(STRINGS "${path}" rows REGEX "^FC_CURVE\\(")
    foreach(row IN LISTS rows)
        if(NOT row MATCHES "^FC_CURVE\\([a-z0-9_]+, *([a-z0-9_]+), *\"([^\"]+)\"")
            message(FATAL_ERROR "${table}: cannot read the row ${row}")
        endif()
        list(APPEND FC_CURVE_FOLDERS "${CMAKE_MATCH_1}")
        list(APPEND FC_CURVE_NAMES "${CMAKE_MATCH_2}")
    endforeach()
endforeach()
list(REMOVE_DUPLICATES FC_CURVE_FOLDERS)
