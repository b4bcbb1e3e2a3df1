/* --set, for a built-in scene's constants and for a shader's uniforms. */
#include "command.h"

#include <string.h>

status set_constant(subject *s, const char *assignment) {
    size_t length = strcspn(assignment, "=");
    const char *text = assignment + length + (assignment[length] != '\0');
    const parameter *p = s->builtin->parameters;
    while (p->name && (strlen(p->name) != length || strncmp(p->name, assignment, length) != 0)) p++;
    if (!p->name)
        return complain(BAD_USAGE, "%s has no constant '%.*s'; see 'sdf list %s'", s->builtin->name,
                        (int)length, assignment, s->builtin->name);

    float *values = s->settings + p->offset / sizeof(float);
    bool fits = read_floats(text, p->count, values);
    for (int i = 0; fits && i < p->count; i++)
        fits = values[i] >= p->low && values[i] <= p->high &&
               (!p->whole || values[i] == sdf_floor(values[i]));
    if (fits) return DONE;
    const char *kind = p->count == 3 ? "three numbers X,Y,Z"
                       : p->whole    ? "a whole number"
                                     : "a number";
    return complain(BAD_USAGE, "%s takes %s from %g to %g, not '%s'", p->name, kind, (double)p->low,
                    (double)p->high, text);
}

/* A whole number keeps all its digits, and any other is rounded straight to a float. */
static const char *read_number(const char *text, double *number) {
    char *end;
    text += strspn(text, " ");
    bool is_truth = strncmp(text, "true", 4) == 0 || strncmp(text, "false", 5) == 0;
    *number = is_truth ? *text == 't' : strtod(text, &end);
    if (is_truth) return text + (*text == 't' ? 4 : 5);
    if (strcspn(text, ".") < (size_t)(end - text)) *number = (double)strtof(text, NULL);
    return end == text ? NULL : end + strspn(end, " \r");
}

status set_uniform(subject *s, const char *assignment) {
    enum { MOST_NUMBERS = 4096 };
    char called[256];
    static double numbers[MOST_NUMBERS]; /* too many for the stack */
    size_t length = strcspn(assignment, "=");
    const char *text = assignment + length;
    int count = 0;
    snprintf(called, sizeof called, "%.*s", (int)length, assignment);
    while (text && *text == (count ? ',' : '=') && count < MOST_NUMBERS)
        text = read_number(text + 1, &numbers[count++]);
    if (!text || *text)
        return complain(BAD_USAGE, "%s takes up to %d numbers with commas between them, not '%s'",
                        called, MOST_NUMBERS, assignment + length + 1);
    sdf_error error;
    return sdf_set_uniform(s->shader, called, numbers, count, &error) ? DONE : report(&error);
}
