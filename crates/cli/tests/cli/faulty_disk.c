/* Preloaded, this makes files in FAULTY_FOLDER fail as DISK_FAULT says. With "write" the disk is full
 * after 100 bytes of a file, with "kill" the process dies there, and with "sync" it is found full late. */

#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ROOM = 100 };

static int fails(int file, const char *fault) {
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return !strcmp(getenv("DISK_FAULT"), fault) && readlink(link, path, sizeof path - 1) > 0 &&
           strstr(path, getenv("FAULTY_FOLDER")) == path;
}

static int full(void) {
    errno = ENOSPC;
    return -1;
}

ssize_t write(int file, const void *bytes, size_t count) {
    if (fails(file, "write") || fails(file, "kill")) {
        off_t room = ROOM - lseek(file, 0, SEEK_CUR);
        if (room <= 0) return fails(file, "kill") ? raise(SIGKILL) : full();
        if (count > (size_t)room) count = room;
    }
    return syscall(SYS_write, file, bytes, count);
}

int fsync(int file) {
    return fails(file, "sync") ? full() : syscall(SYS_fsync, file);
}
