/* Each shape's, operator's and noise's cost for one point, on one thread. An operator's includes
 * its operands. */
#include "../examples/catalog/catalog.h"
#include "timing.h"

enum { POINTS = 512, REPEATS = 40, RUNS = 9, BACKENDS = 3 };

static _Alignas(64) float x[POINTS], y[POINTS], z[POINTS], distance[POINTS];

static bool runs_here(sdf_backend backend) {
    sdf_renderer *renderer =
        sdf_create_renderer(&(sdf_options){.threads = 1, .backend = backend}, NULL);
    sdf_destroy_renderer(renderer);
    return renderer != NULL;
}

static void one_at_a_time(const entry *e) {
    for (int i = 0; i < POINTS; i++) distance[i] = e->at(sdf_v3(x[i], y[i], z[i]), 1);
}

static void time_entry(const entry *e) {
    const sdf_isa isas[BACKENDS] = {SDF_ISA_SSE4, SDF_ISA_AVX2, SDF_ISA_AVX512};
    const sdf_points points = {.count = POINTS, .p = {x, y, z}, .distance = distance};
    const float size = 1;
    double ms = 0, to_ns = 1e6 / (POINTS * REPEATS);
    TIME(ms, RUNS, for (int i = 0; i < REPEATS; i++) one_at_a_time(e))
    printf("%-22s %8.2f", e->name, ms * to_ns);
    for (int b = 0; b < BACKENDS && runs_here((sdf_backend)(SDF_BACKEND_PORTABLE + b)); b++) {
        sdf_kernel *kernel = e->field->distance.on[isas[b]];
        if (!kernel) kernel = e->field->distance.on[SDF_ISA_BASELINE];
        TIME(ms, RUNS, for (int i = 0; i < REPEATS; i++) kernel(&points, &size))
        printf(" %8.2f", ms * to_ns);
    }
    putchar('\n');
}

int main(void) {
    for (uint32_t i = 0; i < POINTS; i++) {
        x[i] = 3 * sdf_random(3 * i) - 1.5f;
        y[i] = 3 * sdf_random(3 * i + 1) - 1.5f;
        z[i] = 3 * sdf_random(3 * i + 2) - 1.5f;
    }
    sdf_enter_float_mode();
    printf("%-22s %8s %8s %8s %8s\n", "ns for each point", "scalar", "portable", "avx2", "avx512");
    const entry *const lists[] = {solids, outlines, operators, noises};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (const entry *e = lists[i]; e->name; e++) time_entry(e);
    return 0;
}
