/* Identifiers in source code and stack traces, which the model may not take for people. */
#ifndef RF_ENGINE_RULES_CODE_H
#define RF_ENGINE_RULES_CODE_H

#include "engine/rules/scan.h"

/* Each spares the identifier that the sign at `at` shows to be one. */
void rf_spare_call(struct rf_scan *scan, const char *at);     /* walker(), (*Walker) */
void rf_spare_scope(struct rf_scan *scan, const char *at);    /* Carp::croak */
void rf_spare_variable(struct rf_scan *scan, const char *at); /* MAX_PAGES= */
bool rf_spare_array(struct rf_scan *scan, const char *at);    /* my @files; false if it is none */

/* Spares what a word such as "import" or "class" brings in or declares. */
void rf_spare_declared(struct rf_scan *scan, const struct rf_term *keyword);

/* Spares the qualified name in which `word` ends a class's name, or begins a package's. */
void rf_spare_symbol(struct rf_scan *scan, const struct rf_term *word);

/* Spares a scoped package, an annotation or a documentation tag at the @ sign. */
bool rf_spare_at_word(struct rf_scan *scan, const char *sign);

/* The end of the name if the line is a decorator of what `next_line` declares, or NULL. */
const char *rf_skip_decorator(const char *line, const char *next_line);

#endif
