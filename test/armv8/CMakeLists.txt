# The AArch64 emitters for 2^127 - 1, which FourQ and Kummer share.
if(NOT FC_ASM_ARCH STREQUAL armv8)
    return()
endif()

fc_add_test(armv8_field field.c)
fc_add_perlasm(test_armv8_field "${CMAKE_CURRENT_SOURCE_DIR}/field")
add_test(NAME armv8_bounds COMMAND "${PERL_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/bounds.t")
set_tests_properties(armv8_bounds PROPERTIES LABELS armv8)
