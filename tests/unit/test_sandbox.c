/* Each case runs in a child, since a sandbox cannot be left. */
#include "ring/uring.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tools/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <netinet/in.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXPECT(condition) expect(condition, #condition)

static const struct rf_sandbox plain = {"source", "cache", false};
static const struct rf_sandbox with_gpu = {"source", "cache", true};

static void expect(bool holds, const char *condition)
{
    if (!holds) {
        fprintf(stderr, "not so: %s (errno %d)\n", condition, errno);
        _exit(1);
    }
}

static void in_child(void (*trial)(void))
{
    assert_int_equal(mkdir("source", 0700) | mkdir("cache", 0700), 0);
    rf_scratch_write("source/file", "w", "a", 1);
    rf_scratch_write("outside", "w", "b", 1);
    pid_t child = fork();
    if (!child) {
        char here[4096];
        EXPECT(getcwd(here, sizeof here) && !setenv("XDG_CACHE_HOME", here, true) &&
               !setenv("XDG_STATE_HOME", here, true) && !unsetenv("TMPDIR"));
        trial();
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static long landlock_version(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

static bool opens(const char *path, int flags)
{
    int fd = open(path, flags, 0600);
    return fd >= 0 && !close(fd);
}

static bool has_socket(int family, int kind)
{
    int fd = socket(family, kind, 0);
    return fd >= 0 && !close(fd);
}

static bool has_network(void)
{
    return has_socket(AF_INET, SOCK_STREAM) || has_socket(AF_INET, SOCK_DGRAM) ||
           has_socket(AF_INET6, SOCK_STREAM) || has_socket(AF_NETLINK, SOCK_RAW);
}

static bool has_ring(void)
{
    struct rf_uring *uring = rf_uring_create();
    bool made = uring;
    rf_uring_destroy(uring);
    return made;
}

static bool has_capability(cap_value_t which)
{
    cap_flag_value_t value = CAP_CLEAR;
    cap_t held = cap_get_proc();
    cap_get_flag(held, which, CAP_PERMITTED, &value);
    cap_free(held);
    return value == CAP_SET;
}

static void try_calls(void)
{
    bool could_lease = has_capability(CAP_LEASE), had_ring = has_ring();
    EXPECT(has_network() && !rf_sandbox_enter(&plain) && !has_network());
    EXPECT(has_socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC));
    EXPECT(!has_socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC));
    EXPECT(!has_socket(AF_UNIX, SOCK_SEQPACKET));
    EXPECT(chmod("source/file", 0777) && truncate("source/file", 0));
    EXPECT(syscall(452, AT_FDCWD, "source/file", 0777, 0) && errno == EPERM); /* fchmodat2 */
    EXPECT(execl("/bin/false", "false", NULL));
    EXPECT(prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1);
    EXPECT(!has_capability(CAP_SYS_ADMIN) && !has_capability(CAP_DAC_OVERRIDE));
    EXPECT(has_capability(CAP_LEASE) == could_lease && has_ring() == had_ring);
}

static void test_calls(void **state)
{
    (void)state;
    in_child(try_calls);
}

static void expect_files_confined(void)
{
    EXPECT(opens("source/file", O_RDONLY) && opens("source", O_RDONLY));
    EXPECT(!opens("source/file", O_WRONLY) && !opens("source/new", O_WRONLY | O_CREAT));
    EXPECT(unlink("source/file") && errno == EACCES);
    EXPECT(!opens("outside", O_RDONLY) && !opens(".", O_RDONLY));
    EXPECT(!mkdir("cache/part", 0700) && opens("cache/part/draft", O_RDWR | O_CREAT | O_TRUNC));
    EXPECT(!rename("cache/part/draft", "cache/part/entry") && !unlink("cache/part/entry"));
}

static void try_files(void)
{
    EXPECT(!rf_sandbox_enter(&plain));
    expect_files_confined();
    EXPECT(!opens("/etc/passwd", O_RDONLY) && access("redactfs-drivers", F_OK));
    EXPECT(landlock_version() < 6 || (kill(getppid(), 0) && errno == EPERM));
}

static void try_driver(void)
{
    bool had_ring = has_ring();
    EXPECT(!rf_sandbox_enter(&with_gpu) && has_ring() == had_ring);
    EXPECT(!has_network() && has_socket(AF_UNIX, SOCK_STREAM));
    expect_files_confined();
    EXPECT(opens("redactfs/verdicts/new", O_WRONLY | O_CREAT));
    EXPECT(!opens("redactfs/key", O_WRONLY | O_CREAT));
    EXPECT(system("ls /sys /usr/lib >\"$TMPDIR/listing\"") == 0);
    EXPECT(opens("redactfs-drivers/listing", O_RDONLY));
}

static void test_files(void **state)
{
    (void)state;
    if (landlock_version() < 1)
        skip();
    in_child(try_files);
}

static void test_what_a_driver_needs(void **state)
{
    (void)state;
    if (landlock_version() < 1)
        skip();
    in_child(try_driver);
}

/* Such as io_uring would make behind seccomp's back. */
static void try_earlier_sockets(void)
{
    struct sockaddr_in any_port = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int tcp = socket(AF_INET, SOCK_STREAM, 0), udp = socket(AF_INET, SOCK_DGRAM, 0);
    EXPECT(!rf_sandbox_enter(&plain));
    EXPECT(bind(tcp, (struct sockaddr *)&any_port, sizeof any_port) && errno == EACCES);
    EXPECT(landlock_version() < 10 ||
           (bind(udp, (struct sockaddr *)&any_port, sizeof any_port) && errno == EACCES));
}

static void test_earlier_sockets(void **state)
{
    (void)state;
    if (landlock_version() < 4)
        skip();
    in_child(try_earlier_sockets);
}

static void try_without_landlock(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    EXPECT(!seccomp_load(filter) && !rf_sandbox_enter(&plain));
    EXPECT(opens("outside", O_RDONLY) && !has_network());
}

static void test_a_kernel_without_landlock(void **state)
{
    (void)state;
    in_child(try_without_landlock);
}

static void try_guest(void)
{
    EXPECT(!rf_sandbox_confine_guest() && !has_socket(AF_INET, SOCK_STREAM));
    EXPECT(!has_ring());
    EXPECT(!has_capability(CAP_SYS_ADMIN) && system("cat outside >copy") == 0);
}

static void test_guest(void **state)
{
    (void)state;
    in_child(try_guest);
}

static void try_core_dumps(void)
{
    struct rlimit limit;
    rf_sandbox_forbid_core_dumps();
    EXPECT(!rf_sandbox_enter(&plain) && prctl(PR_GET_DUMPABLE) == 0);
    EXPECT(!getrlimit(RLIMIT_CORE, &limit) && !limit.rlim_max);
}

static void test_core_dumps(void **state)
{
    (void)state;
    in_child(try_core_dumps);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rf_scratch_test(test_calls),
        rf_scratch_test(test_files),
        rf_scratch_test(test_what_a_driver_needs),
        rf_scratch_test(test_earlier_sockets),
        rf_scratch_test(test_a_kernel_without_landlock),
        rf_scratch_test(test_guest),
        rf_scratch_test(test_core_dumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
