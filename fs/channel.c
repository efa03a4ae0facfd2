#include "fs/channel.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

union control {
    char bytes[CMSG_SPACE(sizeof(int))];
    struct cmsghdr header;
};

int rf_channel_send(int channel, const void *message, size_t size, int fd)
{
    union control control = {0};
    struct iovec part = {(void *)message, size};
    struct msghdr packet = {.msg_iov = &part, .msg_iovlen = 1};
    if (fd >= 0) {
        control.header.cmsg_len = CMSG_LEN(sizeof fd);
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        memcpy(control.bytes + CMSG_LEN(0), &fd, sizeof fd);
        packet.msg_control = &control;
        packet.msg_controllen = sizeof control;
    }
    return TEMP_FAILURE_RETRY(sendmsg(channel, &packet, MSG_NOSIGNAL)) < 0 ? -errno : 0;
}

int rf_channel_receive(int channel, void *message, size_t size, int *fd)
{
    union control control = {0};
    struct iovec part = {message, size};
    struct msghdr packet = {.msg_iov = &part,
                            .msg_iovlen = 1,
                            .msg_control = &control,
                            .msg_controllen = CMSG_LEN(sizeof *fd)};
    *fd = -1;
    ssize_t got = TEMP_FAILURE_RETRY(recvmsg(channel, &packet, MSG_CMSG_CLOEXEC));
    if (got < 0)
        return -errno;
    if (control.header.cmsg_type == SCM_RIGHTS)
        memcpy(fd, control.bytes + CMSG_LEN(0), sizeof *fd);
    return (size_t)got == size ? 0 : -EPIPE;
}
