/* Starts and ends one program again and again, through a small process that is forked early. So
 * the program inherits neither our threads' state nor a sandbox that we enter later, and ends with
 * all its children however we end. For one thread at a time. */
#ifndef RF_FS_KEEPER_H
#define RF_FS_KEEPER_H

#include <sys/types.h>

enum {
    RF_KEEPER_STREAMS = 3
};

struct rf_program {
    char *const *words;
    const char *directory; /* where it runs; empty for here */
    int (*confine)(void);  /* called in its process, just before it */
};

struct rf_keeper {
    pid_t pid;
    int fd;
};

/* Before any thread is started. */
int rf_keeper_init(struct rf_keeper *keeper, const struct rf_program *program);

/* Returns when the program and the keeper are gone. */
void rf_keeper_fini(struct rf_keeper *keeper);

/* `streams` become its standard input, output and error, and stay the caller's. */
int rf_keeper_start(struct rf_keeper *keeper, const int streams[RF_KEEPER_STREAMS]);

/* After each start that succeeded: kills what is left, and gives the program's wait status. */
int rf_keeper_stop(struct rf_keeper *keeper, int *status);

#endif
