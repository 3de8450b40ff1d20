#include "store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    // A daemon that was killed a moment ago may still hold its lock.
    CLAIM_TRIES = 50,
    CLAIM_PAUSE_NS = 10000000,
};

// The XDG specification has a relative path ignored.
static bool is_absolute(const char *path)
{
    return path && path[0] == '/';
}

static bool choose_path(const char *given, Text *path)
{
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (given) {
        text_printf(path, "%s", given);
    } else if (is_absolute(data_home)) {
        text_printf(path, "%s/walkon", data_home);
    } else if (is_absolute(home)) {
        text_printf(path, "%s/.local/share/walkon", home);
    }
    return path->count > 0;
}

static bool make_one(const char *path)
{
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}

static bool make_with_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool is_made = make_one(path);
        *slash = '/';
        if (!is_made) {
            return false;
        }
    }
    return make_one(path);
}

bool folder_prepare(const char *given, Text *path, Text *why)
{
    if (!choose_path(given, path)) {
        text_printf(why, "neither XDG_DATA_HOME nor HOME is set; name a data folder with --data");
        return false;
    }
    if (!make_with_parents(path->items)) {
        text_printf(why, "cannot create the data folder %s: %s; choose another with --data",
                    path->items, strerror(errno));
        return false;
    }
    return true;
}

static bool lock_patiently(int descriptor)
{
    struct flock lock = {.l_type = F_WRLCK};
    for (int tries = 0; tries < CLAIM_TRIES; tries++) {
        if (fcntl(descriptor, F_SETLK, &lock) == 0) {
            return true;
        }
        nanosleep(&(struct timespec){.tv_nsec = CLAIM_PAUSE_NS}, NULL);
    }
    return false;
}

int folder_claim(const char *folder, Text *why)
{
    Text path = {0};
    text_printf(&path, "%s/daemon.lock", folder);
    int descriptor = open(path.items, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        text_printf(why, "cannot open %s: %s; choose another data folder with --data", path.items,
                    strerror(errno));
    } else if (!lock_patiently(descriptor)) {
        struct flock holder = {.l_type = F_WRLCK};
        fcntl(descriptor, F_GETLK, &holder);
        text_printf(why,
                    "another daemon (process %d) is already using the data folder %s; stop it, or "
                    "choose another folder with --data",
                    (int)holder.l_pid, folder);
        close(descriptor);
        descriptor = -1;
    }
    ARRAY_FREE(&path);
    return descriptor;
}
