#include "system.h"

#if !defined(_WIN32)
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

void prepare_output(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void handle_interrupts(void (*handler)(int number)) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction action = {.sa_handler = handler}, before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

uint64_t stamp_of(const char *path) {
    struct stat s;
    if (stat(path, &s) != 0) return 0;
    const uint64_t parts[] = {s.st_ino, (uint64_t)s.st_size, (uint64_t)s.st_mtim.tv_sec,
                              (uint64_t)s.st_mtim.tv_nsec};
    uint64_t stamp = 1;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        stamp = (stamp ^ parts[i]) * 0x100000001b3u;
    return stamp;
}

static struct termios as_found;

/* Suspending and quitting would leave the terminal as we set it. */
bool take_terminal(void) {
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &as_found) != 0) return false;
    struct termios raw = as_found;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
    return tcsetattr(STDIN_FILENO, TCSANOW, &raw) == 0;
}

void restore_terminal(void) { tcsetattr(STDIN_FILENO, TCSAFLUSH, &as_found); }

terminal_size measure_terminal(void) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return (terminal_size){size.ws_col, size.ws_row, size.ws_xpixel, size.ws_ypixel};
}

int read_terminal(int milliseconds) {
    unsigned char byte;
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, milliseconds) <= 0) return 0;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : 'q';
}
#endif
