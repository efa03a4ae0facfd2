#include "tools/fields.h"

#include "fs/terminal.h"
#include "tools/report.h"

#include <inttypes.h>

void rf_fields_name(struct rf_fields *fields, const char *name)
{
    if (fields->json)
        fprintf(fields->out, "%s\"%s\": ", fields->begun ? ", " : "{", name);
    else
        fprintf(fields->out, "%s%-24s", fields->begun ? "\n" : "", name);
    fields->begun = true;
}

void rf_fields_text(struct rf_fields *fields, const char *name, const char *value)
{
    rf_fields_name(fields, name);
    (fields->json ? rf_report_json_string : rf_terminal_put_text)(value, fields->out);
}

void rf_fields_number(struct rf_fields *fields, const char *name, uint64_t value)
{
    rf_fields_name(fields, name);
    fprintf(fields->out, "%" PRIu64, value);
}

void rf_fields_flag(struct rf_fields *fields, const char *name, bool value)
{
    rf_fields_name(fields, name);
    fputs(value ? "true" : "false", fields->out);
}

void rf_fields_end(struct rf_fields *fields)
{
    fputs(fields->json ? "}\n" : "\n", fields->out);
}
