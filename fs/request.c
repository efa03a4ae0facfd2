#include "fs/request.h"

#include "fs/attributes.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

/* A name of a file that is open is checked often, so that `tail -F` sees a rotation. */
static const double ENTRY_SECONDS = 1, OPEN_ENTRY_SECONDS = 0.05;

void rf_request_refuse(fuse_req_t request, int error)
{
    bool plain = !error || error == -ENOENT || error == -ESTALE || error == -EACCES ||
                 error == -ENAMETOOLONG || error == -ENODATA || error == -EINTR;
    fuse_reply_err(request, plain ? -error : EIO);
}

/* Any signal interrupts a request, but few programs expect EINTR from a file. */
static bool is_dying(pid_t thread)
{
    char path[32], line[128];
    snprintf(path, sizeof path, "/proc/%d/status", thread);
    FILE *status = fopen(path, "re");
    bool dying = false;
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "SigPnd:", strlen("SigPnd:")) == 0)
            dying = strtoull(line + strlen("SigPnd:"), NULL, 16) >> (SIGKILL - 1) & 1;
    if (status)
        fclose(status);
    return dying;
}

static bool is_abandoned(void *request)
{
    return fuse_session_exited(rf_request_context(request)->session) ||
           (fuse_req_interrupted(request) && is_dying(fuse_req_ctx(request)->pid));
}

struct rf_patience rf_request_patience(fuse_req_t request)
{
    return (struct rf_patience){is_abandoned, request};
}

void rf_request_allow_size(fuse_req_t request, struct rf_node *node, uint64_t size)
{
    struct rf_ops_context *context = rf_request_context(request);
    rf_last_pages_allow_size(&context->last_pages, context->session, node, size);
}

int rf_request_make_entry(fuse_req_t request, const struct rf_directory *directory,
                          const struct rf_child *child, struct fuse_entry_param *entry)
{
    struct rf_node *node;
    struct rf_attributes attributes;
    int error = rf_attributes_enter(rf_request_tree(request), directory, child, &node, &attributes);
    if (error)
        return error;
    rf_request_allow_size(request, node, (uint64_t)attributes.status.st_size);
    *entry = (struct fuse_entry_param){
        .ino = (uintptr_t)node,
        .attr = attributes.status,
        .attr_timeout = attributes.valid_seconds,
        .entry_timeout = node->pins ? OPEN_ENTRY_SECONDS : ENTRY_SECONDS,
    };
    return 0;
}
