#include "modules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <openssl/core_names.h>
#include <openssl/provider.h>

#include "base/compiler.h"
#include "must.h"

#define LONGEST_PATH 4096

static char program_folder[LONGEST_PATH];
static OSSL_PROVIDER *loaded[FROM_RESEARCH_MODULE + 1];

void modules_locate(const char *program)
{
    const char *slash = strrchr(program, '/');

    if (slash != NULL)
        snprintf(program_folder, sizeof(program_folder), "%.*s", (int)(slash - program), program);
}

static int holds(const char *folder, const char *name)
{
    char path[2 * LONGEST_PATH];

    snprintf(path, sizeof(path), "%s/%s%s", folder, name, MODULE_SUFFIX);
    return folder[0] != '\0' && access(path, F_OK) == 0;
}

/* NULL leaves the search to OpenSSL. */
static const char *folder_of(const char *name)
{
    if (getenv("OPENSSL_MODULES") != NULL)
        return NULL;
    if (holds(program_folder, name))
        return program_folder;
    return holds(INSTALLED_MODULES, name) ? INSTALLED_MODULES : NULL;
}

void module_load(origin source)
{
    const char *name = provider_name(source);

    if (loaded[source] != NULL)
        return;
    MUST(OSSL_PROVIDER_set_default_search_path(NULL, folder_of(name)));
    loaded[source] = OSSL_PROVIDER_load(NULL, name);
    if (loaded[source] == NULL)
        give_up("cannot load the provider %s; set OPENSSL_MODULES to its folder", name);
}

void modules_load(const selection *chosen)
{
    for (size_t i = 0; i < chosen->count; i++)
        module_load(chosen->types[i].origin);
}

void modules_unload(void)
{
    for (size_t i = FC_COUNT(loaded); i-- > 0;) {
        if (loaded[i] != NULL)
            OSSL_PROVIDER_unload(loaded[i]);
        loaded[i] = NULL;
    }
}

int has_openssl_3_5(void)
{
    return OpenSSL_version_num() >= 0x30500000;
}

fc_cpu module_features(void)
{
    const char *disabled = getenv("FASTCURVES_DISABLE");

    return fc_cpu_detect() & ~fc_cpu_parse(disabled != NULL ? disabled : "");
}

const char *module_kernels(origin source)
{
    char *info = NULL;
    OSSL_PARAM params[] = { OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &info, 0),
                            OSSL_PARAM_END };

    if (loaded[source] != NULL)
        MUST(OSSL_PROVIDER_get_params(loaded[source], params));
    return info;
}
