/* Messages between two of our processes over a SOCK_SEQPACKET pair, each with at most one
 * descriptor. Signals interrupt neither call. -EPIPE: the other process has gone. */
#ifndef RF_FS_CHANNEL_H
#define RF_FS_CHANNEL_H

#include <stddef.h>

/* `fd` is -1 for none. */
int rf_channel_send(int channel, const void *message, size_t size, int fd);

/* *fd becomes a descriptor that closes on exec, or -1. */
int rf_channel_receive(int channel, void *message, size_t size, int *fd);

#endif
