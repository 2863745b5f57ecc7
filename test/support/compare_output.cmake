# cmake -DCOMMAND=... -DEXPECTED=FILE -P compare_output.cmake: fails unless the command prints FILE.

execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE printed RESULT_VARIABLE status)
file(READ "${EXPECTED}" expected)
if(NOT status EQUAL 0 OR NOT printed STREQUAL expected)
    message(FATAL_ERROR "${EXPECTED} is not what ${COMMAND} prints")
endif()
