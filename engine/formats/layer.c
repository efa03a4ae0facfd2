#include "engine/formats/layer.h"

#include <stdlib.h>
#include <utf8proc.h>

static bool reserve(struct rf_layer *layer, size_t capacity)
{
    if (capacity < layer->capacity)
        return true;
    capacity += capacity / 4 + 256;
    free(layer->origins);
    layer->origins = malloc(capacity * (sizeof *layer->origins + 1));
    layer->capacity = layer->origins ? capacity : 0;
    layer->bytes = layer->origins ? (uint8_t *)(layer->origins + capacity) : NULL;
    return layer->origins;
}

struct rf_layer *rf_layers_push(struct rf_layers *layers, size_t capacity)
{
    if (layers->used == RF_MAX_LAYERS || !reserve(&layers->stack[layers->used], capacity)) {
        layers->failed = true;
        return NULL;
    }
    struct rf_layer *layer = &layers->stack[layers->used++];
    layer->size = 0;
    return layer;
}

void rf_layers_pop(struct rf_layers *layers)
{
    layers->used--;
}

void rf_layers_fini(struct rf_layers *layers)
{
    for (size_t i = 0; i < RF_MAX_LAYERS; i++)
        free(layers->stack[i].origins);
    *layers = (struct rf_layers){0};
}

void rf_layer_put_code(struct rf_layer *layer, uint32_t code, struct rf_origin origin)
{
    uint8_t bytes[4];
    size_t size = utf8proc_encode_char(code, bytes);
    for (size_t i = 0; i < size; i++)
        rf_layer_put(layer, bytes[i], origin);
}

void rf_layer_copy(struct rf_layer *layer, struct rf_view view, size_t from, size_t to)
{
    size_t size = to - from;
    struct rf_origin *origins = layer->origins + layer->size;
    memcpy(layer->bytes + layer->size, view.bytes + from, size);
    if (view.origins)
        memcpy(origins, view.origins + from, size * sizeof *origins);
    else
        for (size_t i = 0; i < size; i++)
            origins[i] = rf_view_origin(view, from + i, from + i + 1);
    layer->size += size;
}
