#include "key_text.h"

#include <openssl/bio.h>
#include <openssl/evp.h>

#include "base/wipe.h"

#define HEX_BYTES_PER_LINE 15
#define PEM_BYTES_PER_LINE 48

static int put(BIO *out, const void *text, size_t len)
{
    return BIO_write(out, text, (int)len) == (int)len;
}

/* With neither a table nor a branch, for private keys. */
static char hex_digit(unsigned nibble)
{
    return (char)('0' + nibble + ((9 - nibble) >> 8 & ('a' - '0' - 10)));
}

static int write_hex(BIO *out, const char *label, const uint8_t *bytes, size_t len)
{
    int ok = BIO_printf(out, "%s:", label) > 0;
    char text[3] = { 0, 0, ':' };

    for (size_t i = 0; ok && i < len; i++) {
        text[0] = hex_digit(bytes[i] >> 4);
        text[1] = hex_digit(bytes[i] & 15);
        ok = (i % HEX_BYTES_PER_LINE != 0 || put(out, "\n    ", 5))
             && put(out, text, i + 1 < len ? 3 : 2);
    }
    fc_wipe(text, sizeof(text));
    return ok && put(out, "\n", 1);
}

int fc_text_write_key(BIO *out, const fc_key *key, int with_private)
{
    const fc_curve *curve = key->type->curve;
    const char *kind = with_private ? "Private" : "Public";

    return BIO_printf(out, "%s %s-Key:\n", key->type->row->name, kind) > 0
           && (!with_private || write_hex(out, "priv", key->secret->raw, curve->private_len))
           && write_hex(out, "pub", key->pub, curve->public_len);
}

/* PEM_write_bio() would leave the last line's bytes, the end of a private key, in freed memory. */
int fc_text_write_pem(BIO *out, const char *label, fc_bytes der)
{
    uint8_t line[PEM_BYTES_PER_LINE / 3 * 4 + 1];
    int ok = BIO_printf(out, "-----BEGIN %s-----\n", label) > 0;

    for (size_t at = 0; ok && at < der.len; at += PEM_BYTES_PER_LINE) {
        size_t take = der.len - at < PEM_BYTES_PER_LINE ? der.len - at : PEM_BYTES_PER_LINE;
        size_t len = (size_t)EVP_EncodeBlock(line, der.data + at, (int)take);

        line[len] = '\n';
        ok = put(out, line, len + 1);
    }
    fc_wipe(line, sizeof(line));
    return ok && BIO_printf(out, "-----END %s-----\n", label) > 0;
}
