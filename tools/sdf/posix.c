#include "system.h"

#if !defined(_WIN32)
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/time.h>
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

/* Each signal also ends any system call that is blocked. */
void repeat_interrupt(void (*handler)(int number)) {
    enum { REPEAT_MICROSECONDS = 50000 };
    int before = errno;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = handler}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = REPEAT_MICROSECONDS}, NULL);
    errno = before;
}

/* The first process of a container cannot die of a signal, so it exits as shells report one. */
void die_of(int number) {
    enum { SIGNALLED = 128 };
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _exit(SIGNALLED + number);
}

static file_identity identity_from(const struct stat *s) {
    return (file_identity){S_ISREG(s->st_mode) || S_ISBLK(s->st_mode), s->st_dev, s->st_ino};
}

file_identity identity_of(const char *path) {
    struct stat s;
    return stat(path, &s) == 0 ? identity_from(&s) : (file_identity){0};
}

file_identity identity_of_open(int descriptor) {
    struct stat s;
    return fstat(descriptor, &s) == 0 ? identity_from(&s) : (file_identity){0};
}

/* An FNV hash of what a save changes. */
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
static volatile sig_atomic_t is_raw;

/* Suspending and quitting would leave the terminal as we set it. */
bool enter_raw_mode(void) {
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &as_found) != 0) return false;
    struct termios raw = as_found;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
    is_raw = true;
    if (tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0) is_raw = false;
    return is_raw;
}

/* Keys that have not been read must not reach the shell. */
void restore_terminal(void) {
    tcflush(STDIN_FILENO, TCIFLUSH);
    tcsetattr(STDIN_FILENO, TCSANOW, &as_found);
    is_raw = false;
}

/* A terminal that has stopped reading does not get the text. */
void abandon_terminal(const char *text) {
    enum { PATIENCE_MS = 300 };
    if (!is_raw) return;
    restore_terminal();
    if (poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, PATIENCE_MS) <= 0) return;
    ssize_t written = write(STDOUT_FILENO, text, strlen(text));
    (void)written;
}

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
