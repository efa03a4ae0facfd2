#include "tests/support/skeleton.h"

#include <csv.h>
#include <expat.h>
#include <jansson.h>
#include <string.h>

static void put_json(json_t *value, struct rf_buffer *out)
{
    if (!json_is_object(value) && !json_is_array(value)) {
        rf_buffer_append_text(out, json_is_string(value) || json_is_number(value) ? "v" : "l");
        return;
    }
    rf_buffer_append_text(out, json_is_object(value) ? "{" : "[");
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        put_json(json_object_iter_value(at), out);
    for (size_t i = 0; i < json_array_size(value); i++)
        put_json(json_array_get(value, i), out);
    rf_buffer_append_text(out, ")");
}

bool rf_skeleton_json(const uint8_t *bytes, size_t size, struct rf_buffer *out)
{
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL;
    for (size_t at = 0; at < size;) {
        json_error_t error;
        json_t *value = json_loadb((const char *)bytes + at, size - at, flags, &error);
        if (!value)
            return false;
        put_json(value, out);
        json_decref(value);
        at += error.position;
        if (at < size && bytes[at] != '\n' && bytes[at] != '\r')
            return false;
        while (at < size && (bytes[at] == '\n' || bytes[at] == '\r'))
            at++;
    }
    return !memchr(bytes, 0, size);
}

static void open_element(void *out, const char *name, const char **attributes)
{
    rf_buffer_append_text(out, "<");
    rf_buffer_append_text(out, name);
    for (; *attributes; attributes += 2) {
        rf_buffer_append_text(out, " ");
        rf_buffer_append_text(out, *attributes);
    }
}

static void close_element(void *out, const char *name)
{
    rf_buffer_append_text(out, "/");
    rf_buffer_append_text(out, name);
}

bool rf_skeleton_xml(const uint8_t *bytes, size_t size, struct rf_buffer *out)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, out);
    XML_SetElementHandler(parser, open_element, close_element);
    bool is_valid = XML_Parse(parser, (const char *)bytes, (int)size, true) == XML_STATUS_OK;
    XML_ParserFree(parser);
    return is_valid;
}

static void end_cell(void *cell, size_t size, void *out)
{
    (void)cell, (void)size;
    rf_buffer_append_text(out, ",");
}

static void end_row(int terminator, void *out)
{
    (void)terminator;
    rf_buffer_append_text(out, "\n");
}

bool rf_skeleton_csv(const uint8_t *bytes, size_t size, struct rf_buffer *out)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool is_valid = csv_parse(&parser, bytes, size, end_cell, end_row, out) == size &&
                    csv_fini(&parser, end_cell, end_row, out) == 0;
    csv_free(&parser);
    return is_valid;
}

bool rf_skeleton_utf8(const uint8_t *bytes, size_t size, struct rf_buffer *out)
{
    json_t *checked = json_stringn((const char *)bytes, size);
    bool is_valid = checked;
    json_decref(checked);
    for (size_t at = 0; at < size; at++)
        if (bytes[at] == '\n' || bytes[at] == '\r')
            rf_buffer_append(out, bytes + at, 1);
    return is_valid;
}

bool rf_skeleton_survives(rf_skeleton_fn *skeleton, const struct rf_buffer *before,
                          const struct rf_buffer *after)
{
    struct rf_buffer was = {0}, is = {0};
    bool survives = !skeleton(before->bytes, before->size, &was) ||
                    (skeleton(after->bytes, after->size, &is) && was.size == is.size &&
                     (!was.size || !memcmp(was.bytes, is.bytes, was.size)));
    rf_buffer_fini(&was);
    rf_buffer_fini(&is);
    return survives;
}
