fc_add_script_test(samples samples.t)
