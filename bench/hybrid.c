/* A hybrid group beside its two halves, each run as TLS runs a KEM. */
#include <string.h>

#include "modes.h"
#include "modules.h"
#include "must.h"

#define LONGEST_CIPHERTEXT 1200
#define LONGEST_SECRET 64

static EVP_PKEY *generate(const char *name, int (*init)(EVP_PKEY_CTX *))
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, name, NULL);
    EVP_PKEY *key = NULL;

    MUST(ctx != NULL && init(ctx) > 0 && EVP_PKEY_generate(ctx, &key) > 0);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

/* The state is the KEM's name. */
static int exchange(void *name)
{
    EVP_PKEY *own = generate(name, EVP_PKEY_keygen_init);
    EVP_PKEY *seen = generate(name, EVP_PKEY_paramgen_init);
    EVP_PKEY_CTX *client = EVP_PKEY_CTX_new_from_pkey(NULL, own, NULL), *server;
    unsigned char *share = NULL, reply[LONGEST_CIPHERTEXT], sent[LONGEST_SECRET],
                  got[LONGEST_SECRET];
    size_t share_len = EVP_PKEY_get1_encoded_public_key(own, &share);
    size_t reply_len = sizeof(reply), sent_len = sizeof(sent), got_len = sizeof(got);

    MUST(EVP_PKEY_set1_encoded_public_key(seen, share, share_len) > 0);
    server = EVP_PKEY_CTX_new_from_pkey(NULL, seen, NULL);
    MUST(EVP_PKEY_encapsulate_init(server, NULL) > 0);
    MUST(EVP_PKEY_encapsulate(server, reply, &reply_len, sent, &sent_len) > 0);
    MUST(EVP_PKEY_decapsulate_init(client, NULL) > 0);
    MUST(EVP_PKEY_decapsulate(client, got, &got_len, reply, reply_len) > 0);
    OPENSSL_free(share);
    EVP_PKEY_CTX_free(client);
    EVP_PKEY_CTX_free(server);
    EVP_PKEY_free(own);
    EVP_PKEY_free(seen);
    return sent_len == got_len && memcmp(sent, got, got_len) == 0;
}

static int exchange_halves(void *curve_name)
{
    return exchange("ML-KEM-768") && exchange(curve_name);
}

void plan_hybrids(sheet *s, const selection *chosen)
{
    if (!has_openssl_3_5())
        give_up("hybrid groups need OpenSSL 3.5 or later");
    modules_load(chosen);
    for (const key_type *t = chosen->types; t < chosen->types + chosen->count; t++) {
        const cell *halves;

        if (t->hybrid == NULL || t->origin == FROM_OPENSSL)
            continue;
        halves =
            sheet_add(s, t->hybrid, "halves", (timed_job){ exchange_halves, (char *)t->name, 0 });
        sheet_add(s, t->hybrid, "hybrid", (timed_job){ exchange, (char *)t->hybrid, 0 })->baseline =
            halves;
    }
    if (s->count == 0)
        give_up("none of those key types has a hybrid group");
}
