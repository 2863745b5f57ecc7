/* A random generator that fails or sticks. */
#include "evp.h"

static enum {
    SOUND,
    CANNOT_SEED,
    CANNOT_GENERATE,
    STUCK
} fault;

/* The draws of zeros that remain while the fault is STUCK. */
static int zero_draws;

__attribute__((visibility("default"))) int
EVP_RAND_instantiate(EVP_RAND_CTX *ctx, unsigned strength, int prediction_resistance,
                     const unsigned char *pstr, size_t pstr_len, const OSSL_PARAM params[])
{
    __typeof__(EVP_RAND_instantiate) *real;

    find_original(&real, "EVP_RAND_instantiate");
    return fault != CANNOT_SEED
           && real(ctx, strength, prediction_resistance, pstr, pstr_len, params);
}

__attribute__((visibility("default"))) int
EVP_RAND_generate(EVP_RAND_CTX *ctx, unsigned char *out, size_t outlen, unsigned strength,
                  int prediction_resistance, const unsigned char *addin, size_t addin_len)
{
    __typeof__(EVP_RAND_generate) *real;

    find_original(&real, "EVP_RAND_generate");
    if (fault == STUCK && zero_draws-- > 0) {
        memset(out, 0, outlen);
        return 1;
    }
    return fault != CANNOT_GENERATE
           && real(ctx, out, outlen, strength, prediction_resistance, addin, addin_len);
}

static void test_failing(const test_row *row)
{
    EVP_PKEY *key = generate(row->name);
    blob ciphertext;

    /* The failed generator is dropped, so the second fault meets the making of a new one. */
    for (fault = CANNOT_GENERATE; fault != SOUND; fault--) {
        CHECK_REFUSED(made(generate(row->name)), FC_R_RANDOM);
        CHECK_REFUSED(encode(key, EVP_PKEY_KEYPAIR, "DER", NULL, "AES-128-CBC").len > 0,
                      FC_R_RANDOM);
        if (row_has_group(row))
            CHECK_REFUSED(encapsulate(key, &ciphertext).len > 0, FC_R_RANDOM);
        CHECK(derive(key, key).len > 0);
    }
    CHECK(key_type_works(row));
    EVP_PKEY_free(key);
}

static int refuses_zero(const test_row *row)
{
    uint8_t priv[FC_MAX_PRIVATE_LEN] = { 0 };
    int ok;

    if (row->curve->private_from_random != NULL)
        row->curve->private_from_random(priv);
    ok = made(import_one(row->name, "priv", (fc_bytes){ priv, row->curve->private_len }));
    ERR_clear_error();
    return !ok;
}

static void test_stuck(const test_row *row)
{
    fault = STUCK;
    zero_draws = 3;
    CHECK(made(generate(row->name)) && zero_draws < 0 && ERR_peek_error() == 0);
    zero_draws = 1000000;
    CHECK_REFUSED(made(generate(row->name)), FC_R_RANDOM);
    fault = SOUND;
}

int main(void)
{
    library lib = library_open();

    each_row(NULL, test_failing);
    each_row(refuses_zero, test_stuck);
    CHECK(zero_draws > 0);
    library_close(&lib);
    return check_finish();
}
