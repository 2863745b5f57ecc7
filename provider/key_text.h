/* Keys as text. */
#ifndef FC_KEY_TEXT_H
#define FC_KEY_TEXT_H

#include "key.h"

/* Each returns whether all was written. */

/* Prints the key as OpenSSL prints an Ed25519 key.  The halves must be there. */
int fc_text_write_key(BIO *out, const fc_key *key, int with_private);

int fc_text_write_pem(BIO *out, const char *label, fc_bytes der);

#endif
