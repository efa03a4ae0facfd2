#include "tools/verdict_report.h"

#include <inttypes.h>

static void write_timings(const struct rf_verdict_report *report, struct rf_fields *fields)
{
    const struct rf_timing *timings = report->verdict->timings;
    if (fields->json) {
        rf_fields_name(fields, "timings");
        putc('[', fields->out);
    }
    for (size_t i = 0; i < RF_VERDICT_TIMINGS && timings[i].device_ns; i++) {
        const struct rf_timing *timing = &timings[i];
        bool won = rf_timing_is_win(timing);
        if (fields->json) {
            fprintf(fields->out,
                    "%s{\"%s\": %" PRIu64 ", \"cpu_ns\": %" PRIu64 ", \"device_ns\": %" PRIu64
                    ", \"won\": %s}",
                    i ? ", " : "", report->unit, timing->size, timing->cpu_ns, timing->device_ns,
                    won ? "true" : "false");
            continue;
        }
        rf_fields_name(fields, "timing");
        fprintf(fields->out, "%5" PRIu64 " %s: %.2f ms, and %.2f ms on the CPU: %s", timing->size,
                report->unit, (double)timing->device_ns / 1e6, (double)timing->cpu_ns / 1e6,
                won ? "won" : "lost");
    }
    if (fields->json)
        putc(']', fields->out);
}

void rf_verdict_report_write(const struct rf_verdict_report *report, struct rf_fields *list)
{
    struct rf_fields fields = {.out = list->out, .json = list->json};
    if (list->json && list->begun)
        putc(',', list->out);
    list->begun = true;
    rf_fields_text(&fields, "backend", report->backend);
    if (report->device) {
        rf_fields_text(&fields, "device", report->device);
        rf_fields_text(&fields, "driver", report->driver);
    }
    rf_fields_text(&fields, "verdict", rf_outcome_name(report->verdict->outcome));
    rf_fields_flag(&fields, "used", report->used);
    rf_fields_text(&fields, "why", report->why);
    if (report->advice)
        rf_fields_text(&fields, "advice", report->advice);
    write_timings(report, &fields);
    rf_fields_end(&fields);
    if (!list->json)
        putc('\n', list->out);
}
