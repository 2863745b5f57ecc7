/*
 * The key decoders.  Input: module, DER.  A key that is read passes its checks and can be printed;
 * written out and read again, it is the same key.  The default provider, which would strip PEM
 * and decrypt, is kept out, as its code is not ours.
 */
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/err.h>
#include <openssl/evp.h>

#include "base/compiler.h"
#include "fuzz.h"
#include "support/check.h"

static const char *const queries[] = { "provider=fastcurves", "provider=fastcurves_research" };

/* Making a context takes far longer than decoding, so each is made once. */
static OSSL_DECODER_CTX *decoders[FC_COUNT(queries)];
static EVP_PKEY *decoded;

static EVP_PKEY *decode(size_t module, fc_bytes der)
{
    EVP_PKEY *key;
    int ok = der.len > 0 && OSSL_DECODER_from_data(decoders[module], &der.data, &der.len);

    key = decoded;
    decoded = NULL;
    REQUIRE(ok == (key != NULL));
    return key;
}

static void append_encoding(fuzz_input *out, const EVP_PKEY *key, int selection, const char *format)
{
    OSSL_ENCODER_CTX *ctx = OSSL_ENCODER_CTX_new_for_pkey(key, selection, format, NULL, NULL);
    uint8_t *data = NULL;
    size_t len = 0;

    REQUIRE(ctx != NULL && OSSL_ENCODER_to_data(ctx, &data, &len));
    fuzz_append(out, data, len);
    OPENSSL_free(data);
    OSSL_ENCODER_CTX_free(ctx);
}

/* Turns the PKCS#8 that we write into version 1, with an attribute and the public key. */
static void seed_version_1(fuzz_input input, const fuzz_curve *c)
{
    static const uint8_t attributes[] = { 0xa0, 0x0c, 0x30, 0x0a, 0x06, 0x03, 0x55,
                                          0x1d, 0x0f, 0x31, 0x03, 0x03, 0x01, 0x00 };
    const uint8_t public_header[] = { 0x81, (uint8_t)(1 + c->curve->public_len), 0 };
    fuzz_input out = fuzz_input_for(input.data[0]);
    uint8_t header[] = { 0x30, 0x81, 0, 0x02, 0x01, 1 };
    size_t skipped = 6; /* the choice, a short header and the version */
    EVP_PKEY *key;

    fuzz_append(&input, attributes, sizeof(attributes));
    fuzz_append(&input, public_header, sizeof(public_header));
    fuzz_append(&input, c->own.pub, c->curve->public_len);
    header[2] = (uint8_t)(3 + input.len - skipped);
    fuzz_append(&out, header, sizeof(header));
    fuzz_append(&out, input.data + skipped, input.len - skipped);
    fuzz_seed_input(&out);

    key = decode(out.data[0], (fc_bytes){ out.data + 1, out.len - 1 });
    REQUIRE(key != NULL);
    EVP_PKEY_free(key);
}

static void seed_curve(fuzz_curve *c)
{
    size_t module = strcmp(c->row->module, "fastcurves") != 0;
    fuzz_input public_file = fuzz_input_for(module), private_file = public_file;
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(NULL, c->row->name, NULL, c->own.priv,
                                                    c->curve->private_len);

    REQUIRE(key != NULL);
    append_encoding(&public_file, key, EVP_PKEY_PUBLIC_KEY, "DER");
    append_encoding(&private_file, key, EVP_PKEY_KEYPAIR, "DER");
    EVP_PKEY_free(key);
    fuzz_seed_input(&public_file);
    fuzz_seed_input(&private_file);
    seed_version_1(private_file, c);
}

void fuzz_start(void)
{
    fuzz_load_providers();
    for (size_t i = 0; i < FC_COUNT(queries); i++) {
        decoders[i] =
            OSSL_DECODER_CTX_new_for_pkey(&decoded, "DER", NULL, NULL, 0, NULL, queries[i]);
        REQUIRE(decoders[i] != NULL && OSSL_DECODER_CTX_get_num_decoders(decoders[i]) > 0);
    }
    fuzz_each_curve(seed_curve);
}

static int selection_of(const EVP_PKEY *key)
{
    size_t len;

    return EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0, &len)
               ? EVP_PKEY_KEYPAIR
               : EVP_PKEY_PUBLIC_KEY;
}

static void check_key(size_t module, EVP_PKEY *key)
{
    int selection = selection_of(key);
    EVP_PKEY_CTX *checker = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    fuzz_input der = { .len = 0 }, text = { .len = 0 };
    EVP_PKEY *again;

    REQUIRE(EVP_PKEY_public_check(checker) == 1);
    REQUIRE((EVP_PKEY_pairwise_check(checker) == 1) == (selection == EVP_PKEY_KEYPAIR));
    append_encoding(&text, key, selection, "TEXT");
    append_encoding(&der, key, selection, "DER");
    again = decode(module, (fc_bytes){ der.data, der.len });
    REQUIRE(again != NULL && EVP_PKEY_eq(key, again) == 1 && selection_of(again) == selection);
    EVP_PKEY_free(again);
    EVP_PKEY_CTX_free(checker);
}

void fuzz_one(fc_bytes input)
{
    size_t module = fuzz_take_choice(&input, FC_COUNT(queries));
    EVP_PKEY *key = decode(module, input);

    if (key != NULL)
        check_key(module, key);
    EVP_PKEY_free(key);
    ERR_clear_error();
}
