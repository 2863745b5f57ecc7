# Not a test: the program that tools/model traces, which needs it at a fixed address.
add_executable(one_operation EXCLUDE_FROM_ALL one_operation.c)
target_link_libraries(one_operation PRIVATE fc_test_support)
target_link_options(one_operation PRIVATE -no-pie)
