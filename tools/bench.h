/* What the parts of `bench` share. Each part reports its own failure, and returns an exit status.
 */
#ifndef RF_TOOLS_BENCH_H
#define RF_TOOLS_BENCH_H

#include "engine/clock.h"
#include "engine/nn/batch.h"
#include "tools/setup.h"

enum {
    RF_BENCH_RUNS = 300
};

struct rf_bench {
    const struct rf_options *options;
    struct rf_setup setup;
    const char *part;
    size_t figures; /* shown so far */
};

/* Sets `best_ns` to the shortest of many runs of `statement`, which may use `run`. That is the
 * figure that a busy machine disturbs least. */
#define RF_BENCH_TIME(best_ns, statement)                                                          \
    for (size_t run = 0; run < RF_BENCH_RUNS; run++) {                                             \
        int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);                                       \
        statement;                                                                                 \
        double took = (double)(rf_clock_now_ns(CLOCK_MONOTONIC) - start_ns);                       \
        (best_ns) = run == 0 || took < (best_ns) ? took : (best_ns);                               \
    }

/* Shows a figure. `format` gives its name. */
void rf_bench_show(struct rf_bench *bench, double value, const char *unit, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

static inline double rf_bench_per_second(uint64_t count, int64_t start_ns)
{
    return (double)count * RF_SECOND_NS / (double)(rf_clock_now_ns(CLOCK_MONOTONIC) - start_ns);
}

/* Fills a batch's rows with random ones of the model's table. */
void rf_bench_draw_rows(const struct rf_model *model, uint32_t rows[RF_BATCH_PIECES][RF_SLOTS]);

/* The GMAC/s of the tier's multiplying instructions with nothing around them; 0 if not known. */
double rf_bench_peak(const struct rf_tier *tier);

int rf_bench_kernels(struct rf_bench *bench);

int rf_bench_batches(struct rf_bench *bench);

/* On the files, or if there are none on made-up text. */
int rf_bench_engine(struct rf_bench *bench, char *const *paths, size_t count);

int rf_bench_mount(struct rf_bench *bench);

#endif
