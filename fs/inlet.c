#include "fs/inlet.h"

#include "engine/bounds.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void rf_inlet_init(struct rf_inlet *inlet, int fd, struct rf_buffer *head)
{
    struct stat status;
    off_t at = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? lseek(fd, 0, SEEK_CUR) : -1;
    *inlet = (struct rf_inlet){
        .fd = fd, .start = at < (off_t)head->size ? -1 : at - (off_t)head->size, .copy = head};
}

static ssize_t read_fully(int fd, size_t size, uint8_t *bytes)
{
    size_t done = 0;
    for (ssize_t got = -1; got && done < size;) {
        got = read(fd, bytes + done, size - done);
        if (got >= 0)
            done += (size_t)got;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            return -errno;
    }
    return (ssize_t)done;
}

static ssize_t read_pipe(const struct rf_inlet *inlet, uint64_t offset, size_t size, uint8_t *bytes)
{
    struct rf_buffer *copy = inlet->copy;
    if (!inlet->last_pass && offset + size > RF_INLET_COPY_BYTES)
        return -ESPIPE;
    size_t copied = offset < copy->size ? rf_min(size, copy->size - offset) : 0;
    if (copied)
        memcpy(bytes, copy->bytes + offset, copied);
    ssize_t got = read_fully(inlet->fd, size - copied, bytes + copied);
    if (got < 0)
        return got;
    if (!inlet->last_pass)
        rf_buffer_append(copy, bytes + copied, (size_t)got);
    return copy->failed ? -ENOMEM : (ssize_t)copied + got;
}

static ssize_t read_inlet(const void *context, uint64_t offset, size_t size, uint8_t *bytes)
{
    const struct rf_inlet *inlet = context;
    if (inlet->start < 0)
        return read_pipe(inlet, offset, size, bytes);
    if (lseek(inlet->fd, inlet->start + (off_t)offset, SEEK_SET) < 0)
        return -errno;
    return read_fully(inlet->fd, size, bytes);
}

struct rf_intake rf_inlet_intake(const struct rf_inlet *inlet)
{
    return (struct rf_intake){read_inlet, inlet};
}
