fc_add_test(fourq_points points.c reference.c)
fc_add_table_test(fourq)

if(FC_ASM_ARCH STREQUAL x86_64)
    fc_add_test(fourq_quads quads.c reference.c)
    fc_add_perlasm(test_fourq_quads "${CMAKE_CURRENT_SOURCE_DIR}/quads")
    add_test(NAME fourq_quad_bounds
             COMMAND "${PERL_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/quad_bounds.t")
    set_tests_properties(fourq_quad_bounds PROPERTIES LABELS fourq)
endif()
