# crrl.t needs Rust, so only CI's step runs it.

add_library(gls254_reference STATIC reference.c)
target_link_libraries(gls254_reference PUBLIC fc_test_support)
foreach(part field scalars points encodings)
    fc_add_test(gls254_${part} ${part}.c)
    target_link_libraries(test_gls254_${part} PRIVATE gls254_reference)
endforeach()
fc_add_perlasm(test_gls254_field "${CMAKE_CURRENT_SOURCE_DIR}/operations")
fc_add_table_test(gls254)

# valgrind cannot run the kernel "vpclmul", so it has two constant-time tests of its own.
if(NOT FC_ASM_ARCH STREQUAL x86_64 OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_CROSSCOMPILING
   OR FASTCURVES_CHECK_BOUNDS OR FC_INSTRUMENTED)
    return()
endif()

add_custom_command(OUTPUT altered.s
                   COMMAND "${PERL_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/alter.pl"
                           "${PROJECT_SOURCE_DIR}/asm/gls254-x86_64.pl" altered.s
                   DEPENDS alter.pl fc_gls254
                   VERBATIM)
add_library(gls254_altered STATIC altered.c altered.s)
target_link_libraries(gls254_altered PUBLIC fc_test_support)

fc_add_test(gls254_single_step single_step.c)
target_link_libraries(test_gls254_single_step PRIVATE gls254_altered)
set_property(TEST gls254_single_step APPEND PROPERTY LABELS ct)

if(TARGET test_constant_time AND VALGRIND)
    add_executable(test_gls254_lowered lowered.c)
    target_include_directories(test_gls254_lowered SYSTEM PRIVATE
                               $<TARGET_PROPERTY:test_constant_time,INCLUDE_DIRECTORIES>)
    target_link_libraries(test_gls254_lowered PRIVATE gls254_altered)
    add_test(NAME gls254_lowered
             COMMAND "${VALGRIND}" --quiet --error-limit=no $<TARGET_FILE:test_gls254_lowered>)
    set_tests_properties(gls254_lowered PROPERTIES LABELS "gls254;ct" SKIP_RETURN_CODE 77)
endif()
