if(TARGET fastcurves-bench)
    add_test(NAME bench_output
             COMMAND "${PERL_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/output.pl"
                     "${PROJECT_SOURCE_DIR}/bench/chart.pl"
                     ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:fastcurves-bench>)
    set_tests_properties(bench_output PROPERTIES LABELS "bench;provider")
    if(CMAKE_CROSSCOMPILING)
        set_property(TEST bench_output APPEND PROPERTY LABELS slow)
    endif()
endif()
