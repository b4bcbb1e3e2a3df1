/* The command line, one argument to a line, and the values of --set. It opens no file. */
#include "../../tools/sdf/command.h"
#include "fuzz.h"

enum { MOST_ARGUMENTS = 600 };

static void assign(const char *assignment) {
    static const char SOURCE[] =
        "uniform float a; uniform ivec2 b[3]; uniform bool c; uniform uint d;"
        "float map(vec3 p) { return p.x + a + float(b[2].y + int(c) + int(d)); }";
    static sdf_shader *shader;
    if (!shader) shader = sdf_compile_shader(SOURCE, sizeof SOURCE - 1, "fuzz", NULL, NULL);
    subject s = {.builtin = find_builtin("melon"), .shader = shader};
    set_constant(&s, assignment);
    set_uniform(&s, assignment);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = as_text(data, size), *arguments[MOST_ARGUMENTS];
    int count = 0;
    for (char *line = strtok(text, "\n"); line && count < MOST_ARGUMENTS; line = strtok(NULL, "\n"))
        arguments[count++] = line;
    request r = {.verb = (verb)(1 << size % 6)};
    if (read_arguments(&r, count, arguments) == DONE)
        for (int i = 0; i < r.assignment_count; i++) assign(r.assignments[i]);
    free(text);
    return 0;
}
