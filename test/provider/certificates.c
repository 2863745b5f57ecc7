/* Our keys in certificates, and those in TLS. */
#include "tls_pair.h"

static SSL_CTX *end_with(EVP_PKEY *key, X509 *ca, EVP_PKEY *ca_key, int level)
{
    SSL_CTX *ctx = tls_context_new("X25519:P-256");
    X509 *leaf = certificate_new(key, ca, ca_key);

    SSL_CTX_set_security_level(ctx, level);
    SSL_CTX_set_verify(ctx, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    CHECK(X509_STORE_add_cert(SSL_CTX_get_cert_store(ctx), ca));
    CHECK(SSL_CTX_use_certificate(ctx, leaf) && SSL_CTX_use_PrivateKey(ctx, key));
    X509_free(leaf);
    return ctx;
}

/* Frees key.  Both ends use it, and each checks the other's chain. */
static int authenticates(EVP_PKEY *key, X509 *ca, EVP_PKEY *ca_key)
{
    int level = EVP_PKEY_get_security_bits(ca_key) >= 112 ? 2 : 1;
    SSL_CTX *client = end_with(key, ca, ca_key, level), *server = end_with(key, ca, ca_key, level);
    int ok = tls_connect(client, server, NULL).moved_data;

    SSL_CTX_free(client);
    SSL_CTX_free(server);
    EVP_PKEY_free(key);
    return ok;
}

static void test_as_ca(const test_row *row)
{
    EVP_PKEY *ca_key = generate(row->name), *stranger = generate(row->name);
    X509 *ca = certificate_new(ca_key, NULL, NULL);

    CHECK(EVP_PKEY_eq(X509_get0_pubkey(ca), ca_key) == 1 && X509_check_private_key(ca, ca_key));
    CHECK(X509_get_signature_nid(ca) == OBJ_sn2nid(row->name) && X509_verify(ca, ca_key) == 1);
    CHECK_REFUSED(X509_verify(ca, stranger) == 1, FC_ERR_BAD_SIGNATURE);
    CHECK(authenticates(EVP_PKEY_Q_keygen(libctx, NULL, "EC", "P-256"), ca, ca_key));
    if (openssl_is_at_least(3, 5))
        CHECK(authenticates(generate(row->name), ca, ca_key));
    X509_free(ca);
    EVP_PKEY_free(ca_key);
    EVP_PKEY_free(stranger);
}

int main(void)
{
    library lib = library_open();

    each_row(row_signs, test_as_ca);
    library_close(&lib);
    return check_finish();
}
