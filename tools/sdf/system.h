/* All that differs between operating systems: posix.c, or windows.c. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

/* Makes standard output carry any bytes, and a failed write an error like any other. */
void prepare_output(void);

/* For the signals that ask the process to end, unless it was told to ignore them, as under nohup.
 */
void handle_interrupts(void (*handler)(int number));

/* These two are safe in a handler. The first calls it again and again, some hundredths of a second
 * apart, and may not return. The second ends the process as that signal would. */
void repeat_interrupt(void (*handler)(int number));
_Noreturn void die_of(int number);

#if defined(_WIN32)
#define FOLDER_SEPARATORS "/\\:"
#else
#define FOLDER_SEPARATORS "/"
#endif

/* All names of one file have the same. */
typedef struct file_identity {
    bool is_stored; /* false for a pipe or a terminal, and if there is no file */
    uint64_t device, number;
} file_identity;

file_identity identity_of(const char *path);
file_identity identity_of_open(int descriptor);

/* It changes when the file is saved, in place or by renaming. 0 if there is no file. */
uint64_t stamp_of(const char *path);

/* Keys come one by one with no echo, and Ctrl-C still interrupts. False if there is no terminal. */
bool enter_raw_mode(void);
void restore_terminal(void);

/* For a handler: if the terminal is in raw mode, writes the text past stdio and restores it. */
void abandon_terminal(const char *text);

/* What is not known is 0. */
typedef struct terminal_size {
    int columns, rows, width, height;
} terminal_size;

terminal_size measure_terminal(void);

/* Waits up to that long, and returns 0 if nothing comes. A terminal that has gone reads as q. */
int read_terminal(int milliseconds);

#endif
