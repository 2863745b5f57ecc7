/*
 * RAND_priv_bytes_ex() would tie a generator in our child context to the calling thread.  The
 * application cannot stop that state, and a thread that outlived the context would touch freed
 * memory as it exits.  So we keep generators of the same kind in a pool, and a caller borrows one
 * without a lock.  libcrypto seeds them, and reseeds them in time and after fork().
 */
#include "random.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>

#include "errors.h"

#define STRENGTH 256

static EVP_RAND_CTX *new_generator(const fc_module *module)
{
    static char cipher[] = "AES-256-CTR", query[] = FC_FETCH_QUERY;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_string(OSSL_DRBG_PARAM_CIPHER, cipher, sizeof(cipher) - 1),
        OSSL_PARAM_utf8_string(OSSL_DRBG_PARAM_PROPERTIES, query, sizeof(query) - 1),
        OSSL_PARAM_END,
    };
    EVP_RAND *kind = EVP_RAND_fetch(module->libctx, "CTR-DRBG", FC_FETCH_QUERY);
    EVP_RAND_CTX *generator;

    if (kind == NULL) {
        (void)FC_FAIL_WITH(module, FC_R_NEEDS_DEFAULT_PROVIDER,
                           "%s needs random bytes: load the provider \"default\" too",
                           fc_module_name);
        return NULL;
    }
    generator = EVP_RAND_CTX_new(kind, NULL);
    EVP_RAND_free(kind);
    if (generator != NULL && EVP_RAND_instantiate(generator, STRENGTH, 0, NULL, 0, params))
        return generator;
    EVP_RAND_CTX_free(generator);
    (void)FC_FAIL(module, FC_R_RANDOM);
    return NULL;
}

/* Threads' stacks lie far apart, so each thread tends to have a slot of its own. */
static size_t home_slot(const void *on_stack)
{
    uint32_t region = (uint32_t)((uintptr_t)on_stack >> 16);

    return (region * UINT32_C(0x9e3779b1) >> 16) % FC_GENERATOR_SLOTS;
}

static EVP_RAND_CTX *borrow(fc_module *module, size_t home)
{
    for (size_t i = 0; i < FC_GENERATOR_SLOTS; i++) {
        EVP_RAND_CTX *generator =
            atomic_exchange(&module->generators[(home + i) % FC_GENERATOR_SLOTS].idle, NULL);

        if (generator != NULL)
            return generator;
    }
    return new_generator(module);
}

static void give_back(fc_module *module, size_t home, EVP_RAND_CTX *generator)
{
    for (size_t i = 0; i < FC_GENERATOR_SLOTS && generator != NULL; i++)
        generator =
            atomic_exchange(&module->generators[(home + i) % FC_GENERATOR_SLOTS].idle, generator);
    EVP_RAND_CTX_free(generator);
}

int fc_random(fc_module *module, uint8_t *out, size_t len)
{
    size_t home = home_slot(&module);
    EVP_RAND_CTX *generator = borrow(module, home);

    if (generator == NULL)
        return 0;
    if (!EVP_RAND_generate(generator, out, len, STRENGTH, 0, NULL, 0)) {
        EVP_RAND_CTX_free(generator);
        return FC_FAIL(module, FC_R_RANDOM);
    }
    give_back(module, home, generator);
    return 1;
}

void fc_random_free(fc_module *module)
{
    for (size_t i = 0; i < FC_GENERATOR_SLOTS; i++)
        EVP_RAND_CTX_free(module->generators[i].idle);
}
