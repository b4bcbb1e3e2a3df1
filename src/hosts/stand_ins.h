/* Textures of our own making, in place of a host's that cannot be shipped. Each has the kind and
 * the size of the one that it stands for, tiles, and is the same on every machine. */
#ifndef SDF_HOSTS_STAND_INS_H
#define SDF_HOSTS_STAND_INS_H

#include "base/arena.h"

#include <sdf/shader.h>

typedef enum stand_in_pattern {
    PATTERN_PLAIN,      /* the tint */
    PATTERN_SILENCE,    /* a sound's spectrum, at 0; and under it its waveform, at the middle */
    PATTERN_NOISE,      /* white; in 2D, green and alpha are red and blue moved by (37, 17) */
    PATTERN_BLUE_NOISE, /* with little of its power at low frequencies */
    PATTERN_BAYER,      /* 8x8 */
    PATTERN_CHECKER,
    PATTERN_CLOUDS, /* these three vary about the tint */
    PATTERN_STONES,
    PATTERN_WOOD,
    PATTERN_SKY, /* a cube, whose ground has the tint */
    PATTERN_FONT /* see font.c */
} stand_in_pattern;

typedef struct stand_in {
    stand_in_pattern pattern;
    int width, height;
    int depth; /* of a volume or an array; otherwise 0 */
    uint8_t tint[3];
} stand_in;

/* For a texture of which only the kind is known. */
stand_in sdf__usual_stand_in(sdf_texture_kind kind);

/* Gives the texture its size, and pixels in the arena. */
void sdf__draw_stand_in(sdf_arena *arena, stand_in s, sdf_texture *texture);

/* font.c: a texel of the font's sheet, from its top left. */
sdf_vec4 sdf__font_texel(int x, int y, int side);

/* For each face of a cube, the directions across it, down it, and towards it. */
extern const sdf_vec3 sdf__cube_faces[6][3];

#endif
