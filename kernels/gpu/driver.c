#include "kernels/gpu/driver.h"

#include <dlfcn.h>
#include <errno.h>
#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool rf_gpu_has_node(void)
{
    glob_t found = {0};
    int missing = glob(RF_GPU_NODES, GLOB_BRACE, NULL, &found);
    globfree(&found);
    return !missing;
}

int rf_driver_bind(const char *library, const char *const *names, void *members,
                   struct rf_gpu_fault *fault)
{
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        return rf_driver_fail(fault, -ENODEV, "%s", dlerror());
    for (char *member = members; *names; names++, member += sizeof handle) {
        void *function = dlsym(handle, *names);
        if (!function)
            return rf_driver_fail(fault, -ENODEV, "%s is too old: it lacks %s", library, *names);
        memcpy(member, &function, sizeof function);
    }
    return 0;
}

int rf_driver_fail(struct rf_gpu_fault *fault, int error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    return error;
}
