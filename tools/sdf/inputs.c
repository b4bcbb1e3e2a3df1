/* The files that the command has read. None may be written over, and --watch waits for a change in
 * any. Files are compared by identity, so no link or other spelling of a path gets past. */
#include "command.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct input {
    struct input *next;
    uint64_t stamp;
    file_identity identity;
    char path[];
} input;

static input *inputs;
static bool lacks_memory; /* and so the list lacks a file */

void forget_inputs(void) {
    for (input *next; inputs; inputs = next) {
        next = inputs->next;
        free(inputs);
    }
    lacks_memory = false;
}

void note_input(const char *path) {
    for (const input *in = inputs; in; in = in->next)
        if (strcmp(in->path, path) == 0) return;
    input *in = malloc(sizeof *in + strlen(path) + 1);
    lacks_memory |= !in;
    if (!in) return;
    *in = (input){inputs, stamp_of(path), identity_of(path)};
    memcpy(in->path, path, strlen(path) + 1);
    inputs = in;
}

/* One that is missing is being replaced. */
bool was_saved(void) {
    for (const input *in = inputs; in; in = in->next) {
        uint64_t stamp = stamp_of(in->path);
        if (stamp && stamp != in->stamp) return true;
    }
    return false;
}

/* The path of the input that is that file, or NULL. */
static const char *find_input(file_identity file) {
    for (const input *in = inputs; in && file.is_stored; in = in->next)
        if (in->identity.is_stored && in->identity.device == file.device &&
            in->identity.number == file.number)
            return in->path;
    return NULL;
}

static status check_path(const char *path) {
    const char *found = find_input(identity_of(path));
    if (!found) return DONE;
    return complain(BAD_USAGE,
                    "writing '%.900s' would overwrite the input '%.900s'; name another file", path,
                    found);
}

status check_standard_output(void) {
    const char *found = find_input(identity_of_open(STDOUT_FILENO));
    if (!found) return DONE;
    return complain(BAD_USAGE, "standard output is the input '%s'; redirect it to another file",
                    found);
}

/* A bad pattern is left for the library to refuse, which it does before it writes. */
static status check_frame(const sdf_film *film, int frame) {
    char path[LONGEST_PATH];
    return sdf_frame_path(film, frame, path, sizeof path, NULL) ? check_path(path) : DONE;
}

/* Checks each frame whose number could be the digits that end at `end` in a name. */
static status check_numbers_in(const sdf_film *film, const char *name, size_t end) {
    status result = DONE;
    int frame = 0;
    for (int unit = 1;
         result == DONE && unit <= SDF_MAX_FRAME && end && isdigit((unsigned char)name[end - 1]);
         unit *= 10) {
        frame += unit * (name[--end] - '0');
        if (frame >= film->first && frame <= film->last) result = check_frame(film, frame);
    }
    return result;
}

/* Checks only the frames that the folder has a name for. Returns false if it cannot be listed. */
static bool check_listed_frames(const sdf_film *film, status *result) {
    char path[LONGEST_PATH], other[LONGEST_PATH];
    if (!sdf_frame_path(film, 0, path, sizeof path, NULL) ||
        !sdf_frame_path(film, 1, other, sizeof other, NULL))
        return true;
    size_t last_digit = 0; /* the one place where the two differ */
    while (path[last_digit] && path[last_digit] == other[last_digit]) last_digit++;
    if (!path[last_digit]) {
        *result = check_path(path);
        return true;
    }
    size_t after_number = strcspn(path + last_digit + 1, FOLDER_SEPARATORS),
           name_start = last_digit;
    while (name_start && !strchr(FOLDER_SEPARATORS, path[name_start - 1])) name_start--;
    path[name_start] = '\0';

    DIR *folder = opendir(*path ? path : ".");
    if (!folder) return errno == ENOENT;
    for (const struct dirent *entry; *result == DONE && (entry = readdir(folder));) {
        size_t length = strlen(entry->d_name);
        if (length > after_number)
            *result = check_numbers_in(film, entry->d_name, length - after_number);
    }
    closedir(folder);
    return true;
}

/* To look for each of millions of frames would hold up the first by many seconds. */
static status check_frames(const sdf_film *film) {
    enum { FEW_FRAMES = 10000 };
    status result = DONE;
    if (film->last - film->first > FEW_FRAMES && check_listed_frames(film, &result)) return result;
    for (int frame = film->first; result == DONE && frame <= film->last; frame++)
        result = check_frame(film, frame);
    return result;
}

status check_output(const request *r) {
    const sdf_file *file = &r->film.file;
    if (lacks_memory) return complain(FAILED, "out of memory");
    if (!inputs || !file->path) return DONE;
    if (file->stream) return check_standard_output();
    return r->has_frames ? check_frames(&r->film) : check_path(file->path);
}
