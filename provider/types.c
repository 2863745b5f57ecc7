/* The key types' names and OIDs. */
#include <stdio.h>
#include <string.h>

#include <openssl/objects.h>
#include <openssl/x509.h>

#include "errors.h"
#include "hash.h"
#include "key_params.h"
#include "operations.h"

#if defined(_WIN32)
#define LOCK_STREAM _lock_file
#define UNLOCK_STREAM _unlock_file
#else
#define LOCK_STREAM flockfile
#define UNLOCK_STREAM funlockfile
#endif

static void list_key_params(void)
{
    for (const fc_row *row = fc_rows; row < fc_rows + fc_row_count; row++)
        if (row->key_params != NULL)
            fc_key_params_list(row->key_params, row->curve);
}

/* Signatures are registered by number, as the OID may already be known under another name. */
static int register_oid(const fc_type *type)
{
    const fc_module *module = type->module;
    const char *oid = type->row->oid, *name = type->row->name;
    const char *digest = fc_needs_digest_label(module) ? FC_DIGEST_LABEL : "";

    if (module->core_obj_create(module->handle, oid, name, name)
        && (type->curve->signature_len == 0
            || module->core_obj_add_sigid(module->handle, oid, digest, oid)))
        return 1;
    return FC_FAIL_WITH(module, FC_R_OID_REGISTRATION, "cannot register %s as the name of %s", name,
                        oid);
}

static int encode_algorithm_id(fc_type *type)
{
    X509_ALGOR algorithm = { .algorithm = type->oid };
    uint8_t *end = type->algorithm_id;
    int len = i2d_X509_ALGOR(&algorithm, NULL);

    type->algorithm_id_len = (size_t)len;
    return type->algorithm_id_len <= sizeof(type->algorithm_id)
           && i2d_X509_ALGOR(&algorithm, &end) == len;
}

static void add_name(fc_type *type, const char *name)
{
    if (*name == '\0')
        return;
    if (type->names[0] != '\0')
        OPENSSL_strlcat(type->names, ":", sizeof(type->names));
    OPENSSL_strlcat(type->names, name, sizeof(type->names));
}

/* The registered object is freed by OpenSSL's exit handler, which a key may outlive. */
static int copy_oid(fc_type *type)
{
    ASN1_OBJECT *known = OBJ_txt2obj(type->row->oid, 1);

    if (known != NULL && OBJ_obj2txt(type->oid_name, sizeof(type->oid_name), known, 0) > 0)
        type->oid = ASN1_OBJECT_create(NID_undef, (uint8_t *)OBJ_get0_data(known),
                                       (int)OBJ_length(known), NULL, NULL);
    ASN1_OBJECT_free(known);
    return type->oid != NULL;
}

static int set_up(fc_type *type)
{
    const fc_row *row = type->row;

    add_name(type, row->name);
    add_name(type, row->alias);
    if (fc_is_hybrid(type))
        return 1;
    add_name(type, row->oid);
    if (!register_oid(type))
        return 0;
    if (!copy_oid(type) || !encode_algorithm_id(type))
        return FC_FAIL(type->module, FC_R_OUT_OF_MEMORY);
    /* OpenSSL asks for the key in a certificate by the OID's name. */
    if (strcmp(type->oid_name, row->name) != 0 && strchr(type->oid_name, ':') == NULL)
        add_name(type, type->oid_name);
    return 1;
}

/*
 * The table of OIDs is global.  3.0 does not lock it, and in later releases the loser of a race to
 * add an OID fails.  Threads may be loading both modules, which share no data, so we borrow a lock
 * that the whole process has: a standard stream's.
 */
int fc_types_new(fc_module *module)
{
    static CRYPTO_ONCE listed = CRYPTO_ONCE_STATIC_INIT;
    int ok = CRYPTO_THREAD_run_once(&listed, list_key_params);

    module->types = fc_zalloc(module, fc_row_count * sizeof(fc_type));
    if (module->types == NULL)
        return 0;
    LOCK_STREAM(stderr);
    for (size_t i = 0; ok && i < fc_row_count; i++) {
        fc_type *type = &module->types[i];

        type->module = module;
        type->row = &fc_rows[i];
        type->curve = fc_rows[i].curve;
        ok = set_up(type);
    }
    UNLOCK_STREAM(stderr);
    return ok;
}

void fc_types_free(fc_module *module)
{
    for (size_t i = 0; module->types != NULL && i < fc_row_count; i++) {
        ASN1_OBJECT_free(module->types[i].oid);
        fc_digest_free(module->types[i].digest);
    }
    OPENSSL_free(module->types);
}
