#include "net/desk/disk.h"

#include "base/ticks.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#define PERMISSIONS (S_IRWXU | S_IRWXG | S_IRWXO)

struct stat disk_stamp(const char *path)
{
    struct stat stamp;
    return stat(path, &stamp) == 0 && S_ISREG(stamp.st_mode) ? stamp : (struct stat){0};
}

int64_t disk_modified_ns(const struct stat *stamp)
{
    return (int64_t)((uint64_t)stamp->st_mtim.tv_sec * NS_PER_SECOND) + stamp->st_mtim.tv_nsec;
}

bool disk_is_same(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_mode == b->st_mode &&
           disk_modified_ns(a) == disk_modified_ns(b);
}

static int fill(int descriptor, const Text *bytes, const struct stat *like)
{
    // Only root may give a file away, and anyone else's is as good as it gets.
    if ((fchown(descriptor, like->st_uid, like->st_gid) != 0 && errno != EPERM) ||
        (fchmod(descriptor, like->st_mode & PERMISSIONS) != 0 && errno != EPERM)) {
        return errno;
    }
    for (size_t done = 0; done < bytes->count;) {
        ssize_t count = write(descriptor, bytes->items + done, bytes->count - done);
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return fsync(descriptor) == 0 ? 0 : errno;
}

int disk_create(const char *path, const Text *bytes, const struct stat *like)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        return errno;
    }
    int error = fill(descriptor, bytes, like);
    close(descriptor);
    if (error) {
        unlink(path);
    }
    return error;
}

static void flush_folder(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static int replace_real(const char *path, const Text *bytes, struct stat *stamp)
{
    const char *name = strrchr(path, '/') + 1;
    Text draft = {0};
    text_printf(&draft, "%.*s.%s.saving", (int)(name - path), path, name);
    unlink(draft.items); // that a killed daemon has left
    int error = disk_create(draft.items, bytes, stamp);
    struct stat written = disk_stamp(draft.items);
    struct stat now = disk_stamp(path);
    if (!error && (!disk_is_same(&now, stamp) || written.st_size != bytes->count)) {
        error = EAGAIN;
    } else if (!error && rename(draft.items, path) != 0) {
        error = errno;
    }
    if (error) {
        unlink(draft.items);
    } else {
        *stamp = written;
        draft.items[name - path] = '\0';
        flush_folder(draft.items);
    }
    ARRAY_FREE(&draft);
    return error;
}

int disk_replace(const char *path, const Text *bytes, struct stat *stamp)
{
    // A rename asks only the folder's leave, and root needs none at all.
    if (!(stamp->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0) {
        return EACCES;
    }
    uv_fs_t real;
    int error = -uv_fs_realpath(NULL, &real, path, NULL);
    error = error ? error : replace_real(real.ptr, bytes, stamp);
    uv_fs_req_cleanup(&real);
    return error;
}
