#include "tools/tuning.h"

#include "fs/home.h"
#include "kernels/cpu.h"
#include "kernels/dispatch.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT(signature, kernel, threads)                                                         \
    "redactfs-tuning 1\nsignature " signature "\nkernel " kernel "\nthreads " threads "\n"

enum {
    FILE_BYTES = 256
};

void rf_tuning_signature(unsigned processors, char signature[RF_SIGNATURE_BYTES])
{
    snprintf(signature, RF_SIGNATURE_BYTES, "%08" PRIx32 "-%" PRIx64 "-%u", rf_cpu_model(),
             rf_cpu_features(), processors);
}

static const char *parse(const char *text, size_t size, unsigned processors,
                         struct rf_tuning *tuning)
{
    char signature[RF_SIGNATURE_BYTES], own[RF_SIGNATURE_BYTES], kernel[32], threads[4];
    char whole[FILE_BYTES];
    /* What does not come out the same when written again is cut short, or has grown. */
    if (sscanf(text, FORMAT("%47s", "%31s", "%3[0-9]"), signature, kernel, threads) != 3 ||
        size != (size_t)sprintf(whole, FORMAT("%s", "%s", "%s"), signature, kernel, threads) ||
        memcmp(text, whole, size) != 0)
        return "ignored: damaged, or of another version";
    rf_tuning_signature(processors, own);
    if (strcmp(signature, own) != 0)
        return "ignored: made on other hardware";
    tuning->threads = strtoul(threads, NULL, 10);
    if (tuning->threads < 1 || tuning->threads > processors ||
        rf_dispatch_select(kernel, &tuning->tier) != 0)
        return "ignored: this machine cannot run its choice";
    return NULL;
}

/* NULL if the file holds a choice that this machine can run; else a phrase for why not. */
static const char *load(unsigned processors, struct rf_tuning *tuning)
{
    char path[PATH_MAX], text[FILE_BYTES] = "";
    if (rf_home_path(RF_HOME_TUNING, path) != 0)
        return "none";
    ssize_t size = rf_home_read(path, text, sizeof text - 1);
    if (size == -ENOENT)
        return "none";
    return size < 0 ? "ignored: unreadable" : parse(text, size, processors, tuning);
}

int rf_tuning_save(const char *path, unsigned processors, const struct rf_tuning *tuning)
{
    char signature[RF_SIGNATURE_BYTES], text[FILE_BYTES];
    rf_tuning_signature(processors, signature);
    snprintf(text, sizeof text, FORMAT("%s", "%s", "%u"), signature, tuning->tier->name,
             tuning->threads);
    return rf_home_replace(path, text);
}

void rf_tuning_apply(struct rf_options *options)
{
    struct rf_tuning tuning;
    if ((options->untuned = load(options->processors, &tuning)))
        return;
    if (!(options->given & RF_FLAG_KERNEL))
        options->kernel = tuning.tier->name;
    if (!(options->given & RF_FLAG_THREADS))
        options->threads = tuning.threads;
}
