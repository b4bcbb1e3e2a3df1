/* The version, and what libsdf asks of the compiler.
 *
 * The inline math gives the same bits everywhere only if each operation is rounded by itself, in
 * source order. This header turns contraction off for the rest of the translation unit, and stops
 * the build under options that it cannot undo. Include it before your own arithmetic. */
#ifndef SDF_CONFIG_H
#define SDF_CONFIG_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SDF_VERSION "0.2.0"
#define SDF_VERSION_MAJOR 0
#define SDF_VERSION_MINOR 2
#define SDF_VERSION_PATCH 0

/* For comparing, as in #if SDF_VERSION_NUMBER >= 200. */
#define SDF_VERSION_NUMBER (SDF_VERSION_MAJOR * 10000 + SDF_VERSION_MINOR * 100 + SDF_VERSION_PATCH)

/* The number in the shared library's name. A release raises it if any public struct has changed.
 *
 * A struct grows only at its end, and zero in a new member means what the struct meant without it.
 * So source that zeroes a struct, or fills it in by position or by name, keeps its meaning when it
 * is compiled again. An enum gains values without renumbering any. */
#define SDF_ABI_VERSION 1

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "libsdf needs IEEE arithmetic: drop -ffast-math, -Ofast and their parts for this file"
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "libsdf needs float arithmetic done in float: build with -msse2 -mfpmath=sse"
#endif

#if defined(__clang__)
#if defined(__x86_64__)
#pragma float_control(precise, on)
#endif
#pragma STDC FP_CONTRACT OFF
#pragma clang diagnostic ignored "-Wpass-failed" /* a loop left scalar is slower, not wrong */
#define SDF_UNROLL _Pragma("clang loop unroll(full)")
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#if defined(SDF_INTERLEAVE_4) && defined(__x86_64__)
/* Four vectors overlap best if their instructions are ordered before registers are given out. GCC
 * does that by itself for other processors. */
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif
#define SDF_UNROLL _Pragma("GCC unroll 64")
#else
#error "libsdf needs GCC or Clang"
#endif

/* SDF_UNROLL goes before a loop of at most 64 iterations inside a field, and SDF_INLINE before each
 * helper that a field calls. Both keep the field vectorised. */
#define SDF_INLINE static inline __attribute__((always_inline, unused))

#if !defined(_WIN32)
#define SDF_API __attribute__((visibility("default")))
#elif defined(SDF_EXPORTS)
#define SDF_API __declspec(dllexport)
#else
#define SDF_API
#endif

/* Marks a function that formats as C's printf does. */
#if defined(__clang__)
#define SDF_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define SDF_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#endif

#ifdef __cplusplus
#define SDF_BEGIN_C extern "C" {
#define SDF_END_C }
#else
#define SDF_BEGIN_C
#define SDF_END_C
#endif

#endif
