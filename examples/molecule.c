/* molecule FILE.pdb PICTURE: draws the atoms of a Protein Data Bank file, melted together. */
#include <sdf/sdf.h>
#include <stdlib.h>
#include <string.h>

/* Van der Waals radii in angstroms, and the customary colours. The last is for all others. */
static const struct element {
    const char *symbol;
    float radius;
    sdf_vec3 color;
} ELEMENTS[] = {{" H", 1.2f, {0.8f, 0.8f, 0.8f}},    {" C", 1.7f, {0.25f, 0.25f, 0.25f}},
                {" N", 1.55f, {0.04f, 0.12f, 0.8f}}, {" O", 1.52f, {0.8f, 0.03f, 0.03f}},
                {" S", 1.8f, {0.8f, 0.65f, 0.03f}},  {NULL, 1.8f, {0.8f, 0.3f, 0.03f}}};

/* The format has fixed columns, and its numbers may touch. */
static float coordinate(const char *line, int column) {
    char field[9] = {0};
    return strtof(memcpy(field, line + column, 8), NULL);
}

static sdf_node atom(sdf_builder *b, const char *line) {
    const char *symbol = strlen(line) > 78 ? line + 76 : line + 12;
    const struct element *e = ELEMENTS;
    while (e->symbol && strncmp(symbol, e->symbol, 2) != 0) e++;
    sdf_node p =
        SDF_APPLY(b, "-", sdf_point(b),
                  sdf_vector(b, coordinate(line, 30), coordinate(line, 38), coordinate(line, 46)));
    sdf_node paint = SDF_APPLY(b, "sdf_plastic", sdf_vector(b, e->color.x, e->color.y, e->color.z),
                               sdf_number(b, 0.5f));
    return SDF_APPLY(b, "sdf_paint", SDF_APPLY(b, "sdf_sphere", p, sdf_number(b, e->radius)),
                     paint);
}

int main(int count, char **arguments) {
    FILE *file = count == 3 ? fopen(arguments[1], "r") : NULL;
    if (!file) {
        fprintf(stderr, "usage: molecule FILE.pdb PICTURE\n");
        return 2;
    }
    sdf_builder *b = sdf_create_builder(NULL, NULL);
    sdf_node all = 0;
    for (char line[256]; fgets(line, sizeof line, file) && strncmp(line, "ENDMDL", 6) != 0;)
        if (strncmp(line, "ATOM", 4) == 0 && strlen(line) >= 54)
            all = all ? SDF_APPLY(b, "sdf_melt", all, atom(b, line), sdf_number(b, 0.3f))
                      : atom(b, line);
    fclose(file);

    sdf_error error;
    sdf_scene scene;
    sdf_shader *shader = sdf_build(b, all, NULL, &error);
    bool drawn = shader && sdf_shader_scene(shader, 0, &scene, &error) &&
                 sdf_render_file(&scene, 540, 540, arguments[2], &error);
    if (!drawn)
        fprintf(stderr, "%s\n",
                all ? error.message : "the file has no ATOM records that can be read");
    sdf_free_shader(shader);
    sdf_destroy_builder(b);
    return !drawn;
}
