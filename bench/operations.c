#include "operations.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/rand.h>

#include "modes.h"
#include "modules.h"
#include "must.h"

const char *const operation_names[] = { "keygen", "derive", "agree", "sign", "verify" };

typedef struct string {
    uint8_t data[80];
    size_t len;
} string;

/* One key, with the right answers for it. */
typedef struct party {
    EVP_PKEY *pair, *public_half;
    const struct party *peer;
    EVP_PKEY_CTX *prepared;
    uint8_t message[MESSAGE_LEN];
    string pub, secret, signature;
} party;

typedef struct ring {
    key_type type;
    EVP_PKEY_CTX *generator;
    string last_generated;
    party parties[KEYS_IN_ROTATION];
    size_t turn[OPERATION_COUNT];
} ring;

static const party *next_party(ring *r, operation op)
{
    return &r->parties[r->turn[op]++ % KEYS_IN_ROTATION];
}

static int equal(const string *a, const string *b)
{
    return a->len == b->len && memcmp(a->data, b->data, a->len) == 0;
}

static int read_public(const key_type *type, const EVP_PKEY *key, string *pub)
{
    const char *name =
        type->ec_digest ? OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY : OSSL_PKEY_PARAM_PUB_KEY;

    return EVP_PKEY_get_octet_string_param(key, name, pub->data, sizeof(pub->data), &pub->len);
}

static EVP_PKEY *import_ec_public(const char *group, const string *pub)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
    EVP_PKEY *key = NULL;
    OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)group, strlen(group)),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, (uint8_t *)pub->data, pub->len),
        OSSL_PARAM_END,
    };

    if (ctx != NULL && EVP_PKEY_fromdata_init(ctx) > 0)
        EVP_PKEY_fromdata(ctx, &key, EVP_PKEY_PUBLIC_KEY, params);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

static EVP_PKEY *import_public(const key_type *type, const string *pub)
{
    if (type->ec_digest != NULL)
        return import_ec_public(type->name, pub);
    return EVP_PKEY_new_raw_public_key_ex(NULL, type->name, NULL, pub->data, pub->len);
}

static EVP_PKEY_CTX *prepare_exchange(EVP_PKEY *own, EVP_PKEY *peer)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, own, NULL);

    MUST(ctx != NULL && peer != NULL);
    MUST(EVP_PKEY_derive_init(ctx) > 0 && EVP_PKEY_derive_set_peer(ctx, peer) > 0);
    return ctx;
}

static int derive_into(string *secret, EVP_PKEY_CTX *ctx)
{
    secret->len = sizeof(secret->data);
    return EVP_PKEY_derive(ctx, secret->data, &secret->len) > 0;
}

static int agree_into(string *secret, const key_type *type, EVP_PKEY *own, const string *peer_bytes)
{
    EVP_PKEY *peer = import_public(type, peer_bytes);
    EVP_PKEY_CTX *ctx = prepare_exchange(own, peer);
    int ok = derive_into(secret, ctx);

    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_free(peer);
    return ok;
}

static int sign_into(string *signature, const key_type *type, const party *p)
{
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    int ok;

    signature->len = sizeof(signature->data);
    ok = ctx != NULL
         && EVP_DigestSignInit_ex(ctx, NULL, type->ec_digest, NULL, NULL, p->pair, NULL) > 0
         && EVP_DigestSign(ctx, signature->data, &signature->len, p->message, MESSAGE_LEN) > 0;
    EVP_MD_CTX_free(ctx);
    return ok;
}

static int keygen(void *state)
{
    ring *r = state;
    EVP_PKEY *key = NULL;
    string previous = r->last_generated;
    int ok =
        EVP_PKEY_keygen(r->generator, &key) > 0 && read_public(&r->type, key, &r->last_generated);

    EVP_PKEY_free(key);
    return ok && !equal(&previous, &r->last_generated);
}

static int derive(void *state)
{
    const party *p = next_party(state, DERIVE);
    string secret;

    return derive_into(&secret, p->prepared) && equal(&secret, &p->secret);
}

