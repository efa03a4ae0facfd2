/* A dialogue with a tagger's process, over pipes and against the clock. For one thread at a time.
 * After any failure the process is gone, and dialogue.problem says why. */
#ifndef RF_FS_INTERVIEW_H
#define RF_FS_INTERVIEW_H

#include "fs/dialogue.h"
#include "fs/keeper.h"
#include "fs/patience.h"

/* Set the first two and zero the rest. */
struct rf_interview {
    struct rf_keeper keeper;
    unsigned limit_seconds;      /* for each answer */
    _Atomic bool cancelled;      /* any thread may set it: all then fails with -ECANCELED */
    struct rf_patience patience; /* sets that when it is over */

    bool running;
    struct rf_dialogue dialogue;
    int requests, answers, remarks;
    int requests_reader; /* held, so that writing to a dead process raises no SIGPIPE */
    char last_remark[RF_DIALOGUE_LINE_BYTES / 2];
    size_t remark_size; /* of the line under way */
};

/* Starts a process and hears its greeting. */
int rf_interview_begin(struct rf_interview *interview);

int rf_interview_use(struct rf_interview *interview, const char *provider);
int rf_interview_tag(struct rf_interview *interview, struct rf_snippet *snippets, size_t count);

/* Ends the process, if there is one. */
void rf_interview_end(struct rf_interview *interview);

#endif
