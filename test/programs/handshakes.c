/*
 * Fetches a page from loopback COUNT times, each over a new TLS session, and prints how often the
 * page held TEXT.  The server's certificate is server.crt.
 * usage: handshakes PORT GROUP COUNT TEXT
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/ssl.h>

static int fetch(SSL_CTX *ctx, const char *port, const char *text)
{
    char page[1024];
    size_t len = 0, got = 0;
    BIO *bio = BIO_new_ssl_connect(ctx);

    if (bio != NULL && BIO_set_conn_hostname(bio, "127.0.0.1") > 0
        && BIO_set_conn_port(bio, port) > 0 && BIO_set_conn_mode(bio, BIO_SOCK_NODELAY) > 0
        && BIO_puts(bio, "GET / HTTP/1.0\r\n\r\n") > 0) {
        while (BIO_read_ex(bio, page + len, sizeof(page) - 1 - len, &got))
            len += got;
    }
    page[len] = '\0';
    BIO_free_all(bio);
    ERR_print_errors_fp(stderr);
    return strstr(page, text) != NULL;
}

int main(int argc, char **argv)
{
    SSL_CTX *ctx = SSL_CTX_new(TLS_client_method());
    long good = 0;

    if (argc != 5 || ctx == NULL || !SSL_CTX_set1_groups_list(ctx, argv[2])
        || !SSL_CTX_load_verify_file(ctx, "server.crt")) {
        fprintf(stderr, "usage: handshakes PORT GROUP COUNT TEXT\n");
        ERR_print_errors_fp(stderr);
        return EXIT_FAILURE;
    }
    SSL_CTX_set_verify(ctx, SSL_VERIFY_PEER, NULL);
    for (long left = strtol(argv[3], NULL, 10); left > 0; left--)
        good += fetch(ctx, argv[1], argv[4]);
    printf("%ld\n", good);
    SSL_CTX_free(ctx);
    return EXIT_SUCCESS;
}
