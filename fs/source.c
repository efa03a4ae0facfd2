#include "fs/source.h"

#include "engine/bounds.h"
#include "fs/writer.h"

#include <errno.h>
#include <fcntl.h>

enum {
    TRANSFER_BYTES = 128 << 10,
    TRANSFERS = 16,
    SEARCH_BYTES = 16 << 10,
};

int rf_source_prepare(int fd)
{
    /* Only the owner may spare the source's atime. */
    return fcntl(fd, F_SETFL, O_NOATIME) && fcntl(fd, F_SETFL, 0) ? -errno : 0;
}

static int read_exactly(struct rf_rings *rings, int fd, uint64_t offset, size_t size,
                        uint8_t *bytes)
{
    for (size_t at = 0; at < size;) {
        struct rf_ring_read reads[TRANSFERS];
        size_t count = 0;
        for (; count < TRANSFERS && at < size; at += reads[count++].size)
            reads[count] = (struct rf_ring_read){.fd = fd,
                                                 .offset = offset + at,
                                                 .bytes = bytes + at,
                                                 .size = rf_min(size - at, TRANSFER_BYTES)};
        int error = rf_rings_read(rings, reads, count);
        if (error)
            return error;
        for (size_t i = 0; i < count; i++)
            if (reads[i].done < reads[i].size)
                return -ESTALE;
    }
    return 0;
}

static int read_stamp(int fd, struct rf_stamp *stamp)
{
    struct stat status;
    if (fstat(fd, &status))
        return -errno;
    *stamp = rf_stamp_of(&status);
    return 0;
}

static size_t anchor_bytes(const struct rf_source *source)
{
    return rf_min(source->size, RF_ANCHOR_BYTES);
}

static int read_anchors(struct rf_rings *rings, int fd, struct rf_source *source)
{
    size_t size = anchor_bytes(source);
    int error = read_exactly(rings, fd, 0, size, source->head);
    if (!error && size < source->size)
        return read_exactly(rings, fd, source->size - size, size, source->tail);
    memcpy(source->tail, source->head, size);
    return error;
}

static int check_anchors(struct rf_rings *rings, int fd, const struct rf_source *source)
{
    struct rf_source found = {.size = source->size};
    size_t size = anchor_bytes(source);
    int error = read_anchors(rings, fd, &found);
    if (error)
        return error;
    bool same = !memcmp(found.head, source->head, size) && !memcmp(found.tail, source->tail, size);
    return same ? 0 : -ESTALE;
}

/* Two for UTF-16, which its byte-order mark gives away. */
static size_t unit_bytes(const struct rf_source *source)
{
    return !memcmp(source->head, "\xff\xfe", 2) || !memcmp(source->head, "\xfe\xff", 2) ? 2 : 1;
}

/* NUL counts, so that the hole that copytruncate leaves is not searched. */
static bool ends_line(const struct rf_source *source, size_t unit_size, const uint8_t *unit)
{
    size_t low = unit_size == 2 && source->head[0] == 0xfe;
    if (unit_size == 2 && unit[!low])
        return false;
    return unit[low] == '\n' || unit[low] == '\r' || unit[low] == '\0';
}

static bool is_terminated(const struct rf_source *source)
{
    size_t unit = unit_bytes(source);
    return !source->size || (source->size % unit == 0 &&
                             ends_line(source, unit, source->tail + anchor_bytes(source) - unit));
}

/* Cuts the source back to its last line end after `searched`, or else to `shown`. */
static int hold_back(struct rf_rings *rings, int fd, struct rf_source *source, uint64_t searched,
                     uint64_t shown)
{
    size_t unit = unit_bytes(source);
    uint64_t end = source->size - source->size % unit;
    searched -= searched % unit;
    source->size = shown;
    while (end > searched) {
        uint8_t bytes[SEARCH_BYTES];
        size_t size = rf_min(end - searched, sizeof bytes);
        int error = read_exactly(rings, fd, end - size, size, bytes);
        if (error)
            return error;
        for (; size && !ends_line(source, unit, bytes + size - unit); size -= unit)
            end -= unit;
        if (size) {
            source->size = end;
            break;
        }
    }
    return read_anchors(rings, fd, source);
}

static bool is_quiet(const struct rf_stamp *stamp)
{
    int64_t now_ns = rf_clock_now_ns(CLOCK_REALTIME), quiet_ns = RF_QUIET_SECONDS * RF_SECOND_NS;
    return stamp->mtime_ns < now_ns - quiet_ns || stamp->mtime_ns > now_ns + quiet_ns;
}

static bool could_be_appended(const struct rf_source *before, const struct rf_source *now)
{
    if (now->stamp.size != before->stamp.size)
        return now->stamp.size > before->stamp.size;
    /* A write under way has changed the times and not yet the size. */
    return rf_stamp_equals(&now->stamp, &before->stamp) || (now->growing && !now->settled);
}

static int describe(struct rf_rings *rings, int fd, enum rf_writer writer,
                    const struct rf_source *before, struct rf_source *now, enum rf_change *change)
{
    now->size = now->stamp.size;
    now->settled = rf_stamp_is_settled(&now->stamp);
    now->growing = writer == RF_WRITER_PRESENT;
    bool appended = before && could_be_appended(before, now) && !check_anchors(rings, fd, before);
    *change = appended ? RF_CHANGE_APPENDED : RF_CHANGE_REWRITTEN;
    int error = read_anchors(rings, fd, now);
    if (error || is_terminated(now))
        return error;
    now->growing |= writer == RF_WRITER_UNKNOWN && !is_quiet(&now->stamp);
    if (!now->growing)
        return 0;
    /* What was shown stays, or followers would take the file for truncated. */
    error =
        hold_back(rings, fd, now, appended ? before->stamp.size : 0, appended ? before->size : 0);
    bool as_shown = appended && now->size == before->size;
    return error || as_shown || is_terminated(now) ? error : -ESTALE;
}

int rf_source_observe(struct rf_rings *rings, int fd, const struct rf_source *before,
                      struct rf_source *now, enum rf_change *change)
{
    struct rf_stamp first = {0};
    int error = read_stamp(fd, &first);
    if (error)
        return error;
    bool same = before && before->settled && rf_stamp_equals(&first, &before->stamp);
    enum rf_writer writer = same && !before->growing ? RF_WRITER_NONE : rf_writer_find(fd);
    if (same && (!before->growing || writer == RF_WRITER_PRESENT)) {
        *now = *before;
        *change = RF_CHANGE_NONE;
        return 0;
    }
    *now = (struct rf_source){0};
    error = read_stamp(fd, &now->stamp);
    /* Then "no writer" was the answer for another version. */
    if (!rf_stamp_equals(&first, &now->stamp))
        writer = RF_WRITER_PRESENT;
    return error ? error : describe(rings, fd, writer, before, now, change);
}

int rf_source_read(struct rf_rings *rings, int fd, const struct rf_source *source, uint64_t offset,
                   size_t size, uint8_t *bytes)
{
    struct rf_stamp after = {0};
    int error = read_exactly(rings, fd, offset, size, bytes);
    if (!error)
        error = read_stamp(fd, &after);
    if (error || rf_stamp_equals(&after, &source->stamp))
        return error;
    /* A busy log never stands still, so appends must not spoil a read. */
    bool longer = after.size > source->stamp.size && (source->growing || is_terminated(source));
    return longer ? check_anchors(rings, fd, source) : -ESTALE;
}

bool rf_source_is_firm(const struct rf_source *source)
{
    return source->settled && !source->growing;
}
