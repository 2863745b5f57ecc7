/* What loading costs.  Each call forks, so that it starts with no provider loaded. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <openssl/ssl.h>

#include "base/compiler.h"
#include "modes.h"
#include "modules.h"
#include "must.h"

typedef struct start {
    origin last_module;
    int (*first_use)(void); /* or NULL */
} start;

static int make_key(void)
{
    return EVP_PKEY_Q_keygen(NULL, NULL, "X25519") != NULL;
}

static int make_tls_context(void)
{
    return SSL_CTX_new(TLS_client_method()) != NULL;
}

static int run_child(void *state)
{
    const start *how = state;
    pid_t child = fork();
    int status;

    if (child == 0) {
        for (origin source = FROM_OPENSSL; source <= how->last_module; source++)
            module_load(source);
        _exit(how->first_use == NULL || how->first_use() ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

void plan_startup(sheet *s, const selection *chosen)
{
    static const struct {
        const char *column;
        int (*first_use)(void);
    } uses[] = { { "load", NULL },
                 { "X25519 key", make_key },
                 { "TLS context", make_tls_context } };
    origin last =
        selection_needs(chosen, FROM_RESEARCH_MODULE) ? FROM_RESEARCH_MODULE : FROM_MAIN_MODULE;

    for (origin source = FROM_OPENSSL; source <= last; source++) {
        for (size_t i = 0; i < FC_COUNT(uses); i++) {
            start *how = sheet_own(s, must_allocate(sizeof(*how)), free);
            char row[sizeof(s->cells->row)];
            cell *c;

            *how = (start){ source, uses[i].first_use };
            snprintf(row, sizeof(row), "%s%s", source == FROM_OPENSSL ? "" : "+ ",
                     provider_name(source));
            c = sheet_add(s, row, uses[i].column, (timed_job){ run_child, how, 0 });
            c->baseline = sheet_find(s, NULL, uses[i].column);
        }
    }
}
