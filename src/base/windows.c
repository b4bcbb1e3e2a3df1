#include "base/system.h"

#if defined(_WIN32)
#include <errno.h>
#include <fcntl.h>
#include <io.h>

/* <windows.h> claims short names, such as VOID and FLOAT, that the single-file build cannot spare.
 */
#define KERNEL32(type) __declspec(dllimport) type __stdcall
KERNEL32(void *) VirtualAlloc(void *address, size_t size, unsigned long how, unsigned long access);
KERNEL32(int) VirtualProtect(void *address, size_t size, unsigned long access, unsigned long *old);
KERNEL32(int) VirtualFree(void *address, size_t size, unsigned long how);
KERNEL32(int) MoveFileExA(const char *from, const char *to, unsigned long how);

/* It goes by the process's affinity. */
int sdf__usable_cpus(void) { return pthread_num_processors_np(); }

int sdf__spawn(pthread_t *thread, size_t stack_size, void *(*run)(void *), void *argument) {
    return sdf__create_thread(thread, stack_size, run, argument);
}

void *sdf__map_code(const void *code, size_t size) {
    enum { RESERVE_AND_COMMIT = 0x3000, READ_WRITE = 4, EXECUTE_READ = 0x20 };
    unsigned long old;
    void *pages = VirtualAlloc(NULL, size, RESERVE_AND_COMMIT, READ_WRITE);
    if (!pages || VirtualProtect(memcpy(pages, code, size), size, EXECUTE_READ, &old)) return pages;
    sdf__unmap_code(pages, size);
    return NULL;
}

void sdf__unmap_code(void *pages, size_t size) {
    enum { RELEASE = 0x8000 };
    (void)size;
    if (pages) VirtualFree(pages, 0, RELEASE);
}

size_t sdf__folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && !strchr("/\\:", path[length - 1])) length--;
    return length;
}

bool sdf__is_absolute(const char *path) {
    return *path && (strchr("/\\", *path) || path[1] == ':');
}

/* A file takes its folder's permissions. */
FILE *sdf__create_file(const char *path, const struct stat *old) {
    (void)old;
    int descriptor = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
                           _S_IREAD | _S_IWRITE);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (file || descriptor < 0) return file;
    _close(descriptor);
    remove(path);
    errno = ENOMEM;
    return NULL;
}

/* A link is replaced, not followed. */
int sdf__follow_links(char *path) { return *path ? 0 : ENOENT; }

/* It fails mostly because another program has the old file open. */
int sdf__replace_file(const char *from, const char *to) {
    enum { REPLACE_EXISTING = 1 };
    return MoveFileExA(from, to, REPLACE_EXISTING) ? 0 : EACCES;
}
#endif
