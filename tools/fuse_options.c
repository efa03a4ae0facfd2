#include "tools/fuse_options.h"

#include "fs/session.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

char *rf_fuse_options_next(char **list)
{
    char *item = *list + strspn(*list, ","), *from = item, *to = item;
    for (; *from && *from != ','; *to++ = *from++)
        from += from[0] == '\\' && from[1] == ',';
    *list = from + (*from == ',');
    *to = '\0';
    return *item ? item : NULL;
}

/* They tell mount(8) or systemd when to mount, or say how to write times, which a view never does.
 */
static bool is_idle(const char *item)
{
    return !fnmatch("@(defaults|?(no)auto|nofail|_netdev|?(no)user?(s)|?(no)owner|?(no)group|"
                    "comment=*|[xX]-*|?(no)@(rela|stricta|dira|lazy)time)",
                    item, FNM_EXTMATCH);
}

int rf_fuse_options_add(char **list, const char *item)
{
    if (is_idle(item))
        return 0;
    if (strcmp(item, "auto_unmount") == 0)
        return -EPERM;
    char *escaped = NULL;
    int error = fuse_opt_add_opt_escaped(&escaped, item) ? -ENOMEM
                : !rf_session_takes_option(escaped)      ? -EINVAL
                : fuse_opt_add_opt(list, escaped)        ? -ENOMEM
                                                         : 0;
    free(escaped);
    return error;
}
