/* A graph as source.
 *
 * A chain is a run of links, each of which takes the one before as an argument, and is all that
 * uses it. A long chain becomes a loop. A link's numbers go in a row of the table; what remains is
 * its kind, and the loop has one arm for each kind. */
#include "scene/graph.h"

enum { SHORTEST_LOOP = IR_FEWEST_ROWS, MOST_KINDS = 256, SMALL = 32, NOBODY = 0, EVERYBODY = -1 };

typedef struct role_in_graph {
    int uses;
    int previous, length; /* of the chain that ends here */
    int owner;            /* the one link of a loop that needs it */
    int size;             /* as an expression of numbers alone, or more than SMALL */
    int local;            /* its number within its link */
    int next_owned, first_owned;
    bool is_link, ends_loop;
} role_in_graph;

typedef struct composer {
    const graph *g;
    sdf_arena *arena;
    role_in_graph *roles;
    composition out;
    int link, row; /* the one being written, and where its numbers start */
} composer;

static int argument_of(const composer *c, int v, int i) {
    return c->g->arguments.at[c->g->nodes.at[v].first + i];
}
static int count_arguments(const composer *c, int v) {
    return c->g->nodes.at[v].form ? c->g->nodes.at[v].count : 0;
}

static void find_chains(composer *c, int root) {
    role_in_graph *r = c->roles;
    r[root].uses = 1;
    for (int v = root; v > 0; v--)
        for (int i = 0; r[v].uses && i < count_arguments(c, v); i++) r[argument_of(c, v, i)].uses++;
    for (int v = 1; v <= root; v++) {
        const graph_node *n = &c->g->nodes.at[v];
        r[v].size = n->form && !n->count && n->type != sdf_scalar_type(INT) ? SMALL + 1 : 1;
        for (int i = 0; i < count_arguments(c, v); i++) {
            int a = argument_of(c, v, i);
            r[v].size = sdf_least(r[v].size + r[a].size, SMALL + 1);
            if (r[a].uses != 1 || c->g->nodes.at[a].type != n->type || r[a].length < r[v].length)
                continue;
            r[v].previous = a;
            r[v].length = r[a].length + 1;
        }
    }
}

/* A chain within a link stays straight code. */
static void find_owners(composer *c, int root) {
    role_in_graph *r = c->roles;
    r[root].owner = EVERYBODY;
    for (int v = root; v > 0; v--) {
        if (!r[v].uses) continue;
        r[v].ends_loop = !r[v].is_link && r[v].owner == EVERYBODY && r[v].length >= SHORTEST_LOOP &&
                         r[v].size > SMALL;
        r[v].is_link |= r[v].ends_loop;
        if (r[v].is_link) r[v].owner = v;
        if (r[v].owner != EVERYBODY) {
            r[v].next_owned = r[r[v].owner].first_owned;
            r[r[v].owner].first_owned = v;
        }
        for (int i = 0; i < count_arguments(c, v); i++) {
            int a = argument_of(c, v, i),
                owner = r[v].is_link && a == r[v].previous ? EVERYBODY : r[v].owner;
            r[a].owner = r[a].owner == NOBODY || r[a].owner == owner ? owner : EVERYBODY;
        }
        if (r[v].is_link)
            r[r[v].previous].is_link = r[r[v].previous].previous && r[r[v].previous].size > SMALL;
    }
}

static const char *type_name(const composer *c, int v) {
    return sdf_type_name(c->arena, c->g->nodes.at[v].type, GLSL);
}

static void write_numbers(composer *c, sdf_text *out, const graph_node *n) {
    if (n->parameter)
        SDF_PUSH(c->arena, c->out.uses,
                 (parameter_use){n->parameter->text, c->out.table.count, n->count});
    if (n->count > 1) sdf_write(out, "vec%d", n->count);
    for (int i = 0; i < n->count; i++) {
        float number = c->g->numbers.at[n->first + i];
        sdf_append(out, i ? "," : "(", 1);
        if (c->link)
            sdf_write(out, "T(row+%d)", c->out.table.count - c->row);
        else if (n->parameter)
            sdf_write(out, "T(%d)", c->out.table.count);
        else
            sdf_write(out, "%s", sdf_decimal(c->arena, number));
        if (c->link || n->parameter) SDF_PUSH(c->arena, c->out.table, number);
    }
    sdf_append(out, ")", 1);
}

static void write_expression(composer *c, sdf_text *out, int v);

/* Small expressions of numbers are written out at each use, so that each link has its own. */
static void write_use(composer *c, sdf_text *out, int v) {
    const role_in_graph *r = &c->roles[v];
    if (c->link && v == c->roles[c->link].previous)
        sdf_write(out, "(so_far)");
    else if (r->size <= SMALL || !count_arguments(c, v))
        write_expression(c, out, v);
    else if (c->link && r->owner == c->link)
        sdf_write(out, "m%d", r->local);
    else
        sdf_write(out, "n%d", v);
}

