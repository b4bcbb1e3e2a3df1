#include "terminal.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static struct termios before;

/* Ctrl-C still interrupts. Suspending and quitting would leave the terminal as we set it. */
bool enter_screen(void) {
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &before) != 0) return false;
    struct termios raw = before;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    setvbuf(stdout, NULL, _IOFBF, 0);
    fputs("\033[?1049h\033[?25l", stdout);
    return true;
}

void leave_screen(void) {
    fputs("\033[m\033[?25h\033[?1049l", stdout);
    fflush(stdout);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &before);
}

void measure_screen(int *width, int *height) {
    struct winsize size = {0};
    bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row > 1;
    *width = known ? size.ws_col : 80;
    *height = 2 * ((known ? size.ws_row : 24) - 1);
}

/* A terminal that has gone reads as q. */
static int read_byte(int milliseconds) {
    unsigned char byte;
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, milliseconds) <= 0) return 0;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : 'q';
}

int read_key(int milliseconds) {
    int key = read_byte(milliseconds);
    if (key != '\033' || !read_byte(0)) return key;
    key = read_byte(0);
    return key >= 'A' && key <= 'D' ? "kjlh"[key - 'A'] : 0;
}

static void paint_text(int row, int width, const char *text, size_t length) {
    printf("\033[%d;1H\033[m\033[K%.*s", row, (int)length < width ? (int)length : width - 1, text);
}

void paint_screen(const uint8_t *pixels, int width, int height, const char *message,
                  const char *status) {
    for (int row = 0; row < height / 2; row++) {
        size_t length = strcspn(message, "\n"), line = 3 * (size_t)width;
        if (*message) {
            paint_text(row + 1, width, message, length);
            message += length + (message[length] != '\0');
            continue;
        }
        printf("\033[%d;1H", row + 1);
        const uint8_t *start = pixels + 2 * line * (size_t)row;
        for (const uint8_t *top = start; top < start + line; top += 3) {
            const uint8_t *bottom = top + line;
            if (top == start || memcmp(top, top - 3, 3) != 0)
                printf("\033[38;2;%d;%d;%dm", top[0], top[1], top[2]);
            if (top == start || memcmp(bottom, bottom - 3, 3) != 0)
                printf("\033[48;2;%d;%d;%dm", bottom[0], bottom[1], bottom[2]);
            fputs("\xe2\x96\x80", stdout); /* the upper half block */
        }
    }
    paint_text(height / 2 + 1, width, status, strlen(status));
    fflush(stdout);
}
