#include "image/huffman.h"

#include <stdbool.h>

/* The leaves come first, from the lightest. The inner nodes follow in the order in which they are
 * made, which is also from the lightest, so the root is the last. */
typedef struct code_tree {
    int leaves;
    uint16_t symbol[SDF_HUFFMAN_SYMBOLS];
    uint32_t weight[2 * SDF_HUFFMAN_SYMBOLS];
    uint16_t depth[2 * SDF_HUFFMAN_SYMBOLS];
} code_tree;

static void insert_leaf(code_tree *tree, int symbol, uint32_t weight) {
    int place = tree->leaves++;
    for (; place > 0 && tree->weight[place - 1] > weight; place--) {
        tree->weight[place] = tree->weight[place - 1];
        tree->symbol[place] = tree->symbol[place - 1];
    }
    tree->weight[place] = weight;
    tree->symbol[place] = (uint16_t)symbol;
}

/* Joins the two lightest nodes until one is left. Each is at the head of the leaves or of the inner
 * nodes, so no heap is needed (van Leeuwen, 1976). Returns the greatest depth. */
static int grow_tree(code_tree *tree) {
    uint16_t parent[2 * SDF_HUFFMAN_SYMBOLS];
    int root = 2 * tree->leaves - 2, leaf = 0, inner = tree->leaves, deepest = 0;
    for (int node = tree->leaves; node <= root; node++) {
        tree->weight[node] = 0;
        for (int children = 0; children < 2; children++) {
            bool takes_leaf =
                leaf < tree->leaves && (inner == node || tree->weight[leaf] <= tree->weight[inner]);
            int child = takes_leaf ? leaf++ : inner++;
            tree->weight[node] += tree->weight[child];
            parent[child] = (uint16_t)node;
        }
    }
    tree->depth[root] = 0;
    for (int node = root - 1; node >= 0; node--) {
        tree->depth[node] = (uint16_t)(tree->depth[parent[node]] + 1);
        if (tree->depth[node] > deepest) deepest = tree->depth[node];
    }
    return deepest;
}

static uint16_t reversed_word(unsigned word, int length) {
    unsigned reversed = 0;
    for (int bit = 0; bit < length; bit++) reversed = reversed << 1 | (word >> bit & 1);
    return (uint16_t)reversed;
}

/* Words count upwards, by length and then by symbol. */
static void number_words(sdf_codeword *code, int symbols) {
    unsigned of_length[SDF_HUFFMAN_BITS + 1] = {0}, next_word[SDF_HUFFMAN_BITS + 1] = {0};
    for (int i = 0; i < symbols; i++) of_length[code[i].length]++;
    for (int length = 1; length < SDF_HUFFMAN_BITS; length++)
        next_word[length + 1] = 2 * (next_word[length] + of_length[length]);
    for (int i = 0; i < symbols; i++)
        code[i].bits = reversed_word(next_word[code[i].length]++, code[i].length);
}

void sdf__make_huffman_code(const uint32_t *counts, int symbols, int max_length,
                            sdf_codeword *code) {
    code_tree tree = {0};
    for (int i = 0; i < symbols; i++)
        if (counts[i]) insert_leaf(&tree, i, counts[i]);
    for (int i = 0; tree.leaves < 2; i++)
        if (!counts[i]) insert_leaf(&tree, i, 1);

    /* Halving the weights, upwards, keeps their order and evens out the lightest. */
    while (grow_tree(&tree) > max_length)
        for (int i = 0; i < tree.leaves; i++) tree.weight[i] = (tree.weight[i] + 1) / 2;

    for (int i = 0; i < symbols; i++) code[i].length = 0;
    for (int i = 0; i < tree.leaves; i++) code[tree.symbol[i]].length = tree.depth[i];
    number_words(code, symbols);
}
