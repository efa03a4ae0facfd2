/* The process's log: standard error, or syslog once it is in the background. Each call makes one
 * line, in which control characters stay text. Safe from any thread, and errno is kept.
 * Never log a file's content or what was hidden; name a file by its path in the view. */
#ifndef RF_FS_LOG_H
#define RF_FS_LOG_H

#include <stdarg.h>
#include <syslog.h>

/* `priority` is syslog's: LOG_ERR, LOG_WARNING or LOG_INFO. */
void rf_log(int priority, const char *format, ...) __attribute__((format(printf, 2, 3)));
void rf_log_list(int priority, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* For the rest of the process's life. */
void rf_log_to_syslog(void);

#endif
