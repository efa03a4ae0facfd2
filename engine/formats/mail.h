/* MIME: follows the headers that say how a part is encoded, decodes text parts for the formats
 * inside them, and blanks attachments. A vCard's quoted-printable is decoded here too. Every other
 * line passes through as it is. */
#ifndef RF_ENGINE_FORMATS_MAIL_H
#define RF_ENGINE_FORMATS_MAIL_H

#include "engine/formats/content.h"

enum {
    RF_MAIL_BOUNDARIES = 8 /* the latest are kept */
};

struct rf_mail {
    uint32_t boundaries[RF_MAIL_BOUNDARIES]; /* hashes */
    uint8_t boundary_count;
    uint8_t encoding; /* of the body, which has not begun while `in_headers` */
    uint8_t awaited;  /* the header whose value is folded onto the next line */
    bool in_headers, is_attachment, mid_line;
    bool was_seen, was_encoded; /* any part so far */
};

void rf_mail_read(struct rf_context *context, struct rf_mail *mail, struct rf_content *content,
                  struct rf_view text, bool ends_mid_line);

#endif
