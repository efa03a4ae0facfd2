#include "engine/formats/columns.h"

void rf_columns_clear(struct rf_columns *columns)
{
    memset(columns, 0, offsetof(struct rf_columns, names));
}

void rf_columns_add(struct rf_columns *columns, struct rf_view name)
{
    struct rf_key key;
    rf_key_set(&key, name);
    name = rf_key_view(&key);
    size_t room = RF_COLUMN_NAME_BYTES - columns->size;
    if (name.size >= room || (room < RF_COLUMN_NAME_BYTES * 2 / 3 && !rf_key_class(name)))
        name.size = 0;
    columns->count += columns->count < UINT16_MAX;
    if (!room)
        return;
    columns->has_anonymous |= rf_key_is_anonymous(name);
    columns->names[columns->size] = name.size;
    memcpy(columns->names + columns->size + 1, name.bytes, name.size);
    columns->size += name.size + 1;
}

void rf_row_begin(struct rf_row *row)
{
    row->name_at = 0;
    row->sibling.size = 0;
}

void rf_row_advance(struct rf_row *row, const struct rf_columns *columns)
{
    if (row->name_at < columns->size)
        row->name_at += columns->names[row->name_at] + 1;
}

struct rf_view rf_row_take(struct rf_row *row, const struct rf_columns *columns,
                           struct rf_view cell)
{
    if (row->name_at >= columns->size)
        return (struct rf_view){0};
    const uint8_t *stored = columns->names + row->name_at;
    struct rf_view name = {.bytes = stored + 1, .size = *stored};
    if (!columns->has_anonymous)
        return name;
    if (rf_key_is_anonymous(name))
        return row->sibling.size ? rf_key_view(&row->sibling) : name;
    if (!rf_key_names_sibling(name) || !rf_key_is_label(cell))
        return name;
    rf_key_set(&row->sibling, cell);
    return (struct rf_view){0};
}
