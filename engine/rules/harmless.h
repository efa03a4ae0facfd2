/* Forms that identify nobody. Each rule spares the value at `at`, or returns false. */
#ifndef RF_ENGINE_RULES_HARMLESS_H
#define RF_ENGINE_RULES_HARMLESS_H

#include "engine/rules/scan.h"

bool rf_spare_time(struct rf_scan *scan, const char *at);

/* A UUID, a hash or a machine address. */
bool rf_spare_hex(struct rf_scan *scan, const char *at);

/* Bytes in hexadecimal, unless they could be a telephone number in pairs. */
void rf_spare_byte_dump(struct rf_scan *scan, const char *at);

/* A package's hash, as lock files and go.sum write it. */
bool rf_spare_integrity(struct rf_scan *scan, const char *at);

/* The path of a login shell. */
void rf_spare_shell(struct rf_scan *scan, const char *slash);

/* The "&name=" or ";name=" that follows a value. */
void rf_spare_next_key(struct rf_scan *scan, const char *at);

bool rf_spare_version(struct rf_scan *scan, const char *at);

/* Spares bare digits that no rule wants, if they are a Unix time, an amount or a serial number. */
void rf_spare_digits(struct rf_scan *scan, const char *start, const char *end);

/* Spares what the signs of `word` show to be harmless. */
void rf_spare_by_signs(struct rf_scan *scan, const struct rf_term *word);

/* Whether a unit or a currency follows the number that ends at `end`. */
bool rf_is_measured(const char *end);

/* Whether the text is a table's word for a sum. */
bool rf_is_total(const char *start, const char *end);

/* Whether a folded key shows its whole value to be a setting, a product or a missing number. */
bool rf_is_harmless_under(const char *key, const char *start, const char *end);

/* Whether the text ends the name of a file, or of a systemd unit. */
bool rf_is_extension(const char *start, const char *end);

/* Spares the extension of a file that is named after one of the found spans from `first` on. */
void rf_spare_extensions(struct rf_scan *scan, size_t first);

#endif
