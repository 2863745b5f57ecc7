add_test(NAME layout_sources
         COMMAND "${PERL_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/sources.pl"
                 "${PROJECT_SOURCE_DIR}")
set_tests_properties(layout_sources PROPERTIES LABELS layout)

if(TARGET fc_arithmetic AND CMAKE_NM AND CMAKE_STRIP)
    add_test(NAME layout_binaries
             COMMAND "${PERL_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/binaries.pl"
                     "${CMAKE_NM}" "${CMAKE_STRIP}" "${PROJECT_SOURCE_DIR}"
                     $<TARGET_FILE:fc_arithmetic> $<TARGET_FILE:fastcurves>
                     $<TARGET_FILE:fastcurves_research>)
    set_tests_properties(layout_binaries PROPERTIES LABELS layout)
endif()
