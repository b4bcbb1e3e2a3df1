/* The assembler against objdump. */
#include "exec/x86/assembler.h"
#include "shading.h"

#if defined(__x86_64__)

static const struct {
    const char *name, *operands;
    int where;
} FORMS[] = {
#define X(name, prefix, map, opcode, operands, where) {#name, operands, ON_##where},
#define ON_AVX2 1
#define ON_AVX512 2
#define ON_MASK 2
#define ON_BOTH 3
    X86_VECTOR_OPS(X)
#undef X
};

static const char *const BASES[] = {[RAX] = "rax", [RDX] = "rdx", [RSI] = "rsi", [R9] = "r9"};

static x86_operand random_memory(source *want, int index, const char *index_name) {
    static const int CHOICES[] = {RAX, RDX, RSI, R9};
    int base = CHOICES[random_below(4)],
        offset = (random_below(600) - 300) * (random_below(2) ? 64 : 4);
    add(want, "[%s%s%c0x%x]", BASES[base], index_name, offset < 0 ? '-' : '+', abs(offset));
    return x86_indexed(base, index, offset);
}

/* Writes an instruction with random operands, and what objdump should make of it. */
static void write_random(x86_assembler *a, x86_vector_op op, source *want) {
    const char *operands = FORMS[op].operands, *vector = a->avx512 ? "zmm" : "ymm";
    bool stores = strchr("mKr", operands[0]), gathers = op == X86_vgatherdps;
    size_t count = strlen(operands),
           last = stores ? 0 : count - 1 - (operands[count - 1] == 'i' || op == X86_vblendvps);
    x86_instruction in = {
        .op = op, .mask = gathers && a->avx512 ? 3 : 0, .source = gathers && !a->avx512 ? 15 : 0};
    for (size_t i = 0; i < count; i++) {
        char kind = operands[i], index[32];
        bool is_mask = kind == 'k' || kind == 'K' || (kind == 'c' && a->avx512);
        int number = random_below(is_mask || gathers ? 8 : a->avx512 ? 32 : 16);
        if (kind == 'i') {
            in.immediate = op == X86_vcmpps ? 0x40 : 0x13;
            add(want, "0x%x", in.immediate);
        } else if (kind == 'g') {
            number = 8 + random_below(a->avx512 ? 24 : 7);
            snprintf(index, sizeof index, "+%s%d*4", vector, number);
            in.last = random_memory(want, number, index);
            if (!a->avx512) add(want, ",ymm15");
        } else if (i == last &&
                   (strchr("wq", kind) || (strchr("mK", kind) && (stores || random_below(2))))) {
            in.last = random_below(2) ? random_memory(want, NO_INDEX, "")
                                      : random_memory(want, R10, "+r10*4");
        } else {
            if (kind == 'r')
                add(want, "r%dd", number = R10);
            else
                add(want, "%s%d%s",
                    is_mask       ? "k"
                    : kind == 'x' ? "xmm"
                                  : vector,
                    number, in.mask ? "{k3}" : "");
            if (i == last)
                in.last = x86_register(number);
            else if (i == stores)
                in.reg = number;
            else if (i < last)
                in.source = number;
            else
                in.immediate = number << 4;
        }
        add(want, i + 1 < count ? "," : "\n");
    }
    sdf__x86_vector(a, in);
}

static void check_disassembly(const x86_assembler *a, const source *want) {
    FILE *code = fopen("code.bin", "wb"), *text = fopen("want.txt", "w");
    CHECK(code && text && fwrite(a->code.at, 1, (size_t)a->code.count, code) &&
          fputs(want->at, text) >= 0);
    CHECK(fclose(code) == 0 && fclose(text) == 0);
    // NOLINTNEXTLINE(cert-env33-c)
    CHECK(
        system(
            "objdump -D -b binary -m i386:x86-64 -M intel --no-show-raw-insn code.bin | cut -sf2 |"
            "sed -E 's/[A-Z]+ PTR //; s/ +/ /; s/\\{evex\\} //' | diff want.txt -") == 0);
}

static void assemble_all(void *arena) {
    for (int wide = 0; wide < 2; wide++) {
        x86_assembler a = {.arena = arena, .avx512 = wide};
        source want = {0};
        for (x86_vector_op op = 0; op < X86_VECTOR_OP_COUNT; op++) {
            for (int i = 0; i < 20 && FORMS[op].where >> wide & 1; i++) {
                bool renamed = wide && strchr(FORMS[op].operands, 'q');
                add(&want, "%.*s%s ", (int)strcspn(FORMS[op].name, renamed ? "1" : "_"),
                    FORMS[op].name, renamed ? "32x4" : "");
                write_random(&a, op, &want);
            }
        }
        for (x86_scalar_op op = 0; op < X86_SCALAR_OP_COUNT; op++)
            sdf__x86_scalar(&a, op, R8, x86_memory(R9, 300), 7);
        sdf__x86_aim(&a, sdf__x86_jump(&a, X86_LESS), 16);
        sdf__x86_return(&a);
        add(&want,
            "mov r8,[r9+0x12c]\nmov r8d,[r9+0x12c]\nmov [r9+0x12c],r8d\nmov [r9+0x12c],0x7\nadd [r9+0x12c],0x7\nadd [r9+0x12c],0x7\n"
            "cmp r8d,[r9+0x12c]\njl 0x10\nvzeroupper\nret\n");
        check_disassembly(&a, &want);
    }
}

TEST(objdump_reads_back_what_the_assembler_writes) {
    sdf_arena arena = {0};
    OK(sdf__try(&arena, assemble_all, &arena, &error));
    sdf__clear_arena(&arena);
}
#endif
