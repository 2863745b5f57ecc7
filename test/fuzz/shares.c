/*
 * TLS key shares.  Input: group, share.  The share is taken as a client's and as a server's.  It is
 * accepted only if it has the right length and ends in a point that the descriptor accepts, and a
 * refusal gives a reason.  The hybrid groups need OpenSSL 3.5.
 */
#include <string.h>

#include <openssl/err.h>
#include <openssl/evp.h>

#include "base/compiler.h"
#include "fuzz.h"
#include "support/check.h"

#define MLKEM_KEY_LEN 1184
#define MLKEM_CIPHERTEXT_LEN 1088
#define LONGEST_SECRET 64

typedef struct group {
    const char *name;
    const fc_curve *curve;
    int is_hybrid;
    unsigned id;
} group;

#define FC_CURVE(id, folder, name, alias, oid, group, sigalg) { name, &fc_curve_##id, 0, group },
#define FC_HYBRID(id, name, group) { name, &fc_curve_##id, 1, group },
static const group groups[] = {
#include "curves.def"
#include "research.def"
};

/* Each offered group's client, and the host for its descriptor. */
static EVP_PKEY *clients[FC_COUNT(groups)];
static fc_env envs[FC_COUNT(groups)];

static EVP_PKEY *generate(const group *g, int (*init)(EVP_PKEY_CTX *))
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, g->name, NULL);
    EVP_PKEY *key = NULL;

    REQUIRE(ctx != NULL && init(ctx) > 0 && EVP_PKEY_generate(ctx, &key) > 0);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

/* Returns whether the client's share was accepted; if so, appends the server's to reply. */
static int encapsulate(const group *g, fc_bytes share, fuzz_input *reply)
{
    EVP_PKEY *key = generate(g, EVP_PKEY_paramgen_init);
    int accepted = EVP_PKEY_set1_encoded_public_key(key, share.data, share.len) > 0;

    if (accepted) {
        EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
        uint8_t secret[LONGEST_SECRET];
        size_t len = sizeof(reply->data) - reply->len, secret_len = sizeof(secret);

        REQUIRE(EVP_PKEY_encapsulate_init(ctx, NULL) > 0);
        REQUIRE(EVP_PKEY_encapsulate(ctx, reply->data + reply->len, &len, secret, &secret_len) > 0);
        reply->len += len;
        EVP_PKEY_CTX_free(ctx);
    }
    EVP_PKEY_free(key);
    return accepted;
}

static int decapsulate(EVP_PKEY *client, fc_bytes share)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, client, NULL);
    uint8_t secret[LONGEST_SECRET];
    size_t secret_len = sizeof(secret);
    int accepted;

    REQUIRE(EVP_PKEY_decapsulate_init(ctx, NULL) > 0);
    accepted = EVP_PKEY_decapsulate(ctx, secret, &secret_len, share.data, share.len) > 0;
    EVP_PKEY_CTX_free(ctx);
    return accepted;
}

static void start_group(size_t i)
{
    fuzz_input request = fuzz_input_for(i), reply = request;
    uint8_t *share = NULL;
    size_t len;

    envs[i] = test_env_new(groups[i].curve->hash, fc_cpu_detect());
    clients[i] = generate(&groups[i], EVP_PKEY_keygen_init);
    len = EVP_PKEY_get1_encoded_public_key(clients[i], &share);
    REQUIRE(encapsulate(&groups[i], (fc_bytes){ share, len }, &reply));
    fuzz_append(&request, share, len);
    OPENSSL_free(share);
    fuzz_seed_input(&request);
    fuzz_seed_input(&reply);
}

void fuzz_start(void)
{
    fuzz_load_providers();
    for (size_t i = 0; i < FC_COUNT(groups); i++)
        if (groups[i].id != 0 && (!groups[i].is_hybrid || OpenSSL_version_num() >= 0x30500000))
            start_group(i);
}

static int ends_in_point(size_t i, fc_bytes share, size_t mlkem_len)
{
    size_t offset = groups[i].is_hybrid ? mlkem_len : 0;
    test_key point;

    return share.len == offset + groups[i].curve->public_len
           && groups[i].curve->import_public(&envs[i], as_public(&point), share.data + offset)
                  == FC_OK;
}

static int with_reason(int accepted)
{
    REQUIRE(accepted == (ERR_peek_error() == 0));
    ERR_clear_error();
    return accepted;
}

void fuzz_one(fc_bytes input)
{
    size_t i = fuzz_take_choice(&input, FC_COUNT(groups));
    fuzz_input reply = fuzz_input_for(i);

    /* TLS itself refuses an empty share. */
    if (clients[i] == NULL || input.len == 0)
        return;
    check_context("%s, %zu bytes", groups[i].name, input.len);
    /* ML-KEM refuses some keys, and no ciphertext. */
    if (with_reason(encapsulate(&groups[i], input, &reply)))
        REQUIRE(ends_in_point(i, input, MLKEM_KEY_LEN));
    else
        REQUIRE(groups[i].is_hybrid || !ends_in_point(i, input, 0));
    REQUIRE(with_reason(decapsulate(clients[i], input))
            == ends_in_point(i, input, MLKEM_CIPHERTEXT_LEN));
}
