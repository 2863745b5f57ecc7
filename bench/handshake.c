/* Whole TLS 1.3 handshakes, with both ends in this thread and no network between them. */
#include <stdlib.h>

#include <openssl/ssl.h>
#include <openssl/x509.h>

#include "modes.h"
#include "modules.h"
#include "must.h"

#define MOST_FLIGHTS 4
#define CERTIFICATE_SECONDS 86400

typedef struct ends {
    SSL_CTX *client, *server;
} ends;

static X509 *self_signed(EVP_PKEY *key, const char *digest)
{
    X509 *cert = X509_new();
    X509_NAME *name = X509_NAME_new();
    EVP_MD_CTX *signer = EVP_MD_CTX_new();

    MUST(cert != NULL && name != NULL && signer != NULL);
    MUST(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"localhost",
                                    -1, -1, 0));
    MUST(X509_set_subject_name(cert, name) && X509_set_issuer_name(cert, name));
    MUST(X509_gmtime_adj(X509_getm_notBefore(cert), -CERTIFICATE_SECONDS) != NULL);
    MUST(X509_gmtime_adj(X509_getm_notAfter(cert), CERTIFICATE_SECONDS) != NULL);
    MUST(X509_set_pubkey(cert, key));
    MUST(EVP_DigestSignInit_ex(signer, NULL, digest, NULL, NULL, key, NULL) > 0);
    MUST(X509_sign_ctx(cert, signer) > 0);
    EVP_MD_CTX_free(signer);
    X509_NAME_free(name);
    return cert;
}

/* It knows one group only, so a handshake that succeeds has used it. */
static SSL_CTX *new_end(const SSL_METHOD *method, const char *group)
{
    SSL_CTX *ctx = SSL_CTX_new(method);

    MUST(ctx != NULL);
    SSL_CTX_set_security_level(ctx, 1); /* some research curves are below level 2 */
    MUST(SSL_CTX_set_min_proto_version(ctx, TLS1_3_VERSION) && SSL_CTX_set_num_tickets(ctx, 0));
    MUST(SSL_CTX_set1_groups_list(ctx, group));
    return ctx;
}

static void free_ends(void *state)
{
    ends *e = state;

    SSL_CTX_free(e->client);
    SSL_CTX_free(e->server);
    free(e);
}

static ends *new_ends(const char *group, const key_type *signer)
{
    ends *e = must_allocate(sizeof(*e));
    EVP_PKEY *key = new_key(signer);
    X509 *cert = self_signed(key, signer->ec_digest);

    e->client = new_end(TLS_client_method(), group);
    e->server = new_end(TLS_server_method(), group);
    MUST(SSL_CTX_use_certificate(e->server, cert) && SSL_CTX_use_PrivateKey(e->server, key));
    MUST(X509_STORE_add_cert(SSL_CTX_get_cert_store(e->client), cert));
    SSL_CTX_set_verify(e->client, SSL_VERIFY_PEER, NULL);
    X509_free(cert);
    EVP_PKEY_free(key);
    return e;
}

static int handshake(void *state)
{
    const ends *e = state;
    SSL *client = SSL_new(e->client), *server = SSL_new(e->server);
    BIO *near, *far;
    char byte = 0;
    int ok;

    MUST(client != NULL && server != NULL && BIO_new_bio_pair(&near, 0, &far, 0));
    SSL_set_bio(client, near, near);
    SSL_set_bio(server, far, far);
    for (int i = 0; i < MOST_FLIGHTS && !SSL_is_init_finished(server); i++) {
        SSL_connect(client);
        SSL_accept(server);
    }
    ok = SSL_write(server, "!", 1) == 1 && SSL_read(client, &byte, 1) == 1 && byte == '!';
    SSL_free(client);
    SSL_free(server);
    return ok;
}

/* A column's first cell is its baseline. */
static void add(sheet *s, const char *row, const char *column, ends *e)
{
    cell *c = sheet_add(s, row, column, (timed_job){ handshake, sheet_own(s, e, free_ends), 0 });

    c->baseline = sheet_find(s, NULL, column);
}

void plan_handshakes(sheet *s, const selection *chosen)
{
    const key_type *p256 = &chosen->types[AT_P256];

    modules_load(chosen);
    for (const key_type *t = chosen->types; t < chosen->types + chosen->count; t++) {
        if (t->is_tls_group)
            add(s, t->name, "group", new_ends(t->name, p256));
        if (t->hybrid != NULL && has_openssl_3_5())
            add(s, t->name, "hybrid", new_ends(t->hybrid, p256));
        if (key_type_signs(t) && has_openssl_3_5())
            add(s, t->name, "certificate", new_ends("X25519", t));
    }
}
