/* Errors, as the user sees them. */
#include "command.h"

#include <stdarg.h>
#include <string.h>

static char *diverted;

void send_reports_to(char text[LONGEST_REPORT]) { diverted = text; }

static void put_report(const char *prefix, const char *text) {
    if (diverted)
        snprintf(diverted, LONGEST_REPORT, "%s", text);
    else
        fprintf(stderr, "%s%s\n", prefix, text);
}

/* The user's text may hold control characters, which must not reach a terminal. */
status complain(status result, const char *format, ...) {
    char line[LONGEST_REPORT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
    put_report("sdf: ", line);
    return result;
}

/* The library's advice names its C options, and ends the first line of a message. Here is each
 * piece of it, with the same in flags. %d stands for a channel's number. */
static const struct {
    const char *options, *flags;
} ADVICE[] = {
    {"in options.entry, or a distance function in options.map",
     "with --entry, or a distance function with --map"},
    {"in options.map", "with --map"},
    {"raise options.max_iterations", "raise that with --max-iterations"},
    {"in options.channels[%d], or set options.stand_ins",
     "with --channel%d FILE, or all that lack one with --stand-ins, --channels FILE or --channels none"},
    {"in options.channels, or set options.stand_ins",
     "with --channelN FILE, or all at once with --stand-ins, --channels FILE or --channels none"},
    {"supply it through options.find_media, or set options.stand_ins",
     "name a folder that has it with --media DIR, or make it up with --stand-ins"},
    {"supply them through options.find_media, or set options.stand_ins",
     "name a folder that has them with --media DIR, or make them up with --stand-ins"},
    {"of options.defines, but a uniform has that name; give it a value with sdf_set_uniform",
     "of -D, but a uniform has that name; give it a value with --set"},
    {"of options.defines", "of -D"},
    {"give it a value with sdf_set_uniform", "give it a value with --set"},
    {"set a macro with options.defines", "a macro takes -D instead"},
};

enum { LONGEST_ADVICE = 128 };

/* Writes the text with that number for any %d, and returns its length. */
static int fill_in(char out[LONGEST_ADVICE], const char *text, int number) {
    const char *place = strstr(text, "%d");
    if (!place) return snprintf(out, LONGEST_ADVICE, "%s", text);
    return snprintf(out, LONGEST_ADVICE, "%.*s%d%s", (int)(place - text), text, number, place + 2);
}

/* The user's own words end a first line only after an #error, and otherwise stay as they are. */
static void reword(char out[LONGEST_REPORT], const char *message) {
    const char *end = message + strcspn(message, "\n"),
               *quoted = strstr(message, ": error: #error");
    snprintf(out, LONGEST_REPORT, "%s", message);
    if (quoted && quoted < end) return;
    for (size_t i = 0; i < sizeof ADVICE / sizeof *ADVICE; i++) {
        for (int channel = 0; channel < SDF_MAX_CHANNELS; channel++) {
            char advice[LONGEST_ADVICE];
            int length = fill_in(advice, ADVICE[i].options, channel),
                kept = (int)(end - message) - length;
            if (kept < 0 || memcmp(message + kept, advice, (size_t)length) != 0) continue;
            fill_in(advice, ADVICE[i].flags, channel);
            snprintf(out, LONGEST_REPORT, "%.*s%s%s", kept, message, advice, end);
            return;
        }
    }
}

void print_text(const char *text, size_t length) {
    for (const char *c = text; c < text + length; c++)
        putchar(*c == '\t' ? ' ' : (unsigned char)*c < ' ' || *c == 0x7f ? '?' : *c);
}

void print_json_text(const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < ' ' || *c == 0x7f || *c == '"' || *c == '\\')
            printf("\\u%04x", *c);
        else
            putchar(*c);
}

void pass_on(const char *notes) {
    while (!diverted && *notes) {
        char line[LONGEST_REPORT], reworded[LONGEST_REPORT];
        size_t length = strcspn(notes, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, notes);
        reword(reworded, line);
        put_report("", reworded);
        notes += length + (notes[length] != '\0');
    }
}

/* Whatever the library finds invalid came from the command line. */
status report(const sdf_error *error) {
    char message[LONGEST_REPORT];
    reword(message, error->message);
    if (error->status == SDF_BAD_SOURCE) { /* laid out as compilers do, and safe to print */
        put_report("", message);
        return FAILED;
    }
    return complain(error->status == SDF_INVALID ? BAD_USAGE : FAILED, "%s", message);
}
