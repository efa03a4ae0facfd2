/* Any bytes, and then an export that has them as a block's spans. Without the key they yield no
 * record and hide none that follows; with it, they come back only if they are sound. */
#include "fs/marks.h"
#include "fs/span_list.h"
#include "tests/support/fuzz.h"

#include <stdlib.h>
#include <string.h>

static const struct rf_hash key = {{1}};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *stream;
    size_t stream_bytes;
    struct rf_marks_writer writer;
    FILE *out = open_memstream(&stream, &stream_bytes);
    if (!out || fwrite(data, 1, size, out) != size)
        abort();
    rf_marks_begin(&writer, out, &key);
    rf_marks_write(&writer, &(struct rf_marks_block){.list = data, .list_bytes = size});
    if (rf_marks_end(&writer, true) || fclose(out))
        abort();

    struct rf_marks_reader reader = {.in = fmemopen(stream, stream_bytes, "r"), .key = key};
    struct rf_marks_record record = {0};
    size_t counts[RF_MARKS_NO_MORE + 1] = {0};
    while (record.kind != RF_MARKS_NO_MORE) {
        if (!reader.in || rf_marks_read(&reader, &record))
            abort();
        counts[record.kind] += record.offset >= size;
        if (record.kind == RF_MARKS_BLOCK &&
            (record.block.list_bytes != size || memcmp(record.block.list, data, size) != 0))
            abort();
    }
    bool comes_back = rf_span_list_is_sound(data, size) && !memmem(data, size, "rfmarks", 8);
    if (!counts[RF_MARKS_BEGIN] || !counts[RF_MARKS_END] || counts[RF_MARKS_BLOCK] != comes_back)
        abort();
    rf_marks_reader_fini(&reader);
    fclose(reader.in);
    free(stream);
    return 0;
}
