/* The whole terminal as a screen: in kitty's graphics if it offers them, or else in half blocks. */
#ifndef TERMINAL_H
#define TERMINAL_H

#include <stdbool.h>
#include <stdint.h>

typedef struct screen {
    bool has_graphics;
    int columns, rows; /* of the picture, which leaves a line for the status */
    int width, height; /* in pixels */
} screen;

bool enter_screen(screen *s);
void leave_screen(const screen *s);

/* Leaves the screen if it has been entered, from a signal handler. */
void abandon_screen(void);

/* Returns whether the size has changed. */
bool measure_screen(screen *s);

/* Waits up to that long, and returns 0 if no key comes. Arrows come as h, j, k and l. */
int read_key(int milliseconds);

/* RGB bytes, then a message over the top of them, then the status. */
void paint_screen(const screen *s, const uint8_t *pixels, const char *message, const char *status);

#endif
