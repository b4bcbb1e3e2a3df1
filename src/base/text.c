#include "base/text.h"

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

/* No float's rounding depends on more significant digits than this, beyond whether any later one
 * is set: the longest midpoint between two floats has 113. */
enum { DECIDING_DIGITS = 120 };

/* Far past any float, and small enough to add to. */
enum { MAX_EXPONENT = 100000000 };

/* A decimal as digits * 10^exponent. */
typedef struct decimal {
    char digits[DECIDING_DIGITS + 1];
    int length;
    long exponent;
    bool has_more; /* some digit past those is not 0 */
} decimal;

static void add_digit(decimal *d, char digit, bool is_fraction) {
    if (is_fraction) d->exponent--;
    if (d->length == DECIDING_DIGITS) {
        d->has_more |= digit != '0';
        d->exponent++;
    } else if (d->length || digit != '0') {
        d->digits[d->length++] = digit;
    }
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static const char *past_sign(const char *c) { return *c == '-' || *c == '+' ? c + 1 : c; }

/* Only the decimal mark depends on the locale. So the number is spelled again with none, and strtof
 * does the rounding. */
float sdf__read_float(const char *text, char **end) {
    decimal d = {.length = 0};
    const char *c = past_sign(text);
    bool has_digits = is_digit(*c) || (*c == '.' && is_digit(c[1]));
    for (; is_digit(*c); c++) add_digit(&d, *c, false);
    if (*c == '.')
        for (c++; is_digit(*c); c++) add_digit(&d, *c, true);
    *end = (char *)(has_digits ? c : text);
    if (has_digits && (*c == 'e' || *c == 'E') && is_digit(*past_sign(c + 1))) {
        long written = strtol(c + 1, end, 10);
        if (written > MAX_EXPONENT) written = MAX_EXPONENT;
        if (written < -MAX_EXPONENT) written = -MAX_EXPONENT;
        d.exponent += written;
    }
    char spelled[DECIDING_DIGITS + 32];
    snprintf(spelled, sizeof spelled, "%c%s%de%ld", *text == '-' ? '-' : '+', d.digits, d.has_more,
             d.exponent - 1);
    return strtof(spelled, NULL);
}

enum { LONGEST_DECIMAL = 40 };

/* %g, with a point for the locale's mark, and with one even in a whole number. */
static void print_decimal(char text[LONGEST_DECIMAL], float x, int digits) {
    char printed[LONGEST_DECIMAL];
    snprintf(printed, sizeof printed, "%.*g", digits, (double)x);
    size_t whole = strspn(printed, "-0123456789"), mark = strcspn(printed + whole, "0123456789e");
    const char *point = mark ? "." : "";
    if (!printed[whole]) point = ".0";
    snprintf(text, LONGEST_DECIMAL, "%.*s%s%s", (int)whole, printed, point, printed + whole + mark);
}

/* Starting at six digits keeps 100000 from becoming 1e+05. */
const char *sdf__decimal(sdf_arena *arena, float x) {
    char text[LONGEST_DECIMAL], *end;
    for (int digits = x > -1e6f && x < 1e6f ? 6 : 1; digits <= FLT_DECIMAL_DIG; digits++) {
        print_decimal(text, x, digits);
        if (sdf__read_float(text, &end) == x) break;
    }
    return sdf__format(arena, "%s", text);
}
