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

/* A link is replaced, not followed, and no path names a descriptor. */
int sdf__follow_links(char *path, int *descriptor) {
    *descriptor = SDF_NO_DESCRIPTOR;
    return *path ? 0 : ENOENT;
}

int sdf__open_to_read(const char *path) {
    return _open(path, _O_RDONLY | _O_BINARY | _O_NOINHERIT);
}

int sdf__open_in_place(const char *path, bool appends) {
    return _open(path, _O_WRONLY | _O_BINARY | _O_NOINHERIT | (appends ? _O_APPEND : 0));
}

/* A file takes its folder's permissions. */
int sdf__create_file(const char *path, bool is_private) {
    (void)is_private;
    return _open(path, _O_RDWR | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
                 _S_IREAD | _S_IWRITE);
}

int sdf__duplicate(int descriptor) { return _dup(descriptor); }

bool sdf__inherit_access(int descriptor, const struct stat *old) {
    (void)descriptor;
    (void)old;
    return true;
}

/* A pipe cannot be polled here, so every descriptor counts as ready, and its reads and writes wait
 * for as long as they take. */
bool sdf__may_block(int descriptor) {
    (void)descriptor;
    return false;
}

bool sdf__wait_to_read(int descriptor) { return descriptor >= 0; }
bool sdf__wait_to_write(int descriptor) { return descriptor >= 0; }

ptrdiff_t sdf__write_what_fits(int descriptor, const void *bytes, size_t size) {
    return _write(descriptor, bytes, (unsigned)size);
}

int sdf__check_writable(int descriptor) { return descriptor < 0 ? EBADF : 0; }
int sdf__sync_file(int descriptor) { return _commit(descriptor) == 0 ? 0 : errno; }
int sdf__start_sync(int descriptor) { return sdf__sync_file(descriptor); }

/* It fails mostly because another program has the old file open. */
int sdf__replace_file(const char *from, const char *to) {
    enum { REPLACE_EXISTING = 1 };
    return MoveFileExA(from, to, REPLACE_EXISTING) ? 0 : EACCES;
}
#endif
