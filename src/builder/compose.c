/* A graph as source. Most nodes become a variable each. A large tree of joins becomes one loop over
 * a table, which pruning then shortens.
 *
 * The tree is walked as a stack machine would: a row is one node, which reads the results of
 * earlier rows from the top of a stack and leaves its own there. A chain needs a stack of one.
 * Whatever else a row needs is worked out within it. */
#include "builder/composer.h"

enum { JOIN = 4 /* its weight */, LONG_CHAIN = 8, DEEPEST_IN_A_ROW = 64 };

/* `min` and `max` count for less, since they also occur within shapes. */
static int weigh_join(const graph_node *n) {
    static const char *const JOINS[] = {"union(", "subtract(", "intersect(", "sdf_melt(",
                                        "sdf_nearer("};
    if (n->count < 2 || !n->form) return 0;
    for (size_t i = 0; i < SDF_COUNT(JOINS); i++)
        if (strstr(n->form, JOINS[i])) return JOIN;
    return strstr(n->form, "min(") || strstr(n->form, "max(");
}

static bool is_heavier(const standing *a, const standing *b) {
    return a->joins != b->joins ? a->joins > b->joins : a->length > b->length;
}

static bool is_split(const standing *s) { return s->joins || s->length >= LONG_CHAIN; }

/* The arguments that get rows of their own if v does, the heaviest first. Returns their count. */
static int list_stacked(const composer *c, int v, int *stacked) {
    const standing *s = c->standings;
    int count = 0, heaviest = s[v].heaviest;
    if (!is_split(&s[v])) return 0;
    if (heaviest && (s[heaviest].joins || c->g->nodes.at[heaviest].type == c->g->nodes.at[v].type))
        stacked[count++] = heaviest;
    for (int i = 0; i < count_arguments(c, v); i++) {
        int a = argument_of(c, v, i);
        if (a != heaviest && s[a].uses == 1 &&
            (s[a].joins >= c->fewest_joins || s[a].length >= IR_MIN_ROWS))
            stacked[count++] = a;
    }
    return count;
}

static void weigh_node(composer *c, int v) {
    const graph_node *n = &c->g->nodes.at[v];
    standing *s = c->standings, *own = &s[v];
    own->size = n->form && !n->count && n->type != sdf__scalar_type(INT) ? SMALL + 1 : 1;
    own->joins = weigh_join(n);
    for (int i = 0; i < count_arguments(c, v); i++) {
        int a = argument_of(c, v, i);
        own->size = min_int(own->size + s[a].size, SMALL + 1);
        own->depth = max_int(own->depth, s[a].depth + 1);
        if (s[a].uses != 1) continue;
        own->joins += s[a].joins;
        if (c->g->nodes.at[a].type == n->type) own->length = max_int(own->length, s[a].length + 1);
        if (!own->heaviest || is_heavier(&s[a], &s[own->heaviest])) own->heaviest = a;
    }
    if (own->size <= SMALL) own->joins = own->length = 0;
    int stacked[SDF_MAX_ARGUMENTS];
    own->rows = 1;
    for (int i = list_stacked(c, v, stacked); i-- > 0;) own->rows += s[stacked[i]].rows;
}

/* Beside a chain, two joined shapes fit in one row. Once there is a stack to pay for anyway, each
 * is better off with its own. */
static void weigh_nodes(composer *c, const int *uses, int root) {
    for (c->fewest_joins = 2 * JOIN - 1;; c->fewest_joins = JOIN) {
        int branches = 0, stacked[SDF_MAX_ARGUMENTS];
        for (int v = 1; v <= root; v++) {
            c->standings[v] = (standing){.uses = uses[v]};
            weigh_node(c, v);
            branches += uses[v] && list_stacked(c, v, stacked) > 1;
        }
        if (c->fewest_joins == JOIN || branches <= c->standings[root].rows / 16) return;
    }
}

/* The rows in order. They are found from the last, each with its place on the stack. */
static row *list_rows(composer *c, int root) {
    int count = c->standings[root].rows, waiting = 0, stacked[SDF_MAX_ARGUMENTS];
    row *rows = SDF_NEW(c->arena, row, count), *unvisited = SDF_NEW(c->arena, row, count);
    for (unvisited[waiting++] = (row){root, 0}; waiting;) {
        row r = rows[--count] = unvisited[--waiting];
        for (int i = 0, n = list_stacked(c, r.node, stacked); i < n; i++) {
            unvisited[waiting++] = (row){stacked[i], r.place + i};
            c->standings[stacked[i]].stacked_at = i + 1;
        }
    }
    return rows;
}

