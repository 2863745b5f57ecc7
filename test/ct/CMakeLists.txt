# Constant time.  A build that asserts bounds or is instrumented branches on secrets by design.
if(FASTCURVES_CHECK_BOUNDS OR FC_INSTRUMENTED)
    return()
endif()

if(TARGET fc_arithmetic AND CMAKE_OBJDUMP)
    add_library(planted_division MODULE planted_division.c)
    add_test(NAME no_division
             COMMAND "${PERL_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/no_division.pl"
                     "${CMAKE_OBJDUMP}" $<TARGET_FILE:fc_arithmetic> $<TARGET_FILE:planted_division>)
    set_tests_properties(no_division PROPERTIES LABELS ct)
    fc_check_with_each_compiler(no_division fc_arithmetic planted_division)
endif()

set(FASTCURVES_VALGRIND_COMMAND "" CACHE STRING
    "A command, as a list, to run in place of valgrind")
set(valgrind ${FASTCURVES_VALGRIND_COMMAND})
if(NOT valgrind)
    fc_find_tool(VALGRIND valgrind)
    set(valgrind "${VALGRIND}")
endif()
if(NOT valgrind)
    return()
endif()

# The header serves every CPU.  It is copied, so that a cross build sees no other of the host's.
find_path(FASTCURVES_VALGRIND_INCLUDE_DIR valgrind/memcheck.h PATHS /usr/include
          CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT FASTCURVES_VALGRIND_INCLUDE_DIR AND FASTCURVES_REQUIRE_TOOLS)
    message(FATAL_ERROR "valgrind/memcheck.h is missing")
elseif(NOT FASTCURVES_VALGRIND_INCLUDE_DIR)
    message(STATUS "valgrind/memcheck.h is missing: its tests are left out")
    return()
endif()
foreach(header memcheck.h valgrind.h)
    configure_file("${FASTCURVES_VALGRIND_INCLUDE_DIR}/valgrind/${header}"
                   "include/valgrind/${header}" COPYONLY)
endforeach()

add_executable(test_constant_time constant_time.c)
target_include_directories(test_constant_time SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")
target_link_libraries(test_constant_time PRIVATE fc_test_support)
add_test(NAME constant_time
         COMMAND ${valgrind} --quiet --error-limit=no $<TARGET_FILE:test_constant_time>)
set_tests_properties(constant_time PROPERTIES LABELS ct)
fc_check_with_each_compiler(constant_time test_constant_time)
