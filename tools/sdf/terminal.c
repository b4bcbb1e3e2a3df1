#include "terminal.h"

#include "system.h"

#include <stdio.h>
#include <string.h>

enum {
    ANSWER_MS = 200,
    MOST_PIXELS = 640 * 400, /* each goes through the terminal, which then scales the picture up */
    CHUNK = 4096             /* digits in one of kitty's commands */
};

#define END_COMMAND "\033\\"
#define DELETE_PICTURE "\033_Ga=d,d=I,i=1,q=2" END_COMMAND
#define USUAL_SCREEN "\033[m\033[?25h\033[?1049l" /* with the usual colours, and the cursor */

/* Every terminal answers the second question, so its answer ends the wait for the first's. */
static bool offers_graphics(void) {
    char answer[256] = "";
    fputs("\033_Gi=1,a=q,s=1,v=1,f=24;AAAA\033\\\033[c", stdout);
    fflush(stdout);
    for (size_t length = 0; length + 1 < sizeof answer; length++) {
        answer[length] = (char)read_terminal(ANSWER_MS);
        if (!answer[length] || (answer[length] == 'c' && strstr(answer, "\033[?"))) break;
    }
    return strstr(answer, "\033_Gi=1;OK") != NULL;
}

bool enter_screen(screen *s) {
    if (!enter_raw_mode()) return false;
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    fputs("\033[?1049h\033[?25l", stdout);
    *s = (screen){.has_graphics = offers_graphics()};
    fputs("\033[2J", stdout);
    return true;
}

void leave_screen(const screen *s) {
    if (s->has_graphics) fputs(DELETE_PICTURE, stdout);
    fputs(USUAL_SCREEN, stdout);
    fflush(stdout);
    restore_terminal();
}

/* It may come in the middle of a command. A terminal with no graphics ignores the deletion, as it
 * did the question. */
void abandon_screen(void) { abandon_terminal(END_COMMAND DELETE_PICTURE USUAL_SCREEN); }

bool measure_screen(screen *s) {
    terminal_size size = measure_terminal();
    if (!size.columns || size.rows < 2) size = (terminal_size){80, 24, 0, 0};
    if (!size.width || !size.height) { /* a usual size for a character */
        size.width = 8 * size.columns;
        size.height = 16 * size.rows;
    }
    screen now = {s->has_graphics, size.columns, size.rows - 1, size.columns, 2 * (size.rows - 1)};
    for (int shrink = 1;
         s->has_graphics && (shrink == 1 || (int64_t)now.width * now.height > MOST_PIXELS);
         shrink++) {
        now.width = (size.width + shrink - 1) / shrink;
        now.height = (size.height - size.height / size.rows + shrink - 1) / shrink;
    }
    bool changed = now.columns != s->columns || now.rows != s->rows || now.width != s->width ||
                   now.height != s->height;
    *s = now;
    return changed;
}

/* An escape sequence that is no arrow is dropped whole. */
int read_key(int milliseconds) {
    int key = read_terminal(milliseconds);
    if (key != '\033') return key;
    bool is_string = read_terminal(0) == '_';
    do key = read_terminal(0);
    while (key && (is_string ? key != '\\' : key < '@'));
    return key >= 'A' && key <= 'D' ? "kjlh"[key - 'A'] : 0;
}

/* In reverse video, so that it can be read over a picture. */
static void paint_text(int row, int width, const char *text, size_t length) {
    printf("\033[%d;1H\033[m\033[K\033[7m%.*s\033[m", row,
           (int)length < width ? (int)length : width - 1, text);
}

static void paint_blocks(const screen *s, int row, const uint8_t *pixels) {
    size_t line = 3 * (size_t)s->width;
    const uint8_t *start = pixels + 2 * line * (size_t)row;
    printf("\033[%d;1H", row + 1);
    for (const uint8_t *top = start; top < start + line; top += 3) {
        const uint8_t *bottom = top + line;
        if (top == start || memcmp(top, top - 3, 3) != 0)
            printf("\033[38;2;%d;%d;%dm", top[0], top[1], top[2]);
        if (top == start || memcmp(bottom, bottom - 3, 3) != 0)
            printf("\033[48;2;%d;%d;%dm", bottom[0], bottom[1], bottom[2]);
        fputs("\xe2\x96\x80", stdout); /* the upper half block */
    }
}

/* The picture replaces the last one, beneath the text. A pixel is four digits of base 64. */
static void paint_graphics(const screen *s, const uint8_t *pixels) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    printf("\033[H\033_Ga=T,i=1,p=1,q=2,C=1,z=-2000000000,f=24,s=%d,v=%d,c=%d,r=%d,", s->width,
           s->height, s->columns, s->rows);
    for (const uint8_t *end = pixels + 3 * (size_t)s->width * (size_t)s->height; pixels < end;) {
        char text[CHUNK], *digit = text;
        for (; digit < text + CHUNK && pixels < end; pixels += 3)
            for (int shift = 18; shift >= 0; shift -= 6)
                *digit++ = DIGITS[(pixels[0] << 16 | pixels[1] << 8 | pixels[2]) >> shift & 63];
        printf("m=%d;%.*s\033\\%s", pixels < end, (int)(digit - text), text,
               pixels < end ? "\033_G" : "");
    }
}

void paint_screen(const screen *s, const uint8_t *pixels, const char *message, const char *status) {
    if (s->has_graphics) paint_graphics(s, pixels);
    for (int row = 0; row < s->rows; row++) {
        size_t length = strcspn(message, "\n");
        if (*message || s->has_graphics)
            paint_text(row + 1, s->columns, message, length);
        else
            paint_blocks(s, row, pixels);
        message += length + (message[length] != '\0');
    }
    paint_text(s->rows + 1, s->columns, status, strlen(status));
    fflush(stdout);
}
