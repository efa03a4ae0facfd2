#include "fs/epoch.h"

#include "engine/clock.h"
#include "fs/home.h"
#include "fs/key.h"
#include "fs/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    /* Raise it when a release shows other names, links or stubs for the same source. */
    TREE_VERSION = 1,

    MOUNTPOINT_AT = 0,
    IDENTITY_AT = 8,
    START_AT = 16,
    NUMBER_AT = 24,
    RECORD_BYTES = 32,
};

struct record {
    uint64_t mountpoint, identity;
    struct rf_epoch epoch;
};

/* Not under the user's key: a new key is a change that must find the old records. */
static int digest_path(const char *path, uint64_t *digest)
{
    struct rf_hash hash = {0};
    int error = rf_key_hash(&(struct rf_hash){0}, path, strlen(path), &hash);
    *digest = rf_wire_get(hash.bytes, sizeof *digest);
    return error;
}

static int digest_identity(const struct rf_epoch_subject *subject, uint64_t *digest)
{
    uint8_t bytes[RF_HASH_BYTES + 1] = {[RF_HASH_BYTES] = TREE_VERSION};
    memcpy(bytes, subject->identity, RF_HASH_BYTES);
    struct rf_hash hash = {0};
    int error = rf_key_hash(subject->key, bytes, sizeof bytes, &hash);
    *digest = rf_wire_get(hash.bytes, sizeof *digest);
    return error;
}

static bool read_record(int fd, size_t index, struct record *record)
{
    uint8_t bytes[RECORD_BYTES];
    if (pread(fd, bytes, sizeof bytes, (off_t)(index * sizeof bytes)) != sizeof bytes)
        return false;
    *record = (struct record){
        .mountpoint = rf_wire_get(bytes + MOUNTPOINT_AT, 8),
        .identity = rf_wire_get(bytes + IDENTITY_AT, 8),
        .epoch = {(uint32_t)rf_wire_get(bytes + NUMBER_AT, 4),
                  (int64_t)rf_wire_get(bytes + START_AT, 8)},
    };
    return true;
}

static int write_record(int fd, size_t index, const struct record *record)
{
    uint8_t bytes[RECORD_BYTES] = {0};
    rf_wire_put(bytes + MOUNTPOINT_AT, 8, record->mountpoint);
    rf_wire_put(bytes + IDENTITY_AT, 8, record->identity);
    rf_wire_put(bytes + START_AT, 8, (uint64_t)record->epoch.start_ns);
    rf_wire_put(bytes + NUMBER_AT, 4, record->epoch.number);
    ssize_t written = pwrite(fd, bytes, sizeof bytes, (off_t)(index * sizeof bytes));
    if (written != sizeof bytes)
        return written < 0 ? -errno : -ENOSPC;
    return fsync(fd) ? -errno : 0;
}

/* A mount point keeps its epoch while it keeps its identity, so that two views of one source do
 * not disturb each other. A new mount point goes on from the latest view. */
static int settle(int fd, struct record *wanted)
{
    struct record record, previous = {0};
    bool seen_here = false;
    uint32_t next_number = 0;
    size_t count = 0;
    for (; read_record(fd, count, &record); count++) {
        bool here = record.mountpoint == wanted->mountpoint;
        if (here || !seen_here)
            previous = record;
        seen_here |= here;
        if (record.epoch.number >= next_number)
            next_number = record.epoch.number + 1;
    }
    bool unchanged = count && previous.identity == wanted->identity;
    if (unchanged)
        wanted->epoch = previous.epoch;
    else if (count)
        wanted->epoch = (struct rf_epoch){next_number, rf_clock_now_ns(CLOCK_REALTIME)};
    return unchanged && seen_here ? 0 : write_record(fd, count, wanted);
}

static int settle_in(const char *directory, const char *source, struct record *wanted)
{
    uint64_t name;
    char path[PATH_MAX];
    int error = digest_path(source, &name);
    if (error || (error = rf_home_make_directory(directory)))
        return error;
    if (snprintf(path, sizeof path, "%s/1-%016" PRIx64, directory, name) >= PATH_MAX)
        return -ENAMETOOLONG;
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return -errno;
    error = flock(fd, LOCK_EX) ? -errno : settle(fd, wanted);
    close(fd);
    return error;
}

int rf_epoch_enter(const char *directory, const struct rf_epoch_subject *subject,
                   struct rf_epoch *epoch)
{
    struct record wanted = {0};
    int error = digest_identity(subject, &wanted.identity);
    if (!error)
        error = digest_path(subject->mountpoint, &wanted.mountpoint);
    if (!error)
        error = settle_in(directory, subject->source, &wanted);
    *epoch = error
                 ? (struct rf_epoch){1 + (uint8_t)wanted.identity, rf_clock_now_ns(CLOCK_REALTIME)}
                 : wanted.epoch;
    return error;
}

void rf_epoch_apply(const struct rf_epoch *epoch, struct stat *status)
{
    status->st_mtim.tv_sec += epoch->number;
    if (epoch->number && rf_clock_ns(status->st_ctim) < epoch->start_ns)
        status->st_ctim = rf_clock_timespec(epoch->start_ns);
}
