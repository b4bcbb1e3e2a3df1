#include "trees.h"

/* A node is its operation, and a letter for each argument:
 *
 *     d  a distance        p  a point           q  a 2D point      x  a smooth number
 *     s  a size            v  three sizes       w  two sizes       o  an offset in 3D
 *     a  an angle or rate  n  a direction       i  a count         t  a truth
 *     c  a cell            C  cellular noise    T  the time */
typedef const char *const form[2];

static form SHAPES[] = {{"sdf_sphere", "ps"},
                        {"sdf_box", "pv"},
                        {"sdf_rounded_box", "pvs"},
                        {"sdf_box_frame", "pvs"},
                        {"sdf_torus", "pss"},
                        {"sdf_capped_torus", "pssa"},
                        {"sdf_link", "psss"},
                        {"sdf_capsule", "poos"},
                        {"sdf_cylinder", "pss"},
                        {"sdf_rounded_cylinder", "psss"},
                        {"sdf_capped_cone", "psss"},
                        {"sdf_cone", "pss"},
                        {"sdf_rounded_cone", "psss"},
                        {"sdf_solid_angle", "psa"},
                        {"sdf_cut_sphere", "pss"},
                        {"sdf_bowl", "pssa"},
                        {"sdf_lens", "pss"},
                        {"sdf_ellipsoid", "pv"},
                        {"sdf_triangular_prism", "pss"},
                        {"sdf_hexagonal_prism", "pss"},
                        {"sdf_prism", "piss"},
                        {"sdf_rhombus", "pv"},
                        {"sdf_triangle", "pooo"},
                        {"sdf_quad", "poooo"},
                        {"sdf_pyramid", "pss"},
                        {"sdf_tetrahedron", "ps"},
                        {"sdf_octahedron", "ps"},
                        {"sdf_dodecahedron", "ps"},
                        {"sdf_icosahedron", "ps"},
                        {"sdf_plane", "pns"},
                        {"sdf_endless_cylinder", "ps"},
                        {"sdf_gyroid", "pss"},
                        {"sdf_menger_sponge", "psi"},
                        {"sdf_mandelbulb", "pi"},
                        {"sdf_circle", "qs"},
                        {"sdf_rectangle", "qw"},
                        {"sdf_star", "qiss"},
                        {"sdf_ring", "qss"},
                        {"sdf_rounded_rectangle", "qws"},
                        {"sdf_stroke", "qwws"},
                        {"sdf_teardrop", "qsss"},
                        {"sdf_ellipse", "qw"},
                        {"sdf_pie", "qsa"},
                        {"sdf_arc", "qssa"},
                        {"sdf_cut_circle", "qss"},
                        {"sdf_vesica", "qss"},
                        {"sdf_plus", "qss"},
                        {"sdf_diamond", "qw"},
                        {"sdf_trapezoid", "qsss"},
                        {"sdf_equilateral_triangle", "qs"},
                        {"sdf_hexagon", "qs"},
                        {"sdf_regular_polygon", "qis"},
                        {"sdf_triangle2", "qwww"}};

static form OPERATORS[] = {{"sdf_smooth_union", "dds"},
                           {"sdf_union", "dd"},
                           {"sdf_chamfer_union", "dds"},
                           {"sdf_round_union", "dds"},
                           {"sdf_stepped_union", "ddsi"},
                           {"sdf_smooth_subtract", "dds"},
                           {"sdf_subtract", "dd"},
                           {"sdf_chamfer_subtract", "dds"},
                           {"sdf_round_subtract", "dds"},
                           {"sdf_stepped_subtract", "ddsi"},
                           {"sdf_smooth_intersect", "dds"},
                           {"sdf_intersect", "dd"},
                           {"sdf_chamfer_intersect", "dds"},
                           {"sdf_round_intersect", "dds"},
                           {"sdf_stepped_intersect", "ddsi"},
                           {"sdf_groove", "ddss"},
                           {"sdf_tongue", "ddss"},
                           {"sdf_engrave", "dds"},
                           {"sdf_shell", "ds"},
                           {"sdf_rounded", "ds"},
                           {"sdf_displace", "dxs"},
                           {"sdf_extrude", "dxs"},
                           {"sdf_scaled", "da"},
                           {"mix", "ddx"},
                           {"?:", "tdd"},
                           {"+", "dx"}};
enum { UNIONS = 5, JOINS = 18 };

static form POINTS[] = {
    {"-", "po"},         {"sdf_rotate", "pna"}, {"sdf_rotate_x", "pT"}, {"sdf_rotate_y", "pa"},
    {"sdf_scale", "pa"}, {"sdf_mirror", "pn"},  {"sdf_elongate", "pv"}, {"sdf_twist", "pa"},
    {"sdf_bend", "pa"},  {"abs", "p"},          {".zxy", "p"},          {".p", "c"}};
static form CELLS[] = {{"sdf_repeat", "pv"},
                       {"sdf_repeat_mirrored", "pv"},
                       {"sdf_repeat_polar", "pi"},
                       {"sdf_repeat_limited", "pvoo"}};
