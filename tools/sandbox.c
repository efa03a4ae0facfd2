#include "tools/sandbox.h"

#include "fs/home.h"
#include "fs/log.h"
#include "kernels/gpu/gpu.h"
#include "tools/landlock.h"

#include <errno.h>
#include <glob.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

void rf_sandbox_forbid_core_dumps(void)
{
    prctl(PR_SET_DUMPABLE, 0);                      /* this binds a dump to a pipe too */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* and this the programs that we run */
}

/* Root goes on reading every file, sparing its atime, and asking for its writers. */
static int drop_capabilities(void)
{
    static const cap_value_t useful[] = {CAP_DAC_READ_SEARCH, CAP_FOWNER, CAP_LEASE};
    cap_t held = cap_get_proc(), kept = cap_init();
    int error = held && kept ? 0 : -ENOMEM;
    for (size_t i = 0; !error && i < COUNT(useful); i++) {
        cap_flag_value_t value = CAP_CLEAR;
        cap_get_flag(held, useful[i], CAP_EFFECTIVE, &value);
        cap_set_flag(kept, CAP_EFFECTIVE, 1, &useful[i], value);
        cap_set_flag(kept, CAP_PERMITTED, 1, &useful[i], value);
    }
    if (!error && (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || cap_set_proc(kept)))
        error = -errno;
    cap_free(held);
    cap_free(kept);
    return error;
}

/* These run a program, or change a file without Landlock's leave. */
static const int strict_calls[] = {
    SCMP_SYS(execve),
    SCMP_SYS(execveat),
    SCMP_SYS(open_by_handle_at),
    SCMP_SYS(truncate),
    SCMP_SYS(chmod),
    SCMP_SYS(fchmod),
    SCMP_SYS(fchmodat),
    SCMP_SYS(setxattr),
    SCMP_SYS(lsetxattr),
    SCMP_SYS(fsetxattr),
    SCMP_SYS(removexattr),
    SCMP_SYS(lremovexattr),
    SCMP_SYS(fremovexattr),
    452, /* fchmodat2, setxattrat and removexattrat are newer than Debian 12's headers */
    463,
    466,
};

/* Syslog and systemd take datagrams. A stream would reach D-Bus, which runs programs on request. */
static int add_strict_rules(scmp_filter_ctx filter)
{
    /* Of Unix's kinds of socket, streams and sequenced packets have this bit. */
    int error = seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket), 1,
                                 SCMP_A1(SCMP_CMP_MASKED_EQ, SOCK_STREAM, SOCK_STREAM));
    for (size_t i = 0; !error && i < COUNT(strict_calls); i++)
        error = seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), strict_calls[i], 0);
    return error;
}

/* A ring can make sockets too, and a guest needs none. */
static int add_guest_rules(scmp_filter_ctx filter)
{
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(io_uring_setup), 0);
}

/* Bars the network, and what `add_rules` adds unless it is NULL. */
static int filter_calls(int (*add_rules)(scmp_filter_ctx))
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (!filter)
        return -ENOMEM;
    int error = seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket), 1,
                                 SCMP_A0(SCMP_CMP_NE, AF_UNIX, 0));
    if (!error && add_rules)
        error = add_rules(filter);
    if (!error && (error = seccomp_load(filter)) == -ECANCELED) {
        rf_log(LOG_WARNING, "the kernel refuses seccomp; going on without it");
        error = 0;
    }
    seccomp_release(filter);
    return error;
}

int rf_sandbox_confine_guest(void)
{
    int error = drop_capabilities();
    return error ? error : filter_calls(add_guest_rules);
}

/* seccomp does not see a socket that io_uring makes. Only root may do this, and a service manager
 * that listens on an abstract socket would be left behind. */
static void leave_network(void)
{
    const char *manager = getenv("NOTIFY_SOCKET");
    if (!manager || *manager != '@')
        unshare(CLONE_NEWNET);
}

static void allow_matches(struct rf_landlock *rules, const char *pattern, enum rf_access access)
{
    glob_t found;
    if (!glob(pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found))
        for (size_t i = 0; i < found.gl_pathc; i++)
            rf_landlock_allow(rules, found.gl_pathv[i], access);
    globfree(&found);
}

static void allow_listed(struct rf_landlock *rules, const char *variable, enum rf_access access)
{
    char path[PATH_MAX];
    for (const char *list = getenv(variable); list && *list; list += *list == ':') {
        int length = (int)strcspn(list, ":");
        snprintf(path, sizeof path, "%.*s", length, list);
        rf_landlock_allow(rules, path, access);
        list += length;
    }
}

static void allow_drivers(struct rf_landlock *rules)
{
    static const char *const searched[] = {"LD_LIBRARY_PATH", "OCL_ICD_VENDORS",
                                           "OCL_ICD_FILENAMES"};
    static const char *const written[] = {"TMPDIR", "CUDA_CACHE_PATH", "POCL_CACHE_DIR",
                                          "MESA_SHADER_CACHE_DIR", "NEO_CACHE_DIR"};
    allow_matches(rules, "/{bin,lib*,opt,usr,proc/self/exe}", RF_ACCESS_RUN);
    allow_matches(rules, "/{etc,sys}", RF_ACCESS_READ);
    allow_matches(rules, RF_GPU_NODES, RF_ACCESS_DEVICE);
    allow_matches(rules, "/dev/{dri,null,zero,urandom}", RF_ACCESS_DEVICE);
    allow_matches(rules, "/{dev/shm,proc/self/task}", RF_ACCESS_WRITE); /* CUDA names threads */
    for (size_t i = 0; i < COUNT(searched); i++)
        allow_listed(rules, searched[i], RF_ACCESS_RUN);

    /* One folder of their own, instead of all /tmp and ~/.cache. */
    char scratch[PATH_MAX];
    bool has_scratch = !rf_home_path(RF_HOME_DRIVERS, scratch) && !rf_home_make_directory(scratch);
    for (size_t i = 0; i < COUNT(written); i++) {
        if (has_scratch)
            setenv(written[i], scratch, false);
        allow_listed(rules, written[i], RF_ACCESS_WRITE);
    }
}

static void allow_verdicts(struct rf_landlock *rules)
{
    char path[PATH_MAX];
    if (!rf_home_path(RF_HOME_VERDICTS, path) && !rf_home_make_directory(path))
        rf_landlock_allow(rules, path, RF_ACCESS_WRITE);
}

static int restrict_files(const struct rf_sandbox *sandbox)
{
    struct rf_landlock rules;
    if (rf_landlock_begin(&rules)) {
        rf_log(LOG_INFO, "the kernel has no Landlock; going on without it");
        return 0;
    }
    rf_landlock_allow(&rules, sandbox->source, RF_ACCESS_READ);
    allow_matches(&rules, "/{proc,sys/devices/system/cpu,etc/localtime,dev/urandom}",
                  RF_ACCESS_READ);
    rf_landlock_allow(&rules, "/dev/null", RF_ACCESS_DEVICE);
    if (sandbox->cache)
        rf_landlock_allow(&rules, sandbox->cache, RF_ACCESS_WRITE);
    allow_verdicts(&rules);
    if (sandbox->gpu)
        allow_drivers(&rules);
    return rf_landlock_enforce(&rules);
}

int rf_sandbox_enter(const struct rf_sandbox *sandbox)
{
    rf_home_pin();
    leave_network();
    int error = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ? -errno : restrict_files(sandbox);
    if (!error)
        error = drop_capabilities();
    return error ? error : filter_calls(sandbox->gpu ? NULL : add_strict_rules);
}
