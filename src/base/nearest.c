#include "base/nearest.h"

#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

/* What it costs to change a letter's case; and to add, drop or replace a letter, or swap two. */
enum { RECASE = 1, EDIT = 2 };

static int lower_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static int cost_to_replace(char a, char b) {
    return a == b ? 0 : lower_case(a) == lower_case(b) ? RECASE : EDIT;
}

/* The optimal string alignment distance (Damerau, 1964), with three rows of its table at a time. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int rows[3][LONGEST_NAME + 1];
    for (int k = 0; k <= b_length; k++) rows[0][k] = k * EDIT;
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *last = rows[(i + 2) % 3], *before_last = rows[(i + 1) % 3];
        row[0] = i * EDIT;
        for (int k = 1; k <= b_length; k++) {
            row[k] = min_int(min_int(last[k], row[k - 1]) + EDIT,
                             last[k - 1] + cost_to_replace(a[i - 1], b[k - 1]));
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
                row[k] = min_int(row[k], before_last[k - 2] + EDIT);
        }
    }
    return rows[a_length % 3][b_length];
}

/* A slip changes at most a third of the letters, or the case of one. */
void sdf__consider(sdf_nearest *search, const char *known) {
    int wanted_length = (int)strnlen(search->wanted, LONGEST_NAME + 1),
        known_length = (int)strnlen(known, LONGEST_NAME + 1);
    int allowed = max_int(max_int(wanted_length, known_length) / 3 * EDIT, RECASE);
    if (max_int(wanted_length, known_length) > LONGEST_NAME ||
        abs(wanted_length - known_length) * EDIT > allowed)
        return;
    int distance = edit_distance(search->wanted, wanted_length, known, known_length);
    if (distance == 0 || distance > allowed) return;
    if (search->best && (distance > search->distance ||
                         (distance == search->distance && strcmp(known, search->best) > 0)))
        return;
    search->best = known;
    search->distance = distance;
}
