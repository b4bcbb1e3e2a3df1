/* The whole terminal as a screen. */
#ifndef TERMINAL_H
#define TERMINAL_H

#include <stdbool.h>
#include <stdint.h>

bool enter_screen(void);
void leave_screen(void);

/* In pixels: two for each character, less a line for the status. */
void measure_screen(int *width, int *height);

/* Waits up to that long, and returns 0 if no key comes. Arrows come as h, j, k and l. */
int read_key(int milliseconds);

/* RGB bytes, then a message over the top of them, then the status. */
void paint_screen(const uint8_t *pixels, int width, int height, const char *message,
                  const char *status);

#endif
