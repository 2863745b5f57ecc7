#include "floor.h"

#include <string.h>

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <openssl/rand.h>

#include "must.h"

#define NAMES "Floor:2.25.1"
#define NAMES_WITH_ALIAS "Floor-with-alias:Floor-alias:2.25.2"
#define KEY_LEN 32
#define SIGNATURE_LEN 64

/* Every key and every context is this one object, so nothing is allocated. */
static unsigned char newest_key[KEY_LEN];

static void *new_object(void *provider)
{
    (void)provider;
    return newest_key;
}

static void *new_generation(void *provider, int parts, const OSSL_PARAM params[])
{
    (void)parts, (void)params;
    return new_object(provider);
}

static void *new_signer(void *provider, const char *properties)
{
    (void)properties;
    return new_object(provider);
}

static void free_object(void *object)
{
    (void)object;
}

/* No provider can do without the random bytes. */
static void *generate(void *generation, OSSL_CALLBACK *callback, void *arg)
{
    (void)callback, (void)arg;
    return RAND_priv_bytes(newest_key, KEY_LEN) > 0 ? generation : NULL;
}

static int has(const void *key, int parts)
{
    (void)key, (void)parts;
    return 1;
}

static int validate(const void *key, int parts, int depth)
{
    (void)depth;
    return has(key, parts);
}

static int import(void *key, int parts, const OSSL_PARAM params[])
{
    (void)params;
    return has(key, parts);
}

static const OSSL_PARAM *key_params(void *provider)
{
    static const OSSL_PARAM params[] = { OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
                                         OSSL_PARAM_END };

    (void)provider;
    return params;
}

static const OSSL_PARAM *import_params(int parts)
{
    (void)parts;
    return key_params(NULL);
}

static int get_params(void *key, OSSL_PARAM params[])
{
    OSSL_PARAM *pub = OSSL_PARAM_locate(params, OSSL_PKEY_PARAM_PUB_KEY);

    return pub == NULL || OSSL_PARAM_set_octet_string(pub, key, KEY_LEN);
}

static int start_exchange(void *ctx, void *key, const OSSL_PARAM params[])
{
    (void)ctx, (void)params;
    return key != NULL;
}

static int set_peer(void *ctx, void *key)
{
    return start_exchange(ctx, key, NULL);
}

static int start_signature(void *ctx, const char *digest, void *key, const OSSL_PARAM params[])
{
    (void)digest;
    return start_exchange(ctx, key, params);
}

static int derive(void *ctx, unsigned char *secret, size_t *len, size_t room)
{
    (void)ctx, (void)room;
    memset(secret, 0, *len = KEY_LEN);
    return 1;
}

static int sign(void *ctx, unsigned char *sig, size_t *len, size_t room, const unsigned char *msg,
                size_t msg_len)
{
    (void)ctx, (void)room, (void)msg, (void)msg_len;
    memset(sig, 0, *len = SIGNATURE_LEN);
    return 1;
}

static int verify(void *ctx, const unsigned char *sig, size_t len, const unsigned char *msg,
                  size_t msg_len)
{
    (void)ctx, (void)sig, (void)msg, (void)msg_len;
    return len == SIGNATURE_LEN;
}

typedef void (*function)(void);

static const OSSL_DISPATCH key_functions[] = {
    { OSSL_FUNC_KEYMGMT_NEW, (function)new_object },
    { OSSL_FUNC_KEYMGMT_FREE, (function)free_object },
    { OSSL_FUNC_KEYMGMT_GEN_INIT, (function)new_generation },
    { OSSL_FUNC_KEYMGMT_GEN, (function)generate },
    { OSSL_FUNC_KEYMGMT_GEN_CLEANUP, (function)free_object },
    { OSSL_FUNC_KEYMGMT_HAS, (function)has },
    { OSSL_FUNC_KEYMGMT_VALIDATE, (function)validate },
    { OSSL_FUNC_KEYMGMT_IMPORT, (function)import },
    { OSSL_FUNC_KEYMGMT_IMPORT_TYPES, (function)import_params },
    { OSSL_FUNC_KEYMGMT_GET_PARAMS, (function)get_params },
    { OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS, (function)key_params },
    { 0, NULL },
};

static const OSSL_DISPATCH exchange_functions[] = {
    { OSSL_FUNC_KEYEXCH_NEWCTX, (function)new_object },
    { OSSL_FUNC_KEYEXCH_FREECTX, (function)free_object },
    { OSSL_FUNC_KEYEXCH_INIT, (function)start_exchange },
    { OSSL_FUNC_KEYEXCH_SET_PEER, (function)set_peer },
    { OSSL_FUNC_KEYEXCH_DERIVE, (function)derive },
    { 0, NULL },
};

static const OSSL_DISPATCH signature_functions[] = {
    { OSSL_FUNC_SIGNATURE_NEWCTX, (function)new_signer },
    { OSSL_FUNC_SIGNATURE_FREECTX, (function)free_object },
    { OSSL_FUNC_SIGNATURE_DIGEST_SIGN_INIT, (function)start_signature },
    { OSSL_FUNC_SIGNATURE_DIGEST_SIGN, (function)sign },
    { OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_INIT, (function)start_signature },
    { OSSL_FUNC_SIGNATURE_DIGEST_VERIFY, (function)verify },
    { 0, NULL },
};

static const OSSL_ALGORITHM *query(void *provider, int operation, int *no_cache)
{
    static const OSSL_ALGORITHM algorithms[OSSL_OP_SIGNATURE + 1][3] = {
        [OSSL_OP_KEYMGMT] = { { NAMES, "provider=floor", key_functions, NULL },
                              { NAMES_WITH_ALIAS, "provider=floor", key_functions, NULL } },
        [OSSL_OP_KEYEXCH] = { { NAMES, "provider=floor", exchange_functions, NULL },
                              { NAMES_WITH_ALIAS, "provider=floor", exchange_functions, NULL } },
        [OSSL_OP_SIGNATURE] = { { NAMES, "provider=floor", signature_functions, NULL },
                                { NAMES_WITH_ALIAS, "provider=floor", signature_functions, NULL } },
    };

    (void)provider;
    *no_cache = 0;
    return operation <= OSSL_OP_SIGNATURE ? algorithms[operation] : NULL;
}

static int init(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *in, const OSSL_DISPATCH **out,
                void **provider)
{
    static const OSSL_DISPATCH functions[] = {
        { OSSL_FUNC_PROVIDER_QUERY_OPERATION, (function)query },
        { 0, NULL },
    };

    (void)core, (void)in;
    *out = functions;
    *provider = newest_key;
    return 1;
}

static void unload(void *provider)
{
    OSSL_PROVIDER_unload(provider);
}

const key_type *load_floors(sheet *s)
{
    static const key_type types[] = { { .name = "Floor" }, { .name = "Floor-with-alias" } };

    MUST(OSSL_PROVIDER_add_builtin(NULL, "floor", init));
    MUST(sheet_own(s, OSSL_PROVIDER_load(NULL, "floor"), unload) != NULL);
    return types;
}