bool sdf__stays_outside(const composer *c, int v, int rows) {
    const standing *s = &c->standings[v];
    return s->depth > DEEPEST_IN_A_ROW || s->rows >= IR_MIN_ROWS ||
           (s->uses > 1 && s->uses >= rows / 8);
}

void sdf__write_form(composer *c, sdf_text *out, int v, const char *const *names) {
    const graph_node *n = &c->g->nodes.at[v];
    if (!n->form) {
        if (n->count > 1) sdf__write(out, "vec%d", n->count);
        for (int i = 0; i < n->count; i++) {
            sdf__append(out, i ? ",#" : "(#", 2);
            SDF_PUSH(c->arena, c->numbers,
                     (number){c->g->numbers.at[n->first + i], n->parameter ? v : 0, i});
        }
        sdf__append(out, ")", 1);
    }
    for (const char *at = n->form; at && *at;) {
        size_t plain = strcspn(at, "$");
        sdf__append(out, at, plain);
        at += plain;
        if (!*at) break;
        int i = at[1] - 'a';
        at += 2;
        if (names && names[i])
            sdf__append(out, names[i], strlen(names[i]));
        else
            sdf__write_use(c, out, argument_of(c, v, i));
    }
}

void sdf__write_use(composer *c, sdf_text *out, int v) {
    if (!needs_variable(c, v)) {
        sdf__write_form(c, out, v, NULL);
        return;
    }
    c->standings[v].is_variable = true;
    sdf__write(out, "n%d", v);
}

void sdf__place_number(composer *c, number n, int at) {
    const graph_node *parameter = &c->g->nodes.at[n.parameter];
    while (c->out.table.count <= at) SDF_PUSH(c->arena, c->out.table, 0);
    c->out.table.at[at] = n.value;
    if (n.parameter && !n.component)
        SDF_PUSH(c->arena, c->out.uses,
                 (parameter_use){parameter->parameter->text, at, parameter->count});
}

void sdf__fill_in(composer *c, sdf_text *out, const char *text, int first, const int *columns) {
    for (int i = 0;; i++, text++) {
        size_t plain = strcspn(text, "#");
        sdf__append(out, text, plain);
        if (!*(text += plain)) return;
        number n = c->numbers.at[first + i];
        if (columns && columns[i] >= 0) {
            sdf__write(out, "T(row+%d)", columns[i]);
        } else if (n.parameter) {
            sdf__write(out, "T(%d)", c->out.table.count);
            sdf__place_number(c, n, c->out.table.count);
        } else {
            sdf__write(out, "%s", sdf__decimal(c->arena, n.value));
        }
    }
}

void sdf__write_value(composer *c, sdf_text *out, int v, bool defines) {
    int first = c->numbers.count;
    clear_scratch(c);
    if (defines)
        sdf__write_form(c, &c->scratch, v, NULL);
    else
        sdf__write_use(c, &c->scratch, v);
    sdf__fill_in(c, out, c->scratch.at, first, NULL);
    c->numbers.count = first;
}

/* Variables are defined from the root down, since each shows which others are needed. */
composition sdf__compose(const graph *g, int root, sdf_arena *arena) {
    g = sdf__unbalance(g, &root, arena);
    composer c = {g, arena, SDF_NEW(arena, standing, root + 1), .out.source.arena = arena,
                  .scratch.arena = arena};
    standing *s = c.standings;
    weigh_nodes(&c, sdf__count_uses(g, root, arena), root);

    sdf_text backwards = {.arena = arena}, *out = &c.out.source;
    SDF_LIST(int) starts = {0};
    SDF_PUSH(arena, starts, 0);
    sdf__write(&backwards, "return ");
    sdf__write_value(&c, &backwards, root, false);
    sdf__write(&backwards, ";\n}\n");
    for (int v = root; v > 0 && backwards.count <= MAX_SOURCE_BYTES; v--) {
        if (!s[v].is_variable) continue;
        SDF_PUSH(arena, starts, backwards.count);
        sdf__write(&backwards, s[v].rows >= IR_MIN_ROWS ? "%s n%d;" : "%s n%d = ", type_name(&c, v),
                   v);
        if (s[v].rows >= IR_MIN_ROWS)
            sdf__write_loop(&c, &backwards, list_rows(&c, v), s[v].rows);
        else
            sdf__write_value(&c, &backwards, v, true);
        sdf__write(&backwards, ";\n");
    }
    sdf__write(out, "#define T(i) sdf_texel(iChannel0.base + 1 + i)\n%s map(vec3 p) {\n",
               type_name(&c, root));
    for (int end = backwards.count; starts.count--; end = starts.at[starts.count])
        sdf__append(out, backwards.at + starts.at[starts.count],
                    (size_t)(end - starts.at[starts.count]));
    return c.out;
}
