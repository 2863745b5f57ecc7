/* KEYEXCH: Diffie-Hellman. */
#include <openssl/crypto.h>

#include "errors.h"
#include "key.h"
#include "operations.h"

typedef struct exchange {
    const fc_module *module;
    fc_key *own, *peer;
} exchange;

static OSSL_FUNC_keyexch_newctx_fn keyexch_newctx;
static OSSL_FUNC_keyexch_freectx_fn keyexch_freectx;
static OSSL_FUNC_keyexch_dupctx_fn keyexch_dupctx;
static OSSL_FUNC_keyexch_init_fn keyexch_init;
static OSSL_FUNC_keyexch_set_peer_fn keyexch_set_peer;
static OSSL_FUNC_keyexch_derive_fn keyexch_derive;

static void *keyexch_newctx(void *provctx)
{
    exchange *ctx = fc_zalloc(provctx, sizeof(*ctx));

    if (ctx != NULL)
        ctx->module = provctx;
    return ctx;
}

static void keyexch_freectx(void *vctx)
{
    exchange *ctx = vctx;

    fc_key_free(ctx->own);
    fc_key_free(ctx->peer);
    OPENSSL_free(ctx);
}

static void *keyexch_dupctx(void *vctx)
{
    const exchange *ctx = vctx;
    exchange *copy = fc_zalloc(ctx->module, sizeof(*copy));

    if (copy != NULL)
        *copy = (exchange){ ctx->module, fc_key_share(ctx->own), fc_key_share(ctx->peer) };
    return copy;
}

static int keyexch_init(void *vctx, void *provkey, const OSSL_PARAM params[])
{
    exchange *ctx = vctx;

    (void)params;
    return fc_key_hold(ctx->module, &ctx->own, provkey, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

static int keyexch_set_peer(void *vctx, void *provkey)
{
    exchange *ctx = vctx;
    fc_key *peer = provkey;

    if (ctx->own == NULL || peer == NULL || peer->type->curve != ctx->own->type->curve)
        return FC_FAIL(ctx->module, FC_R_WRONG_KEY_TYPE);
    return fc_key_hold(ctx->module, &ctx->peer, peer, OSSL_KEYMGMT_SELECT_PUBLIC_KEY);
}

static int keyexch_derive(void *vctx, unsigned char *secret, size_t *secret_len, size_t room)
{
    const exchange *ctx = vctx;
    size_t len;

    if (ctx->peer == NULL)
        return FC_FAIL(ctx->module, FC_R_NO_PEER);
    len = ctx->own->type->curve->shared_len;
    if (secret != NULL
        && (!fc_check_room(ctx->module, room, len) || !fc_key_agree(ctx->own, ctx->peer, secret)))
        return 0;
    *secret_len = len;
    return 1;
}

const OSSL_DISPATCH fc_keyexch_functions[] = {
    FC_DISPATCH(OSSL_FUNC_KEYEXCH_NEWCTX, keyexch_newctx),
    FC_DISPATCH(OSSL_FUNC_KEYEXCH_FREECTX, keyexch_freectx),
    FC_DISPATCH(OSSL_FUNC_KEYEXCH_DUPCTX, keyexch_dupctx),
    FC_DISPATCH(OSSL_FUNC_KEYEXCH_INIT, keyexch_init),
    FC_DISPATCH(OSSL_FUNC_KEYEXCH_SET_PEER, keyexch_set_peer),
    FC_DISPATCH(OSSL_FUNC_KEYEXCH_DERIVE, keyexch_derive),
    FC_DISPATCH_END,
};
