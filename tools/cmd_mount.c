#include "fs/home.h"
#include "fs/log.h"
#include "fs/session.h"
#include "tools/command.h"
#include "tools/daemon.h"
#include "tools/mounter.h"
#include "tools/mountpoint.h"
#include "tools/sandbox.h"
#include "tools/setup.h"
#include "tools/source_tree.h"
#include "tools/status.h"
#include "tools/store.h"

#include <errno.h>
#include <sys/vfs.h>

struct mount {
    const struct rf_options *options;
    struct rf_mount_paths paths;
    int ready_fd; /* -1 in the foreground */
    struct rf_session *session;
    struct rf_mounter mounter;
    struct rf_setup setup;
    struct rf_store store;
};

static const char *fuse_options(const struct rf_options *options)
{
    return options->fuse_options ? options->fuse_options : "ro";
}

static int fail(const struct mount *mount, int error)
{
    if (error != -ECANCELED)
        rf_report_failure("cannot serve %s: %s", mount->paths.mountpoint, strerror(-error));
    return RF_EXIT_FAILED;
}

static struct rf_epoch enter_epoch(struct mount *mount)
{
    struct rf_epoch_subject subject = {mount->paths.source, mount->paths.mountpoint,
                                       rf_engine_view_identity(mount->setup.engine),
                                       &mount->store.key.marks};
    struct rf_epoch epoch;
    char epochs_path[PATH_MAX];
    if (rf_home_path(RF_HOME_EPOCHS, epochs_path))
        epochs_path[0] = '\0';
    int error = rf_epoch_enter(epochs_path, &subject, &epoch);
    if (error)
        rf_log(LOG_WARNING,
               "backups will read everything again after each mount, for want of %s: %s",
               *epochs_path ? epochs_path : "a home directory", strerror(-error));
    return epoch;
}

static int enter_sandbox(const struct mount *mount)
{
    if (mount->options->given & RF_FLAG_NO_SANDBOX)
        return RF_EXIT_DONE;
    struct rf_sandbox sandbox = {
        .source = mount->paths.source,
        .cache = mount->store.redactor.cache ? mount->store.cache_path : NULL,
        .gpu = rf_device_may_load(mount->options->device),
    };
    int error = rf_sandbox_enter(&sandbox);
    return error ? rf_report_failure("cannot enter the sandbox: %s; -o no-sandbox does without it",
                                     strerror(-error))
                 : RF_EXIT_DONE;
}

static int mount_and_serve(struct mount *mount, struct rf_tree *tree)
{
    const char *mountpoint = mount->paths.mountpoint;
    struct rf_status status = {&mount->setup, rf_clock_now_ns(CLOCK_MONOTONIC)};
    int error =
        rf_session_prepare(mount->session, tree, (struct rf_reporter){rf_status_write, &status});
    if (!error && (error = rf_mounter_mount(&mount->mounter, mount->session)) == -ECANCELED)
        return rf_mountpoint_explain_refusal(mountpoint, fuse_options(mount->options));
    if (error)
        return fail(mount, error);
    rf_daemon_announce(mount->ready_fd);
    rf_log(LOG_INFO, "serving a view at %s", mountpoint);
    if ((error = rf_session_serve(mount->session)))
        return fail(mount, error);
    rf_log(LOG_INFO, "ending the view at %s", mountpoint);
    return RF_EXIT_DONE;
}

/* The key and the epochs are out of reach in the sandbox, and no thread may start before it. */
static int serve_tree(struct mount *mount)
{
    struct rf_epoch epoch = enter_epoch(mount);
    if (mount->ready_fd >= 0)
        rf_daemon_close_inherited();
    int status = enter_sandbox(mount);
    if (status || (status = rf_setup_start(&mount->setup, mount->options)))
        return status;
    struct rf_tree *tree = NULL;
    int error = rf_source_tree_create(mount->options, &mount->store, &mount->paths, epoch, &tree);
    rf_consultant_heed(mount->setup.consultant, rf_session_patience(mount->session));
    status = error ? fail(mount, error) : mount_and_serve(mount, tree);
    rf_consultant_cancel(mount->setup.consultant);
    rf_session_destroy(mount->session); /* it holds parts of the tree */
    mount->session = NULL;
    /* After a failure a dead mount stays: a backup would believe an empty directory. */
    if (!status)
        rf_mounter_unmount(&mount->mounter);
    rf_tree_destroy(tree);
    return status;
}

static int set_up_and_serve(struct mount *mount)
{
    int status = rf_setup_prepare(&mount->setup, mount->options);
    if (status)
        return status;
    status = rf_store_init(&mount->store, mount->options, mount->setup.engine, true);
    if (!status) {
        status = serve_tree(mount);
        rf_store_fini(&mount->store);
    }
    rf_setup_fini(&mount->setup);
    return status;
}

static int be_daemon(struct mount *mount)
{
    rf_sandbox_forbid_core_dumps();
    int error = rf_session_create(fuse_options(mount->options), &mount->session);
    if (!error)
        error = rf_mounter_init(&mount->mounter, mount->session, mount->paths.mountpoint);
    int status = error ? fail(mount, error) : set_up_and_serve(mount);
    rf_session_destroy(mount->session);
    if (!error)
        rf_mounter_fini(&mount->mounter);
    return status;
}

static int await_answer(const char *mountpoint)
{
    struct statfs filesystem;
    if (statfs(mountpoint, &filesystem))
        return rf_report_failure("%s does not answer: %s", mountpoint, strerror(errno));
    return RF_EXIT_DONE;
}

static int run(const struct rf_options *options)
{
    struct mount mount = {.options = options, .ready_fd = -1};
    rf_daemon_fill_streams();
    int status = rf_mountpoint_prepare(options->operands[0], options->operands[1],
                                       options->given & RF_FLAG_NONEMPTY, &mount.paths);
    if (status)
        return status;
    if (options->given & RF_FLAG_FOREGROUND || rf_daemon_fork(&mount.ready_fd, &status))
        return be_daemon(&mount);
    return status ? status : await_answer(mount.paths.mountpoint);
}

const struct rf_command rf_command_mount = {
    .name = "mount",
    .operands = "SRC MNT",
    .summary = "Mount a redacted, read-only view of a directory",
    .min_operands = 2,
    .max_operands = 2,
    .flags = RF_FLAGS_ENGINE | RF_FLAG_FOREGROUND | RF_FLAG_MOUNT_OPTIONS | RF_FLAG_NONEMPTY |
             RF_FLAG_NO_SANDBOX | RF_FLAG_NO_URING,
    .style = RF_STYLE_MASK,
    .run = run,
};
