#include "errors.h"

#include <stdarg.h>

#include <openssl/crypto.h>

const OSSL_ITEM fc_reason_strings[] = {
#define FC_STATUS(name, code, text) { code, text },
#define FC_REASON FC_STATUS
#include "base/status.def"
#include "reasons.def"
    { 0, NULL },
};

void fc_raise(const fc_module *module, const char *file, int line, const char *function, int reason,
              const char *format, ...)
{
    va_list args;

    va_start(args, format);
    module->core_new_error(module->handle);
    module->core_set_error_debug(module->handle, file, line, function);
    module->core_vset_error(module->handle, (uint32_t)reason, format, args);
    va_end(args);
}

void *fc_zalloc(const fc_module *module, size_t size)
{
    void *block = OPENSSL_zalloc(size);

    if (block == NULL)
        (void)FC_FAIL(module, FC_R_OUT_OF_MEMORY);
    return block;
}

int fc_check_input(const fc_module *module, int wrong_length, fc_bytes input, size_t want)
{
    if (input.len != want)
        return FC_FAIL_WITH(module, wrong_length, "%zu bytes instead of %zu", input.len, want);
    return input.data != NULL || FC_FAIL(module, FC_R_NULL_INPUT);
}

int fc_check_room(const fc_module *module, size_t room, size_t want)
{
    return room >= want
           || FC_FAIL_WITH(module, FC_R_BUFFER_TOO_SMALL, "%zu bytes instead of %zu", room, want);
}