static void write_expression(composer *c, sdf_text *out, int v) {
    const graph_node *n = &c->g->nodes.at[v];
    if (!n->form) write_numbers(c, out, n);
    for (const char *at = n->form; at && *at;) {
        size_t plain = strcspn(at, "$");
        sdf_append(out, at, plain);
        at += plain;
        if (*at) write_use(c, out, argument_of(c, v, at[1] - 'a')), at += 2;
    }
}

static bool needs_variable(const composer *c, int v) {
    return c->roles[v].size > SMALL && count_arguments(c, v);
}

/* Returns the number of the link's kind. */
static int write_link(composer *c, int link, sdf_text *scratch, const char **kinds) {
    scratch->count = 0;
    c->link = link;
    for (int v = c->roles[link].first_owned, count = 0; v; v = c->roles[v].next_owned) {
        if (v != link && !needs_variable(c, v)) continue;
        if (v == link)
            sdf_write(scratch, "so_far = ");
        else
            sdf_write(scratch, "%s m%d = ", type_name(c, v), c->roles[v].local = count++);
        write_expression(c, scratch, v);
        sdf_append(scratch, ";\n", 2);
    }
    c->link = 0;
    const char *text = scratch->at ? scratch->at : "";
    int kind = 0;
    while (kinds[kind] && strcmp(kinds[kind], text) != 0) kind++;
    if (kind == MOST_KINDS)
        sdf_give_up(
            c->arena, SDF_INVALID,
            "sdf_build: a chain has more than the limit of %d kinds of link, which differ in more than their numbers",
            MOST_KINDS);
    if (!kinds[kind]) kinds[kind] = SDF_COPY(c->arena, text, scratch->count + 1);
    return kind;
}

/* The first pass finds how long a row must be. */
static void write_loop(composer *c, int last) {
    const char *kinds[MOST_KINDS + 1] = {0};
    sdf_text scratch = {.arena = c->arena}, *out = &c->out.source;
    int count = 0, start = c->out.table.count, uses = c->out.uses.count, stride = 0, first = last;
    for (; c->roles[first].is_link && (first == last || !c->roles[first].ends_loop);
         first = c->roles[first].previous)
        count++;
    int *links = SDF_NEW(c->arena, int, count);
    for (int i = count - 1, v = last; i >= 0; i--, v = c->roles[v].previous) links[i] = v;
    for (int writing = 0; writing < 2; writing++) {
        for (int i = 0; i < count; i++) {
            c->row = c->out.table.count;
            SDF_PUSH(c->arena, c->out.table, 0);
            int kind = write_link(c, links[i], &scratch, kinds);
            c->out.table.at[c->row] = (float)kind;
            if (c->out.table.count - c->row > stride) stride = c->out.table.count - c->row;
            while (writing && c->out.table.count - c->row < stride)
                SDF_PUSH(c->arena, c->out.table, 0);
            if (!writing) c->out.table.count = start, c->out.uses.count = uses;
        }
    }
    sdf_write(out, "%s n%d; { %s so_far = ", type_name(c, last), last, type_name(c, last));
    write_use(c, out, first);
    sdf_write(out,
              ";\nfor (int i = 0; i < %d; i++) { int row = %d + i * %d; float kind = T(row);\n",
              count, start, stride);
    for (int k = 0; kinds[k]; k++) {
        if (kinds[k + 1]) sdf_write(out, "if (kind == %d.) ", k);
        sdf_write(out, "{\n%s}%s", kinds[k], kinds[k + 1] ? " else " : "");
    }
    sdf_write(out, "} n%d = so_far; }\n", last);
}

composition sdf_compose(const graph *g, int root, sdf_arena *arena) {
    composer c = {g, arena, SDF_NEW(arena, role_in_graph, root + 1), {.source.arena = arena}, 0, 0};
    sdf_text *out = &c.out.source;
    find_chains(&c, root);
    find_owners(&c, root);
    sdf_write(out, "#define T(i) sdf_texel(iChannel0.base + 1 + i)\n%s map(vec3 p) {\n",
              type_name(&c, root));
    for (int v = 1; v <= root; v++) {
        if (c.roles[v].ends_loop) write_loop(&c, v);
        if (c.roles[v].owner != EVERYBODY || !needs_variable(&c, v)) continue;
        sdf_write(out, "%s n%d = ", type_name(&c, v), v);
        write_expression(&c, out, v);
        sdf_append(out, ";\n", 2);
    }
    sdf_write(out, "return ");
    write_use(&c, out, root);
    sdf_write(out, ";\n}\n");
    return c.out;
}
