# One program for each research key type, which includes its curve.c to reach the insides.

fc_add_test(tiny_jacobian tiny_jacobian.c cantor.c)

function(add_curve_test folder source)
    fc_add_test(${folder} ${source})
    target_compile_definitions(test_${folder} PRIVATE CURVE_SOURCE="curves/${folder}/curve.c")
endfunction()

foreach(folder IN LISTS FC_CURVE_FOLDERS)
    if(folder MATCHES "^kummer[0-9]+$")
        add_curve_test(${folder} kummer.c)
    elseif(folder MATCHES "^glv")
        add_curve_test(${folder} glv.c)
    endif()
endforeach()