static int agree(void *state)
{
    ring *r = state;
    const party *p = next_party(r, AGREE);
    string secret;

    return agree_into(&secret, &r->type, p->pair, &p->peer->pub) && equal(&secret, &p->secret);
}

/* The expected signature is one that verify() accepts.  ECDSA's differ each time. */
static int sign(void *state)
{
    ring *r = state;
    const party *p = next_party(r, SIGN);
    string signature;

    return sign_into(&signature, &r->type, p)
           && equal(&signature, &p->signature) == (r->type.ec_digest == NULL);
}

static int verify(void *state)
{
    ring *r = state;
    const party *p = next_party(r, VERIFY);
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    int ok =
        ctx != NULL
        && EVP_DigestVerifyInit_ex(ctx, NULL, r->type.ec_digest, NULL, NULL, p->public_half, NULL)
               > 0
        && EVP_DigestVerify(ctx, p->signature.data, p->signature.len, p->message, MESSAGE_LEN) == 1;

    EVP_MD_CTX_free(ctx);
    return ok;
}

static void free_ring(void *state)
{
    ring *r = state;

    for (party *p = r->parties; p < r->parties + KEYS_IN_ROTATION; p++) {
        EVP_PKEY_CTX_free(p->prepared);
        EVP_PKEY_free(p->public_half);
        EVP_PKEY_free(p->pair);
    }
    EVP_PKEY_CTX_free(r->generator);
    free(r);
}

static ring *new_ring(const key_type *type)
{
    ring *r = must_allocate(sizeof(*r));

    r->type = *type;
    r->generator = new_generator(type);
    for (size_t i = 0; i < KEYS_IN_ROTATION; i++) {
        party *p = &r->parties[i];

        MUST(EVP_PKEY_keygen(r->generator, &p->pair) > 0 && read_public(type, p->pair, &p->pub));
        p->public_half = import_public(type, &p->pub);
        MUST(p->public_half != NULL && RAND_bytes(p->message, MESSAGE_LEN) > 0);
        p->peer = &r->parties[(i + 1) % KEYS_IN_ROTATION];
    }
    return r;
}

void operation_jobs(timed_job jobs[OPERATION_COUNT], sheet *s, const key_type *type)
{
    ring *r = sheet_own(s, new_ring(type), free_ring);
    int derives = key_type_derives(type), signs = key_type_signs(type);

    for (party *p = r->parties; p < r->parties + KEYS_IN_ROTATION; p++) {
        if (derives) {
            /* The expected secret is the one that the other side computes. */
            MUST(agree_into(&p->secret, type, p->peer->pair, &p->pub));
            p->prepared = prepare_exchange(p->pair, p->peer->public_half);
        }
        if (signs)
            MUST(sign_into(&p->signature, type, p));
    }
    jobs[KEYGEN] = (timed_job){ keygen, r, 0 };
    jobs[DERIVE] = (timed_job){ derives ? derive : NULL, r, 0 };
    jobs[AGREE] = (timed_job){ derives ? agree : NULL, r, 0 };
    jobs[SIGN] = (timed_job){ signs ? sign : NULL, r, 0 };
    jobs[VERIFY] = (timed_job){ signs ? verify : NULL, r, 0 };
}

void add_operation_row(sheet *s, const char *row, const timed_job jobs[OPERATION_COUNT])
{
    for (size_t op = 0; op < OPERATION_COUNT; op++)
        if (jobs[op].call != NULL)
            sheet_add(s, row, operation_names[op], jobs[op]);
    for (size_t i = 0; i < s->count; i++)
        s->cells[i].baseline = sheet_find(s, "X25519", operation_names[DERIVE]);
}

void add_key_type_row(sheet *s, const key_type *type)
{
    timed_job jobs[OPERATION_COUNT];

    operation_jobs(jobs, s, type);
    add_operation_row(s, type->name, jobs);
}

void plan_operations(sheet *s, const selection *chosen)
{
    modules_load(chosen);
    for (size_t i = 0; i < chosen->count; i++)
        add_key_type_row(s, &chosen->types[i]);
}
