/* The parts of the PNG encoder, and its use of threads and memory. tests/command/files.sh reads its
 * files with another decoder. */
#include "image/checksums.h"
#include "image/deflate.h"
#include "image/huffman.h"
#include "test.h"

TEST(checksums_have_their_published_values) {
    sdf_crc_table table;
    sdf__fill_crc_table(&table);
    CHECK(sdf__crc32(&table, (const uint8_t *)"123456789", 9) == 0xcbf43926);
    CHECK(sdf__adler32(sdf__adler_part((const uint8_t *)"Wikipedia", 9)) == 0x11e60398);
}

TEST(adler_parts_join_to_the_sum_of_a_naive_loop) {
    enum { SIZE = 200000, CUT = 70001, PRIME = 65521 };
    uint8_t *bytes = scratch(SIZE, 1);
    uint32_t sum = 1, sum_of_sums = 0;
    for (int i = 0; i < SIZE; i++) {
        bytes[i] = i < CUT ? UINT8_MAX : (uint8_t)random_bits();
        sum = (sum + bytes[i]) % PRIME;
        sum_of_sums = (sum_of_sums + sum) % PRIME;
    }
    sdf_adler_part whole = sdf__join_adler_parts(sdf__adler_part(bytes, CUT),
                                                 sdf__adler_part(bytes + CUT, SIZE - CUT));
    CHECK(sdf__adler32(whole) == (sum_of_sums << 16 | sum));
}

/* Fibonacci's numbers make the deepest tree. A code is complete if Kraft's sum is 1. */
TEST(a_huffman_code_is_complete_and_within_its_limit) {
    enum { SYMBOLS = 30, LIMIT = 7 };
    uint32_t counts[SYMBOLS] = {0};
    for (int used = 0; used <= SYMBOLS; used++) {
        sdf_codeword code[SYMBOLS];
        sdf__make_huffman_code(counts, SYMBOLS, LIMIT, code);
        int kraft_sum = 0;
        for (int i = 0; i < SYMBOLS; i++) {
            CHECK(code[i].length <= LIMIT && (code[i].length || !counts[i]));
            if (code[i].length) kraft_sum += 1 << (LIMIT - code[i].length);
        }
        CHECK(kraft_sum == 1 << LIMIT);
        if (used < SYMBOLS) counts[used] = used < 2 ? 1 : counts[used - 1] + counts[used - 2];
    }
}

static size_t deflated_size(const uint8_t *bytes, size_t size) {
    return sdf__deflate(bytes, size, false, scratch(sdf__deflate_bound(size), 1),
                        scratch(sdf__deflate_scratch(size), 1));
}

TEST(deflate_comes_near_the_entropy_of_noise_and_finds_repeats) {
    enum { SIZE = 100000, PERIOD = 1000 };
    uint8_t *bytes = scratch(SIZE, 1);
    CHECK(deflated_size(bytes, SIZE) < SIZE / 500);
    for (int i = 0; i < SIZE; i++) bytes[i] = (uint8_t)random_below(16);
    CHECK_NEAR(deflated_size(bytes, SIZE), 0.5 * SIZE, 0.01 * SIZE);
    for (int i = 0; i < SIZE; i++) bytes[i] = (uint8_t)random_bits();
    CHECK(deflated_size(bytes, SIZE) <= SIZE + 20);
    for (int i = PERIOD; i < SIZE; i++) bytes[i] = bytes[i - PERIOD];
    CHECK(deflated_size(bytes, SIZE) < SIZE / 20);
}

typedef struct png_host {
    int most_tasks;
    size_t largest_block;
} png_host;

static void run_backwards(void *host, int count, void (*task)(void *job, int i), void *job) {
    png_host *h = host;
    if (count > h->most_tasks) h->most_tasks = count;
    while (count--) task(job, count);
}

static void *note_block(void *host, size_t size) {
    png_host *h = host;
    if (size > h->largest_block) h->largest_block = size;
    return malloc(size);
}

static void free_block(void *host, void *block) {
    (void)host;
    free(block);
}

enum { PNG_WIDTH = 700, PNG_HEIGHT = 1300, PNG_BYTES = 4 * PNG_WIDTH * PNG_HEIGHT };

static sdf_image speckled_image(void) {
    uint8_t *pixels = scratch(PNG_BYTES, 1);
    for (int i = 0; i < PNG_BYTES; i += 1 + random_below(40)) pixels[i] = (uint8_t)i;
    return sdf_make_image(PNG_WIDTH, PNG_HEIGHT, SDF_RGBA8, pixels);
}

/* The file's bytes, and then zeros. */
static const char *png_of(const sdf_image *image, sdf_options options) {
    char *bytes = scratch(PNG_BYTES, 1);
    sdf_file file = sdf_file_at("banded.png");
    OK(sdf_write_image_with(renderer_with(options), image, &file, &error));
    FILE *stream = fopen(file.path, "rb");
    CHECK(stream);
    size_t size = fread(bytes, 1, PNG_BYTES, stream);
    fclose(stream);
    CHECK(size > 0 && size < PNG_BYTES);
    return bytes;
}

TEST(a_png_uses_every_thread_and_has_the_same_bytes_with_any_number) {
    sdf_image image = speckled_image();
    png_host host = {0};
    const char *want = png_of(&image, (sdf_options){.threads = 1});
    CHECK(same_bytes(png_of(&image, (sdf_options){.threads = 3}), want, PNG_BYTES));
    sdf_options hosted = {.threads = 5, .parallel_for = run_backwards, .host = &host};
    CHECK(same_bytes(png_of(&image, hosted), want, PNG_BYTES) && host.most_tasks == 5);
}

TEST(a_png_needs_little_memory_beside_its_image) {
    sdf_image image = speckled_image();
    png_host host = {0};
    sdf_file file = sdf_file_at("speckled.png");
    OK(sdf_write_image(&image, &file, &(sdf_allocator){note_block, free_block, &host}, &error));
    CHECK(host.largest_block < 512 << 10);
}
