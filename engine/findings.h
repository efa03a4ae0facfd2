/* Where the rules, the model and the policy meet. They do so passage by passage, in decoded text,
 * so that a value is judged and named the same however it is escaped. */
#ifndef RF_ENGINE_FINDINGS_H
#define RF_ENGINE_FINDINGS_H

#include "engine/engine.h"
#include "engine/formats/layer.h"
#include "engine/formats/sheet.h"

/* One thread's scratch. */
struct rf_findings {
    const struct rf_policy *policy;
    struct rf_matcher *matcher;       /* NULL without a policy */
    struct rf_pseudonyms *pseudonyms; /* NULL in the other styles */
    struct rf_spans found, harmless, guessed, allowed, kept;
    uint32_t bare_seam; /* for rf_rules_scan_next */
    struct rf_buffer alone;
    struct rf_layers layers;
};

/* Zero it first, and release it after a failure too. Either argument may be NULL. */
int rf_findings_init(struct rf_findings *findings, const struct rf_policy *policy,
                     const struct rf_hash *pseudonym_key);
void rf_findings_fini(struct rf_findings *findings);

/* Appends what is hidden, as offsets into the sheet's source; the spans may overlap.
 * `model_spans` are offsets into its text, sorted and disjoint. */
int rf_findings_gather(struct rf_findings *findings, const struct rf_sheet *sheet,
                       const struct rf_spans *model_spans, struct rf_spans *out);

#endif
