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

/* It changes when the file is saved, in place or by renaming. 0 if there is no file. */
uint64_t stamp_of(const char *path);

/* Keys come one by one with no echo, and Ctrl-C still interrupts. False if there is no terminal. */
bool take_terminal(void);
void restore_terminal(void);

/* What is not known is 0. */
typedef struct terminal_size {
    int columns, rows, width, height;
} terminal_size;

terminal_size measure_terminal(void);

/* Waits up to that long, and returns 0 if nothing comes. A terminal that has gone reads as q. */
int read_terminal(int milliseconds);

#endif
