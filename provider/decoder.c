/* Decoders from DER.  PEM and encrypted files reach us as DER, through OpenSSL's own decoders. */
#include <openssl/asn1.h>
#include <openssl/bio.h>
#include <openssl/core_names.h>
#include <openssl/core_object.h>
#include <openssl/params.h>

#include "base/wipe.h"
#include "errors.h"
#include "key_der.h"
#include "key_params.h"
#include "operations.h"

/* Our keys take under 150 bytes; the rest is room for attributes. */
#define LONGEST_CONTENTS 4096
#define LONGEST_HEADER 4

typedef int key_reader(fc_type *type, fc_bytes der, fc_key **key);

static OSSL_FUNC_decoder_freectx_fn decoder_freectx;
static OSSL_FUNC_decoder_does_selection_fn decoder_does_public, decoder_does_private;
static OSSL_FUNC_decoder_decode_fn decoder_decode_public, decoder_decode_private;
static OSSL_FUNC_decoder_export_object_fn decoder_export_object;

/* The context is the fc_type itself. */
static void decoder_freectx(void *ctx)
{
    (void)ctx;
}

/* A selection of 0 asks for whatever the file holds. */
static int decoder_does_public(void *provctx, int selection)
{
    (void)provctx;
    return selection == 0
           || (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
}

static int decoder_does_private(void *provctx, int selection)
{
    (void)provctx;
    return selection == 0 || (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0;
}

/* Appends len bytes to the *used that buffer holds. */
static int read_more(BIO *in, uint8_t *buffer, size_t *used, size_t len)
{
    size_t end = *used + len, got;

    while (*used < end && BIO_read_ex(in, buffer + *used, end - *used, &got) && got > 0)
        *used += got;
    return *used == end;
}

/* Reads one SEQUENCE and nothing after it.  Stops at the header of one that is too long for us. */
static int read_sequence(BIO *in, uint8_t *buffer, size_t *used)
{
    size_t len;

    if (!read_more(in, buffer, used, 2) || buffer[0] != (V_ASN1_CONSTRUCTED | V_ASN1_SEQUENCE))
        return 0;
    len = buffer[1];
    if (len >= 0x80) {
        size_t digits = len - 0x80;

        if (digits == 0 || 2 + digits > LONGEST_HEADER || !read_more(in, buffer, used, digits))
            return 0;
        len = digits == 1 ? buffer[2] : (size_t)buffer[2] << 8 | buffer[3];
    }
    return len <= LONGEST_CONTENTS && read_more(in, buffer, used, len);
}

static int hand_over(fc_key *key, OSSL_CALLBACK *callback, void *arg)
{
    int object_type = OSSL_OBJECT_PKEY;
    OSSL_PARAM params[] = {
        OSSL_PARAM_construct_int(OSSL_OBJECT_PARAM_TYPE, &object_type),
        OSSL_PARAM_construct_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE, (char *)key->type->row->name,
                                         0),
        OSSL_PARAM_construct_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key, sizeof(fc_key *)),
        OSSL_PARAM_END,
    };

    return callback(params, arg);
}

/* Input that is not ours gives 1 and no callback: 0 would end the search for a decoder. */
static int decode(fc_type *type, OSSL_CORE_BIO *core_in, key_reader *read_key,
                  OSSL_CALLBACK *callback, void *arg)
{
    BIO *in = BIO_new_from_core_bio(type->module->libctx, core_in);
    uint8_t buffer[LONGEST_HEADER + LONGEST_CONTENTS];
    size_t used = 0;
    fc_key *key = NULL;
    int ok;

    if (in == NULL)
        return FC_FAIL(type->module, FC_R_OUT_OF_MEMORY);
    ok = !read_sequence(in, buffer, &used) || read_key(type, (fc_bytes){ buffer, used }, &key);
    fc_wipe(buffer, used);
    BIO_free(in);
    if (ok && key != NULL)
        ok = hand_over(key, callback, arg);
    fc_key_free(key);
    return ok;
}

static int decoder_decode_public(void *ctx, OSSL_CORE_BIO *in, int selection,
                                 OSSL_CALLBACK *callback, void *arg,
                                 OSSL_PASSPHRASE_CALLBACK *ask_passphrase, void *ask_arg)
{
    (void)selection;
    (void)ask_passphrase;
    (void)ask_arg;
    return decode(ctx, in, fc_der_read_public, callback, arg);
}

static int decoder_decode_private(void *ctx, OSSL_CORE_BIO *in, int selection,
                                  OSSL_CALLBACK *callback, void *arg,
                                  OSSL_PASSPHRASE_CALLBACK *ask_passphrase, void *ask_arg)
{
    (void)selection;
    (void)ask_passphrase;
    (void)ask_arg;
    return decode(ctx, in, fc_der_read_private, callback, arg);
}

/* For a KEYMGMT in another provider, such as a second load of this module. */
static int decoder_export_object(void *ctx, const void *reference, size_t size,
                                 OSSL_CALLBACK *callback, void *arg)
{
    (void)ctx;
    return size == sizeof(fc_key *)
           && fc_key_export(*(fc_key *const *)reference, OSSL_KEYMGMT_SELECT_ALL, callback, arg);
}

const OSSL_DISPATCH fc_public_decoder_functions[] = {
    FC_DISPATCH(OSSL_FUNC_DECODER_FREECTX, decoder_freectx),
    FC_DISPATCH(OSSL_FUNC_DECODER_DOES_SELECTION, decoder_does_public),
    FC_DISPATCH(OSSL_FUNC_DECODER_DECODE, decoder_decode_public),
    FC_DISPATCH(OSSL_FUNC_DECODER_EXPORT_OBJECT, decoder_export_object),
    FC_DISPATCH_END,
};

const OSSL_DISPATCH fc_private_decoder_functions[] = {
    FC_DISPATCH(OSSL_FUNC_DECODER_FREECTX, decoder_freectx),
    FC_DISPATCH(OSSL_FUNC_DECODER_DOES_SELECTION, decoder_does_private),
    FC_DISPATCH(OSSL_FUNC_DECODER_DECODE, decoder_decode_private),
    FC_DISPATCH(OSSL_FUNC_DECODER_EXPORT_OBJECT, decoder_export_object),
    FC_DISPATCH_END,
};
