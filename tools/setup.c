#include "tools/setup.h"

#include "engine/policy/policy.h"
#include "fs/audition.h"
#include "fs/codec.h"
#include "tools/report.h"
#include "tools/store.h"
#include "tools/tagger_setup.h"
#include "tools/tier.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A copy, not a mapping: the model must stay as it was checked. Untouched memory costs nothing. */
static int read_file(const char *path, size_t limit, void **bytes, size_t *size,
                     struct stat *status)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return -errno;
    *bytes = malloc(limit + 1);
    *size = *bytes ? fread(*bytes, 1, limit + 1, file) : 0;
    int error = !*bytes || ferror(file) || fstat(fileno(file), status) ? -errno : 0;
    fclose(file);
    return error;
}

static int load_model(struct rf_setup *setup, const char *path)
{
    size_t size = 0;
    const char *problem = NULL;
    int error =
        path ? read_file(path, RF_MODEL_MAX_BYTES, &setup->model_file, &size, &(struct stat){0})
             : 0;
    if (!error && size > RF_MODEL_MAX_BYTES)
        return rf_report_failure("cannot use the model %s: larger than %d bytes", path,
                                 RF_MODEL_MAX_BYTES);
    if (!error)
        error = rf_model_create(setup->model_file, size, setup->tier, &setup->model, &problem);
    if (error)
        return rf_report_failure("cannot use the model %s: %s", path ? path : "that is built in",
                                 error == -EINVAL && problem ? problem : strerror(-error));
    return RF_EXIT_DONE;
}

static int load_policy(struct rf_setup *setup, const char *path, struct stat *file)
{
    void *text = NULL;
    size_t size = 0;
    struct rf_problem problem = {0};
    int error = read_file(path, RF_POLICY_MAX_BYTES, &text, &size, file);
    if (!error && size <= RF_POLICY_MAX_BYTES)
        error = rf_policy_create(text, size, &setup->policy, &problem);
    free(text);
    if (size > RF_POLICY_MAX_BYTES)
        return rf_report_failure("cannot use the policy %s: larger than %d bytes", path,
                                 RF_POLICY_MAX_BYTES);
    if (*problem.cause)
        return rf_report_failure("%s:%zu: %s", path, problem.line, problem.cause);
    if (error)
        return rf_report_failure("cannot use the policy %s: %s", path, strerror(-error));
    return RF_EXIT_DONE;
}

static int start_tagger(struct rf_setup *setup, const struct rf_options *options,
                        const struct stat *policy_file)
{
    int status = rf_tagger_setup_choose(options, setup->policy, policy_file, &setup->tagger);
    if (status || !setup->tagger.command)
        return status;
    return rf_consultant_create(&setup->tagger, &setup->consultant) ? RF_EXIT_FAILED : RF_EXIT_DONE;
}

static int refuse_format(const char *name)
{
    char known[256] = "";
    for (size_t i = 0, used = 0; rf_engine_format_name(i) && used < sizeof known; i++)
        used += snprintf(known + used, sizeof known - used, " %s", rf_engine_format_name(i));
    return rf_report_usage("unknown format '%s'; use one of:%s", name, known);
}

static int create_engine(struct rf_setup *setup, const struct rf_options *options)
{
    char packing[RF_CODEC_VERSIONS_BYTES];
    rf_codec_versions(packing);
    struct rf_engine_config config = {
        .model = setup->model,
        .policy = setup->policy,
        .style = options->given & RF_FLAG_STYLE ? options->style
                                                : rf_policy_style(setup->policy, options->style),
        .format = options->format,
        .memo = !(options->given & RF_FLAG_NO_MEMO),
        .packing = packing,
        .second_look = setup->consultant ? rf_consultant_look(setup->consultant) : NULL,
    };
    if (config.style == RF_STYLE_PSEUDONYM &&
        rf_store_pseudonym_key(options, &config.pseudonym_key))
        return RF_EXIT_FAILED;
    int error = rf_engine_create(&config, &setup->engine);
    if (error == -EINVAL && options->format)
        return refuse_format(options->format);
    if (error)
        return rf_report_failure("cannot start the engine: %s", strerror(-error));
    return RF_EXIT_DONE;
}

static int create_device(struct rf_setup *setup, const struct rf_options *options)
{
    struct rf_device_config config = {
        .engine = setup->engine,
        .backends = rf_device_backends(options->device),
        .named = options->device != RF_DEVICE_AUTO,
        .patience_pieces = (uint64_t)options->threads * RF_DEVICE_PATIENCE_PIECES_A_THREAD,
    };
    if (rf_device_create(&config, &setup->device))
        return rf_report_failure("out of memory");
    rf_model_set_offload(setup->model, rf_device_offload(setup->device));
    return RF_EXIT_DONE;
}

int rf_setup_identify(struct rf_setup *setup, const struct rf_options *options)
{
    *setup = (struct rf_setup){0};
    struct stat policy_file = {0};
    int status = rf_tier_choose(options->kernel, &setup->tier);
    if (!status && options->policy)
        status = load_policy(setup, options->policy, &policy_file);
    if (!status)
        status = load_model(setup, options->model);
    if (!status)
        status = start_tagger(setup, options, &policy_file);
    if (!status)
        status = create_engine(setup, options);
    if (!status && options->device != RF_DEVICE_CPU)
        status = create_device(setup, options);
    if (status)
        rf_setup_fini(setup);
    return status;
}

int rf_setup_prepare(struct rf_setup *setup, const struct rf_options *options)
{
    int status = rf_setup_identify(setup, options);
    struct rf_audition audition = {&setup->tagger, setup->consultant,
                                   .named = rf_device_choice_name(options->device)};
    if (status || !setup->consultant || !rf_audition_run(&audition))
        return status;
    rf_setup_fini(setup);
    return RF_EXIT_FAILED;
}

int rf_setup_start(struct rf_setup *setup, const struct rf_options *options)
{
    struct rf_gpu_fault why;
    if (options->device <= RF_DEVICE_CPU || rf_device_start(setup->device, &why))
        return RF_EXIT_DONE;
    return rf_report_failure("cannot use the %s device: %s; see 'redactfs probe'",
                             rf_device_choice_name(options->device), why.text);
}

int rf_setup_init(struct rf_setup *setup, const struct rf_options *options)
{
    int status = rf_setup_prepare(setup, options);
    if (!status && (status = rf_setup_start(setup, options)))
        rf_setup_fini(setup);
    return status;
}

void rf_setup_fini(struct rf_setup *setup)
{
    rf_device_destroy(setup->device);
    rf_engine_destroy(setup->engine);
    rf_consultant_destroy(setup->consultant);
    rf_policy_destroy(setup->policy);
    rf_model_destroy(setup->model);
    free(setup->model_file);
    *setup = (struct rf_setup){0};
}
