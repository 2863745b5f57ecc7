#include "key_text.h"

#include <openssl/asn1.h>
#include <openssl/evp.h>

#include "base/wipe.h"

#define INDENT 4
#define PEM_BYTES_PER_LINE 48

static int write_hex(BIO *out, const char *label, const uint8_t *bytes, size_t len)
{
    return BIO_printf(out, "%s:\n", label) > 0 && ASN1_buf_print(out, bytes, len, INDENT);
}

int fc_text_write_key(BIO *out, const fc_key *key, int with_private)
{
    const fc_curve *curve = key->type->curve;
    const char *kind = with_private ? "Private" : "Public";

    return BIO_printf(out, "%s %s-Key:\n", key->type->row->name, kind) > 0
           && (!with_private || write_hex(out, "priv", key->secret->raw, curve->private_len))
           && write_hex(out, "pub", key->pub, curve->public_len);
}

/*
 * PEM_write_bio() frees its base64 context unwiped, with the last line's bytes in it: the end of a
 * private key.  test/provider/secrets.c finds them there on 3.0 and 3.5.
 */
int fc_text_write_pem(BIO *out, const char *label, fc_bytes der)
{
    uint8_t line[PEM_BYTES_PER_LINE / 3 * 4 + 1];
    int ok = BIO_printf(out, "-----BEGIN %s-----\n", label) > 0;

    for (size_t at = 0; ok && at < der.len; at += PEM_BYTES_PER_LINE) {
        size_t take = der.len - at < PEM_BYTES_PER_LINE ? der.len - at : PEM_BYTES_PER_LINE;
        int len = EVP_EncodeBlock(line, der.data + at, (int)take);

        line[len] = '\n';
        ok = BIO_write(out, line, len + 1) == len + 1;
    }
    fc_wipe(line, sizeof(line));
    return ok && BIO_printf(out, "-----END %s-----\n", label) > 0;
}
