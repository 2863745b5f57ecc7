#include "key_types.h"

#include <string.h>
#include <strings.h>

#include <openssl/err.h>

#include "base/compiler.h"
#include "must.h"

/* A hybrid's row names its curve by id. */
typedef struct row {
    const char *id;
    key_type type;
} row;

#define FC_CURVE(id, folder, name, alias, oid, group, sigalg)                                      \
    { #id, { name, ORIGIN, sizeof(alias) > 1, (group) != 0, NULL, NULL } },
#define FC_HYBRID(...)
static const row rows[] = {
    { "x25519", { "X25519", FROM_OPENSSL, 0, 1, NULL, NULL } },
    { "ed25519", { "Ed25519", FROM_OPENSSL, 0, 0, NULL, NULL } },
    { "p256", { "P-256", FROM_OPENSSL, 0, 1, NULL, "SHA256" } },
#define ORIGIN FROM_MAIN_MODULE
#include "curves.def"
#undef ORIGIN
#define ORIGIN FROM_RESEARCH_MODULE
#include "research.def"
};
#undef FC_CURVE
#undef FC_HYBRID

#define FC_CURVE(...)
#define FC_HYBRID(id, name, group) { #id, name },
static const struct {
    const char *id, *name;
} hybrids[] = {
    { "x25519", "X25519MLKEM768" },
#include "curves.def"
#include "research.def"
};

static void select_row(selection *chosen, const row *r)
{
    key_type *type = &chosen->types[chosen->count];

    for (size_t i = 0; i < chosen->count; i++)
        if (chosen->types[i].name == r->type.name)
            return;
    MUST(chosen->count++ < MOST_KEY_TYPES);
    *type = r->type;
    for (size_t i = 0; i < FC_COUNT(hybrids); i++)
        if (strcmp(hybrids[i].id, r->id) == 0)
            type->hybrid = hybrids[i].name;
}

int select_key_type(selection *chosen, const char *name)
{
    for (size_t i = 0; i < FC_COUNT(rows); i++) {
        if (strcasecmp(rows[i].type.name, name) == 0) {
            select_row(chosen, &rows[i]);
            return 1;
        }
    }
    return 0;
}

void select_all_from(selection *chosen, origin source)
{
    for (size_t i = 0; i < FC_COUNT(rows); i++)
        if (rows[i].type.origin == source)
            select_row(chosen, &rows[i]);
}

int selection_needs(const selection *chosen, origin source)
{
    for (size_t i = 0; i < chosen->count; i++)
        if (chosen->types[i].origin == source)
            return 1;
    return 0;
}

const char *provider_name(origin source)
{
    static const char *const names[] = { "default", "fastcurves", "fastcurves_research" };

    return names[source];
}

int key_type_derives(const key_type *type)
{
    EVP_KEYEXCH *exchange = EVP_KEYEXCH_fetch(NULL, type->ec_digest ? "ECDH" : type->name, NULL);
    int found = exchange != NULL;

    EVP_KEYEXCH_free(exchange);
    ERR_clear_error();
    return found;
}

int key_type_signs(const key_type *type)
{
    EVP_SIGNATURE *scheme = EVP_SIGNATURE_fetch(NULL, type->ec_digest ? "ECDSA" : type->name, NULL);
    int found = scheme != NULL;

    EVP_SIGNATURE_free(scheme);
    ERR_clear_error();
    return found;
}

EVP_PKEY_CTX *new_generator(const key_type *type)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, type->ec_digest ? "EC" : type->name, NULL);

    if (ctx == NULL || EVP_PKEY_keygen_init(ctx) <= 0
        || (type->ec_digest != NULL && EVP_PKEY_CTX_set_group_name(ctx, type->name) <= 0))
        give_up("cannot generate %s keys", type->name);
    return ctx;
}

EVP_PKEY *new_key(const key_type *type)
{
    EVP_PKEY_CTX *ctx = new_generator(type);
    EVP_PKEY *key = NULL;

    MUST(EVP_PKEY_keygen(ctx, &key) > 0);
    EVP_PKEY_CTX_free(ctx);
    return key;
}
