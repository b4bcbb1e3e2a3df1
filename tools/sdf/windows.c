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

bool take_terminal(void) {
    if (!GetConsoleMode(KEYS, &keys_as_found) || !GetConsoleMode(SCREEN, &screen_as_found) ||
        !SetConsoleMode(SCREEN, screen_as_found | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        return false;
    SetConsoleMode(KEYS, ENABLE_PROCESSED_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT);
    code_page_as_found = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    return true;
}

void restore_terminal(void) {
    SetConsoleMode(KEYS, keys_as_found);
    SetConsoleMode(SCREEN, screen_as_found);
    SetConsoleOutputCP(code_page_as_found);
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
