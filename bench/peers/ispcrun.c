/* ispcrun: times one scene of scenes.ispc on every core.
 *
 *   ispc -O3 --pic --target=avx512skx-x16 scenes.ispc -o scenes.o
 *   cc -O2 -fopenmp ispcrun.c scenes.o -o ispcrun
 *   ispcrun SCENE WIDTH HEIGHT TIME FRAMES [OUT.pfm]
 */
#include "../../tools/sdf/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void band_fn(float *planes, int width, int height, int y0, int y1, float time);
band_fn cube_band, melon_band, csg_band, lattice_band, ladders_band;

static const struct {
    const char *name;
    band_fn *band;
} SCENES[] = {
    {"cube", cube_band},       {"melon", melon_band},     {"csg", csg_band},
    {"lattice", lattice_band}, {"ladders", ladders_band},
};

static int write_pfm(const char *path, const float *planes, int width, int height) {
    FILE *file = fopen(path, "wb");
    if (!file) return 1;
    fprintf(file, "PF\n%d %d\n-1.0\n", width, height);
    for (size_t i = 0, count = (size_t)width * (size_t)height; i < count; i++)
        for (size_t c = 0; c < 3; c++) fwrite(&planes[c * count + i], sizeof *planes, 1, file);
    return fclose(file) != 0;
}

int main(int argc, char **argv) {
    band_fn *band = NULL;
    for (size_t i = 0; argc >= 6 && i < sizeof SCENES / sizeof *SCENES; i++)
        if (strcmp(argv[1], SCENES[i].name) == 0) band = SCENES[i].band;
    if (!band) return fputs("usage: ispcrun SCENE WIDTH HEIGHT TIME FRAMES [OUT.pfm]\n", stderr), 1;

    int width = atoi(argv[2]), height = atoi(argv[3]), frames = atoi(argv[5]);
    float time = strtof(argv[4], NULL),
          *planes = calloc((size_t)width * (size_t)height * 3, sizeof *planes);
    double *frame_ms = calloc((size_t)frames + 1, sizeof *frame_ms);
    for (int i = 0; i < frames; i++) {
        double start = now_ms();
#pragma omp parallel for schedule(dynamic)
        for (int y = 0; y < height; y += 8)
            band(planes, width, height, y, y + 8 < height ? y + 8 : height, time);
        frame_ms[i] = now_ms() - start;
    }
    printf("ispc\tframe_ms %.3f\n", median(frame_ms, frames));
    return argc > 6 ? write_pfm(argv[6], planes, width, height) : 0;
}
