#include "command.h"

#include <errno.h>
#include <string.h>

static const struct {
    const char *name;
    verb verb;
    status (*run)(const request *r);
} COMMANDS[] = {{"render", RENDER, run_render}, {"view", VIEW, run_view},
                {"bench", BENCH, run_bench},    {"list", LIST, run_list},
                {"export", EXPORT, run_export}, {"diff", DIFF, run_diff},
                {"probe", PROBE, run_probe}};

static bool asks_for(int count, char **arguments, const char *option, const char *other) {
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (strcmp(arguments[i], option) == 0 || strcmp(arguments[i], other) == 0) return true;
    return false;
}

static status dispatch(int count, char **arguments) {
    if (count < 2)
        return complain(
            BAD_USAGE,
            "give a command: render, view, bench, export, diff, probe or list; see 'sdf --help'");
    if (strcmp(arguments[1], "help") == 0 || asks_for(count, arguments, "--help", "-h")) {
        print_help();
        return DONE;
    }
    if (asks_for(count, arguments, "--version", "-V")) {
        printf("sdf %s\n", sdf_version());
        return DONE;
    }
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (strcmp(arguments[1], COMMANDS[i].name) != 0) continue;
        request r = {.verb = COMMANDS[i].verb};
        status result = read_arguments(&r, count - 2, arguments + 2);
        return result == DONE ? COMMANDS[i].run(&r) : result;
    }
    return complain(BAD_USAGE,
                    "unknown command '%s'; use render, view, bench, export, diff, probe or list",
                    arguments[1]);
}

int main(int count, char **arguments) {
    prepare_output();
    catch_interrupts();
    status result = dispatch(count, arguments);
    if (result == DONE && (fflush(stdout) != 0 || ferror(stdout)))
        result = complain(FAILED, "cannot write to standard output: %s", strerror(errno));
    return (int)result;
}
