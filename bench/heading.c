#include "heading.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include <openssl/crypto.h>

#include "modules.h"
#include "must.h"

/* Returns NULL where the system does not name the model. */
static const char *cpu_model(char *line, int size)
{
    FILE *file = fopen("/proc/cpuinfo", "r");
    char *model = NULL;

    if (file == NULL)
        return NULL;
    while (model == NULL && fgets(line, size, file) != NULL)
        if (strncmp(line, "model name", strlen("model name")) == 0)
            model = strchr(line, ':');
    fclose(file);
    if (model == NULL)
        return NULL;
    model[strcspn(model, "\n")] = '\0';
    return model + strspn(model, ": ");
}

void print_heading(const char *prefix)
{
    struct utsname host;
    char line[256];
    const char *model = cpu_model(line, sizeof(line));

    MUST(uname(&host) >= 0);
    printf("%sCPU: %s (%s)\n", prefix, model != NULL ? model : "unknown", host.machine);
    printf("%sLibrary: OpenSSL %s\n", prefix, OpenSSL_version(OPENSSL_VERSION_STRING));
    for (origin source = FROM_MAIN_MODULE; source <= FROM_RESEARCH_MODULE; source++)
        if (module_kernels(source) != NULL)
            printf("%sKernels: %s\n", prefix, module_kernels(source));
}
