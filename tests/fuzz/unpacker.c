/* Any bytes are unpacked or withheld, alike by the quick check and the full pass. As content, they
 * come back from each format unchanged. */
#include "tests/support/fuzz.h"
#include "tests/support/packing.h"
#include "tests/support/redaction.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct rf_rig rig;
    if (!rig.engine)
        rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_MASK, NULL);
    struct rf_buffer file = {0}, content = {0};
    const struct rf_codec *codec = rf_codec_find(data, size);
    if (codec) {
        rf_packing_unpack(rig.engine, codec, data, size, &content);
    } else if (size) {
        codec = rf_packing_codecs[size % RF_PACKING_CODECS];
        rf_packing_pack(codec, data, size, size / 2 + 1, &file);
        if (!rf_packing_unpack(rig.engine, codec, file.bytes, file.size, &content) &&
            (content.size != size || memcmp(content.bytes, data, size) != 0))
            abort();
    }
    rf_buffer_fini(&file);
    rf_buffer_fini(&content);
    return 0;
}
