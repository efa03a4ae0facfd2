/* Labels in a line: how they are written, and where their value lies. */
#ifndef RF_ENGINE_RULES_LABEL_H
#define RF_ENGINE_RULES_LABEL_H

#include "engine/rules/scan.h"

enum {
    RF_MAX_VALUE_BYTES = 200 /* the most that is read to judge a value */
};

enum rf_syntax {
    RF_SYNTAX_PROSE,     /* password x */
    RF_SYNTAX_STATED,    /* password is x */
    RF_SYNTAX_ASSIGNED,  /* password=x, password: x, --password x */
    RF_SYNTAX_DELIMITED, /* the value's end is known: it is quoted, or a cell or element */
};

struct rf_label {
    enum rf_field field;
    struct rf_term head; /* the words of the key that name the field */
    enum rf_syntax syntax;
    bool weak;
    bool spoken;      /* no operator stands before the value, though quotes may */
    bool qualified;   /* the key has words before its head */
    bool owned;       /* "my password" */
    bool environment; /* DB_PASSWORD=x */
    bool leads_line;  /* so the value may be the rest of the line */
    bool in_query;    /* ?password=x& */
    bool like_code;   /* password = x */
    bool listed;      /* password IN ('x', 'y') */
    bool apart;       /* `head` lies in a key or column name, not in the line */
    bool of_person;   /* as in struct rf_passage */
    const char *value;
    const char *limit; /* of a delimited value, its end; otherwise the line's */
};

/* Reads the label that `head` begins in a line. False if it begins none. */
bool rf_label_read(const struct rf_scan *scan, const struct rf_term *head, struct rf_label *label);

/* Moves a listed label on to the next quoted item. False if there is none. */
bool rf_label_next_item(const struct rf_scan *scan, struct rf_label *label);

#endif
