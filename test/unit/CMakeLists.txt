fc_add_test(known_answers known_answers.c)
