#include "system.h"

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <windows.h>

void prepare_output(void) { _setmode(_fileno(stdout), _O_BINARY); }

void handle_interrupts(void (*handler)(int number)) {
    signal(SIGINT, handler);
    signal(SIGBREAK, handler);
}

/* A handler has a thread of its own, and the signal's usual effect is back for a second Ctrl-C. */
void repeat_interrupt(void (*handler)(int number)) {
    enum { REPEAT_MS = 50 };
    static volatile LONG is_repeating;
    if (InterlockedExchange(&is_repeating, 1)) return;
    for (;;) {
        Sleep(REPEAT_MS);
        handler(SIGINT);
    }
}

void die_of(int number) {
    (void)number;
    _exit((int)STATUS_CONTROL_C_EXIT);
}

static file_identity identity_from(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION file;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &file))
        return (file_identity){0};
    return (file_identity){true, file.dwVolumeSerialNumber,
                           (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow};
}

file_identity identity_of(const char *path) {
    HANDLE handle = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) return (file_identity){0};
    file_identity identity = identity_from(handle);
    CloseHandle(handle);
    return identity;
}

file_identity identity_of_open(int descriptor) {
    return identity_from((HANDLE)_get_osfhandle(descriptor));
}

uint64_t stamp_of(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA file;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &file)) return 0;
    return ((uint64_t)(file.ftLastWriteTime.dwHighDateTime ^ file.nFileSizeLow) << 32) +
           file.ftLastWriteTime.dwLowDateTime;
}

#define KEYS GetStdHandle(STD_INPUT_HANDLE)
#define SCREEN GetStdHandle(STD_OUTPUT_HANDLE)

static DWORD keys_as_found, screen_as_found;
static UINT code_page_as_found;
static volatile bool is_raw;

bool enter_raw_mode(void) {
    if (!GetConsoleMode(KEYS, &keys_as_found) || !GetConsoleMode(SCREEN, &screen_as_found) ||
        !SetConsoleMode(SCREEN, screen_as_found | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        return false;
    SetConsoleMode(KEYS, ENABLE_PROCESSED_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT);
    code_page_as_found = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    is_raw = true;
    return true;
}

void restore_terminal(void) {
    SetConsoleMode(KEYS, keys_as_found);
    SetConsoleMode(SCREEN, screen_as_found);
    SetConsoleOutputCP(code_page_as_found);
    is_raw = false;
}

void abandon_terminal(const char *text) {
    DWORD written;
    if (!is_raw) return;
    WriteFile(SCREEN, text, (DWORD)strlen(text), &written, NULL);
    restore_terminal();
}

terminal_size measure_terminal(void) {
    CONSOLE_SCREEN_BUFFER_INFO info;
    if (!GetConsoleScreenBufferInfo(SCREEN, &info)) return (terminal_size){0};
    return (terminal_size){info.srWindow.Right - info.srWindow.Left + 1,
                           info.srWindow.Bottom - info.srWindow.Top + 1, 0, 0};
}

int read_terminal(int milliseconds) {
    INPUT_RECORD record;
    DWORD count;
    while (WaitForSingleObject(KEYS, (DWORD)milliseconds) == WAIT_OBJECT_0) {
        if (!ReadConsoleInputA(KEYS, &record, 1, &count)) return 'q';
        const KEY_EVENT_RECORD *key = &record.Event.KeyEvent;
        if (record.EventType == KEY_EVENT && key->bKeyDown && key->uChar.AsciiChar)
            return (unsigned char)key->uChar.AsciiChar;
    }
    return 0;
}
#endif
