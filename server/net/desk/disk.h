// Noticing that a file has changed, and replacing it in one step.
#pragma once

#include "base/text.h"

#include <sys/stat.h>

// Of what the path leads to, through any symbolic links. All zeroes if that is no ordinary file.
struct stat disk_stamp(const char *path);
int64_t disk_modified_ns(const struct stat *stamp);
bool disk_is_same(const struct stat *a, const struct stat *b);

// These return 0 once the bytes are durable, or an errno value. The first keeps links, owner and
// permissions, and gives EAGAIN if the file is no longer as `stamp` says; else it updates `stamp`.
int disk_replace(const char *path, const Text *bytes, struct stat *stamp);
// Makes a file with the permissions of `like`; EEXIST if there is one.
int disk_create(const char *path, const Text *bytes, const struct stat *like);