static form CELLULAR[] = {{"sdf_cellular2", "qi"}, {"sdf_cellular3", "pi"}};
static form PLANAR[] = {{".xz", "p"}, {"sdf_revolve", "ps"}, {"sdf_rotate2", "qa"}};
static form TRUTHS[] = {{"<", "xx"},  {">=", "xs"}, {"==", "xx"},
                        {"&&", "tt"}, {"||", "tt"}, {"!", "t"}};
static form NUMBERS[] = {{".x", "p"},
                         {".y", "p"},
                         {"length", "q"},
                         {"sdf_perlin", "p"},
                         {"sdf_fbm", "pi"},
                         {"sdf_value3", "pi"},
                         {"sdf_value2", "qi"},
                         {"sdf_perlin2", "qi"},
                         {"sdf_simplex2", "qi"},
                         {"sdf_simplex3", "pi"},
                         {"sdf_cell_random", "pi"},
                         {".second", "C"},
                         {"+", "xx"},
                         {"-", "xx"},
                         {"*", "xx"},
                         {"*", "xs"},
                         {"/", "xx"},
                         {"/", "xa"},
                         {"-", "x"},
                         {"sin", "x"},
                         {"cos", "x"},
                         {"tan", "x"},
                         {"atan", "xx"},
                         {"sqrt", "x"},
                         {"exp", "x"},
                         {"log", "x"},
                         {"pow", "xa"},
                         {"abs", "x"},
                         {"floor", "x"},
                         {"fract", "x"},
                         {"round", "x"},
                         {"trunc", "x"},
                         {"sign", "x"},
                         {"mod", "xs"},
                         {"min", "xx"},
                         {"max", "xx"},
                         {"sdf_lesser", "xx"},
                         {"sdf_greater", "xx"},
                         {"mix", "xxx"},
                         {"smoothstep", "ssx"},
                         {"step", "xx"}};

/* Kinds have a sequence of their own, so that many trees can share them. */
static uint32_t kinds;
void repeat_kinds(uint32_t seed) { kinds = seed; }

typedef struct grower {
    sdf_builder *b;
    sdf_node p;
    float size;
    const sdf_node *given; /* for the distances, if there are any */
} grower;

static sdf_node grow(grower *g, char letter, int depth);

static sdf_node apply(grower *g, form chosen, int depth) {
    sdf_node arguments[SDF_MAX_ARGUMENTS];
    int count = 0;
    for (; chosen[1][count]; count++) arguments[count] = grow(g, chosen[1][count], depth - 1);
    return sdf_apply(g->b, chosen[0], arguments, count);
}

/* At the bottom, it takes one of the first `simple` forms. */
#define CHOOSE(forms, simple)                                                                      \
    apply(g, (forms)[sdf_hash(kinds++) % (depth > 0 ? COUNT(forms) : (simple))], depth)

static sdf_node vector_node(sdf_builder *b, sdf_vec3 v) { return sdf_vector(b, v.x, v.y, v.z); }

static sdf_node grow(grower *g, char letter, int depth) {
    sdf_builder *b = g->b;
    switch (letter) {
    case 'd':
        return g->given    ? *g->given++
               : depth > 0 ? CHOOSE(OPERATORS, 1)
                           : CHOOSE(SHAPES, COUNT(SHAPES));
    case 'p': return depth >= -1 && sdf_hash(kinds++) % 2 ? CHOOSE(POINTS, COUNT(POINTS)) : g->p;
    case 'c': return CHOOSE(CELLS, COUNT(CELLS));
    case 'C': return CHOOSE(CELLULAR, 2);
    case 'q': return CHOOSE(PLANAR, 2);
    case 't': return CHOOSE(TRUTHS, 3);
    case 'x': return depth >= 0 ? CHOOSE(NUMBERS, COUNT(NUMBERS)) : CHOOSE(NUMBERS, 11);
    case 's': return sdf_number(b, g->size * random_in(0.2f, 1));
    case 'v':
        return vector_node(b, sdf_add3(random_point(0.4f * g->size), sdf_splat3(0.6f * g->size)));
    case 'w': return SDF_APPLY(b, ".xy", grow(g, 'v', 0));
    case 'o': return vector_node(b, random_point(g->size));
    case 'a': return sdf_number(b, random_in(0.3f, 2));
    case 'n': return vector_node(b, random_direction());
    case 'T': return sdf_time(b);
    default: return sdf_integer(b, 3);
    }
}

sdf_node random_tree(sdf_builder *b, sdf_node p, float size, int depth) {
    return grow(&(grower){b, p, size, NULL}, 'd', depth);
}

/* Three in four are unions. */
sdf_node random_join(sdf_builder *b, sdf_node first, sdf_node second, bool painted, uint32_t kind) {
    static form PAINTED[] = {{"sdf_melt", "dds"}, {"sdf_nearer", "dd"}};
    const sdf_node given[] = {first, second};
    grower g = {b, 0, 0.15f, given};
    return apply(
        &g, painted ? PAINTED[kind % 2] : OPERATORS[kind / 4 % (kind % 4 ? UNIONS : JOINS)], 0);
}
