#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *extend(sdf_text *text, size_t count) {
    while ((size_t)text->count + count >= (size_t)text->room)
        text->at = sdf__grow_list(text->arena, text->at, &text->room, 1);
    text->count += (int)count;
    text->at[text->count] = '\0';
    return text->at + text->count - count;
}

void sdf__append(sdf_text *text, const char *bytes, size_t count) {
    memcpy(extend(text, count), bytes, count);
}

void sdf__write(sdf_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t count = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *to = extend(text, count);
    va_start(arguments, format);
    vsnprintf(to, count + 1, format, arguments);
    va_end(arguments);
}

/* With its point turned into an exponent, a number reads the same in every locale. Digits past
 * those that can decide a rounding count only by whether any is set. */
float sdf__read_float(const char *text, char **end) {
    enum { DECIDING = 120, LARGEST_EXPONENT = 100000000 };
    char plain[DECIDING + 32] = {*text == '-' ? '-' : '+', '0'};
    const char *c = text + (*text == '-' || *text == '+');
    int length = 2;
    long exponent = 0;
    bool fraction = false, any = false, more = false;
    for (; isdigit((unsigned char)*c) || (*c == '.' && !fraction); c++) {
        fraction |= *c == '.';
        any |= *c != '.';
        if (*c == '.') continue;
        exponent += (length == DECIDING) - fraction;
        if (length == DECIDING)
            more |= *c != '0';
        else if (length > 2 || *c != '0')
            plain[length++] = *c;
    }
    *end = (char *)(any ? c : text);
    if (any && (*c == 'e' || *c == 'E') &&
        isdigit((unsigned char)c[1 + (c[1] == '-' || c[1] == '+')])) {
        long written = strtol(c + 1, end, 10);
        exponent += written > LARGEST_EXPONENT    ? LARGEST_EXPONENT
                    : written < -LARGEST_EXPONENT ? -LARGEST_EXPONENT
                                                  : written;
    }
    snprintf(plain + length, sizeof plain - (size_t)length, "%de%ld", more, exponent - 1);
    return strtof(plain, NULL);
}

const char *sdf__decimal(sdf_arena *arena, float x) {
    char printed[40], text[40], *end;
    for (int digits = x > -1e6f && x < 1e6f ? 6 : 1;; digits++) {
        snprintf(printed, sizeof printed, "%.*g", digits, (double)x);
        size_t whole = strspn(printed, "-0123456789"),
               mark = strcspn(printed + whole, "0123456789e");
        snprintf(text, sizeof text, "%.*s%s%s", (int)whole, printed,
                 mark             ? "."
                 : printed[whole] ? ""
                                  : ".0",
                 printed + whole + mark);
        if (digits == 9 || sdf__read_float(text, &end) == x) return sdf__format(arena, "%s", text);
    }
}
