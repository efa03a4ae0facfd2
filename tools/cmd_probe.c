#include "fs/accelerator.h"
#include "fs/audition.h"
#include "tools/command.h"
#include "tools/setup.h"
#include "tools/verdict_report.h"

#include <string.h>

/* Returns whether it would be used. */
static bool show_backend(const struct rf_accelerator_config *config, bool one_is_used,
                         struct rf_fields *list)
{
    struct rf_accelerator accelerator;
    bool admitted = rf_accelerator_init(&accelerator, config);
    const struct rf_gpu *gpu = accelerator.gpu;
    bool overlooked = admitted && gpu->needs_naming && config->mode != RF_PROBE_NAMED;
    struct rf_verdict_report report = {
        .backend = config->backend->name,
        .device = gpu ? gpu->device : NULL,
        .driver = gpu ? gpu->driver : NULL,
        .used = admitted && !overlooked && !one_is_used,
        .why = overlooked                ? "it is no GPU in /dev, so only --device chooses it"
               : admitted && one_is_used ? "an earlier backend is preferred"
                                         : rf_accelerator_standing(&accelerator),
        .advice = !gpu || gpu->needs_naming ? config->backend->advice : NULL,
        .unit = "pieces",
        .verdict = &accelerator.admission.verdict,
    };
    rf_verdict_report_write(&report, list);
    rf_accelerator_fini(&accelerator);
    return report.used;
}

/* Returns the name of the one that would be used, or NULL. */
static const char *show_backends(const struct rf_options *options, const struct rf_engine *engine,
                                 struct rf_fields *list)
{
    const struct rf_gpu_backend *const *backends = rf_device_backends(options->device);
    const char *selected = NULL;
    for (; *backends; backends++) {
        struct rf_accelerator_config config = {
            .engine = engine,
            .backend = *backends,
            .mode = options->device == RF_DEVICE_AUTO ? RF_PROBE_AFRESH : RF_PROBE_NAMED};
        if (show_backend(&config, selected, list))
            selected = config.backend->name;
    }
    return selected;
}

static void show_provider(void *list, const struct rf_audition_result *result)
{
    struct rf_provider provider = *result->provider;
    char *driver = strchrnul(provider.details, ';');
    if (*driver)
        *driver++ = '\0';
    struct rf_verdict_report report = {
        .backend = provider.name,
        .device = provider.details,
        .driver = driver + strspn(driver, " "),
        .used = result->used,
        .why = result->why,
        .unit = "bytes",
        .verdict = result->verdict,
    };
    rf_verdict_report_write(&report, list);
}

static int show_tagger(const struct rf_setup *setup, const struct rf_options *options,
                       struct rf_fields *fields)
{
    struct rf_fields list = {.out = fields->out, .json = fields->json};
    rf_fields_text(fields, "tagger", rf_consultant_greeting(setup->consultant)->name);
    if (fields->json)
        rf_fields_name(fields, "tagger_providers");
    fputs(fields->json ? "[" : "\n\n", stdout);
    int error = rf_audition_run(&(struct rf_audition){&setup->tagger, setup->consultant,
                                                      rf_device_choice_name(options->device),
                                                      show_provider, &list});
    if (fields->json)
        putchar(']');
    fields->begun = fields->json; /* for people, the list has ended its line */
    rf_fields_text(fields, "tagger_selected",
                   error ? "none" : rf_consultant_status(setup->consultant).provider->name);
    return error ? RF_EXIT_FAILED : RF_EXIT_DONE;
}

static int run(const struct rf_options *options)
{
    struct rf_setup setup;
    int status = rf_setup_identify(&setup, options);
    if (status)
        return status;
    struct rf_fields fields = {.out = stdout, .json = options->given & RF_FLAG_JSON}, list = fields;
    if (fields.json) {
        rf_fields_name(&fields, "backends");
        putchar('[');
    }
    const char *selected = show_backends(options, setup.engine, &list);
    if (fields.json)
        putchar(']');
    rf_fields_text(&fields, "selected", selected ? selected : "cpu");
    rf_fields_text(&fields, "tier", setup.tier->name);
    if (setup.consultant)
        status = show_tagger(&setup, options, &fields);
    rf_fields_end(&fields);
    rf_setup_fini(&setup);
    return !selected && options->device > RF_DEVICE_CPU ? RF_EXIT_FAILED : status;
}

const struct rf_command rf_command_probe = {
    .name = "probe",
    .operands = "",
    .summary = "Test the GPUs, and show which would be used and why",
    .flags = RF_FLAG_JSON | RF_FLAG_DEVICE | RF_FLAG_KERNEL | RF_FLAG_MODEL | RF_FLAG_POLICY |
             RF_FLAG_FORMAT | RF_FLAGS_TAGGER,
    .run = run,
};
