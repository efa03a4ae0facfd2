/* Checks and reads the file that redactfs-model(5) describes. */
#include "engine/nn/model.h"
#include "engine/nn/weights.h"

#include <errno.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the file is used in place");

enum {
    FORMAT_VERSION = 1,
    SECTION_ALIGN = 64
};

struct header {
    char magic[8];
    uint32_t version, file_bytes;
    uint8_t digest[RF_MODEL_DIGEST_BYTES]; /* of all that follows it */
    uint32_t layers, attending_layers, hidden, buckets;
};

extern const uint8_t rf_builtin_model[], rf_builtin_model_end[];

struct reader {
    const uint8_t *next;
    size_t left;
    int8_t *packed; /* where the next matrix goes */
    bool failed;
};

static const void *take(struct reader *reader, size_t bytes)
{
    size_t padded = (bytes + SECTION_ALIGN - 1) / SECTION_ALIGN * SECTION_ALIGN;
    if (reader->failed || padded > reader->left) {
        reader->failed = true;
        return NULL;
    }
    reader->next += padded;
    reader->left -= padded;
    return reader->next - padded;
}

static bool keeps_contract(const struct rf_matrix *matrix)
{
    bool valid = matrix->shift <= RF_SHIFT_MAX;
    for (size_t i = 0; i < matrix->outputs; i++)
        valid &= matrix->scale[i] >= 1 && matrix->scale[i] <= RF_SCALE_MAX &&
                 matrix->bias[i] >= -RF_BIAS_MAX && matrix->bias[i] <= RF_BIAS_MAX;
    for (size_t i = 0; i < matrix->inputs * matrix->outputs; i++)
        valid &= abs(matrix->weights[i]) <= RF_WEIGHT_MAX;
    return valid;
}

static struct rf_matrix take_matrix(struct reader *reader, const struct rf_tier *tier,
                                    size_t inputs, size_t outputs)
{
    struct rf_matrix matrix = {.inputs = inputs, .outputs = outputs};
    const uint32_t *shift = take(reader, sizeof *shift);
    matrix.scale = take(reader, outputs * sizeof *matrix.scale);
    matrix.bias = take(reader, outputs * sizeof *matrix.bias);
    matrix.weights = take(reader, inputs * outputs);
    if (reader->failed)
        return matrix;
    matrix.shift = *shift;
    if (!keeps_contract(&matrix)) {
        reader->failed = true;
        return matrix;
    }
    tier->pack(&matrix, reader->packed);
    matrix.weights = reader->packed;
    reader->packed += inputs * outputs;
    return matrix;
}

static void take_tables(struct reader *reader, struct rf_model *model)
{
    const uint32_t *slot_rows = take(reader, RF_SLOTS * sizeof *slot_rows);
    size_t rows = 0;
    for (size_t slot = 0; slot < RF_SLOTS && slot_rows; slot++) {
        model->slot_start[slot] = rows;
        model->slot_mask[slot] = slot_rows[slot] - 1;
        reader->failed |= __builtin_popcount(slot_rows[slot]) != 1;
        rows += slot_rows[slot];
    }
    model->characters = take(reader, RF_CHARACTERS * sizeof *model->characters);
    model->lexicon = take(reader, model->buckets * RF_BUCKET_ENTRIES * sizeof *model->lexicon);
    model->table_rows = rows;
    model->table = take(reader, rows * RF_LANES);
}

static struct rf_layer take_layer(struct reader *reader, const struct rf_tier *tier, size_t hidden,
                                  bool attends)
{
    struct rf_layer layer = {.taps = take(reader, sizeof *layer.taps * RF_TAPS * RF_WIDTH)};
    if (attends) {
        layer.offsets = take(reader, sizeof *layer.offsets * RF_GROUPS * RF_OFFSETS);
        layer.qkv = take_matrix(reader, tier, RF_WIDTH, 3 * RF_WIDTH);
        layer.out = take_matrix(reader, tier, RF_WIDTH, RF_WIDTH);
    }
    layer.up = take_matrix(reader, tier, RF_WIDTH, hidden);
    layer.down = take_matrix(reader, tier, hidden, RF_WIDTH);
    return layer;
}

static bool read_sections(const struct header *header, struct rf_model *model)
{
    struct reader reader = {.next = (const uint8_t *)(header + 1),
                            .left = header->file_bytes - sizeof *header,
                            .packed = model->packed};
    model->digest = header->digest;
    model->buckets = header->buckets;
    model->layer_count = header->layers;
    take_tables(&reader, model);
    for (size_t i = 0; i < model->layer_count; i++)
        model->layers[i] =
            take_layer(&reader, model->tier, header->hidden, header->attending_layers >> i & 1);
    model->head = take_matrix(&reader, model->tier, RF_WIDTH, RF_OUTPUTS);
    return !reader.failed && reader.left == 0;
}

static const char *header_problem(const struct header *header, size_t size, bool check_digest)
{
    if (size < sizeof *header || memcmp(header->magic, "RFMODEL", sizeof header->magic) != 0)
        return "not a redactfs model file";
    if (header->version != FORMAT_VERSION)
        return "its format version is unknown to this release";
    if (size > RF_MODEL_MAX_BYTES)
        return "larger than the limit of 16 MB";
    if (size != header->file_bytes)
        return "damaged: its size is not the one in its header";
    uint8_t digest[SHA256_DIGEST_LENGTH];
    size_t skipped = offsetof(struct header, layers);
    if (check_digest && (!SHA256((const uint8_t *)header + skipped, size - skipped, digest) ||
                         memcmp(digest, header->digest, sizeof digest) != 0))
        return "damaged: its content does not match its digest";
    if (header->layers > RF_LAYERS_MAX || !header->buckets || !header->hidden ||
        header->hidden > RF_INPUTS_MAX || header->hidden % RF_LANES)
        return "its shape is outside what the kernels support";
    return NULL;
}

int rf_model_create(const void *file, size_t size, const struct rf_tier *tier,
                    struct rf_model **model, const char **problem)
{
    const struct header *header = file ? file : rf_builtin_model;
    if (!file)
        size = (uintptr_t)rf_builtin_model_end - (uintptr_t)rf_builtin_model;
    *problem = header_problem(header, size, file != NULL);
    if (*problem)
        return -EINVAL;

    struct rf_model *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    size_t layer_bytes = (size_t)RF_WIDTH * (4 * RF_WIDTH + 2 * header->hidden);
    made->tier = tier;
    made->file = file;
    made->file_bytes = size;
    made->packed =
        aligned_alloc(RF_PACK_ALIGN, header->layers * layer_bytes + RF_WIDTH * RF_OUTPUTS);
    int status = !made->packed ? -ENOMEM : read_sections(header, made) ? 0 : -EINVAL;
    if (status) {
        *problem = "its sections do not fit its header, or hold a weight out of range";
        rf_model_destroy(made);
        return status;
    }
    *model = made;
    return 0;
}

void rf_model_destroy(struct rf_model *model)
{
    if (model)
        free(model->packed);
    free(model);
}

void rf_model_set_offload(struct rf_model *model, struct rf_offload *offload)
{
    model->offload = offload;
}

const uint8_t *rf_model_digest(const struct rf_model *model)
{
    return model->digest;
}
