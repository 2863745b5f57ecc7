/*
 * Point import.  Input: key type, public key.  All kernels give one verdict, an accepted point
 * gives one secret, and the other form of a key, where there is one, converts back to itself.
 */
#include <string.h>

#include "fuzz.h"
#include "support/check.h"
#include "support/vectors.h"

static void seed_vector(const vector *v, void *arg)
{
    const fuzz_curve *c = arg;
    const char *field = vector_is(v, "Test", "Lambda") ? "Lambda" : "Public";
    fuzz_input input = fuzz_input_for(c->index);

    if (vector_is(v, "Test", "Import") || vector_is(v, "Test", "Lambda")) {
        fuzz_append_field(&input, vector_bytes(v, field), c->curve->public_len);
        fuzz_seed_input(&input);
    }
}

static void seed_curve(fuzz_curve *c)
{
    REQUIRE(vectors_each(c->row->name, seed_vector, c) > 0);
}

void fuzz_start(void)
{
    fuzz_each_curve(seed_curve);
}

static void check_other_form(const fc_curve *curve, const fc_env *env, const uint8_t *in,
                             int is_key)
{
    uint8_t there[FC_MAX_PUBLIC_LEN], back[FC_MAX_PUBLIC_LEN];
    const fc_public_form *form = curve->other_form;

    if (form->to_standard(env, there, in) == FC_OK) {
        REQUIRE(form->from_standard(env, back, there) == FC_OK);
        REQUIRE(memcmp(back, in, curve->public_len) == 0);
    }
    if (is_key) {
        REQUIRE(form->from_standard(env, there, in) == FC_OK);
        REQUIRE(form->to_standard(env, back, there) == FC_OK);
        REQUIRE(memcmp(back, in, curve->public_len) == 0);
    }
}

void fuzz_one(fc_bytes input)
{
    fuzz_curve *c = fuzz_take_curve(&input);
    uint8_t pub[FC_MAX_PUBLIC_LEN], shared[MOST_KERNELS][FC_MAX_SHARED_LEN];
    fc_status imported[MOST_KERNELS];

    fuzz_take(&input, pub, c->curve->public_len);
    for (size_t i = 0; i < c->kernel_count; i++) {
        test_key peer;

        imported[i] = c->curve->import_public(&c->envs[i], as_public(&peer), pub);
        REQUIRE(imported[i] == imported[0]);
        if (c->curve->other_form != NULL)
            check_other_form(c->curve, &c->envs[i], pub, imported[i] == FC_OK);
        if (imported[i] != FC_OK)
            continue;
        REQUIRE(c->curve->agree(&c->envs[i], shared[i], as_private(&c->own.private_half),
                                as_public(&peer))
                == FC_OK);
        REQUIRE(memcmp(shared[i], shared[0], c->curve->shared_len) == 0);
    }
}
