/* The few things that C11 cannot say. */
#ifndef FC_BASE_COMPILER_H
#define FC_BASE_COMPILER_H

#if defined(__GNUC__)
#define FC_ALWAYS_INLINE static inline __attribute__((always_inline))
#define FC_NOINLINE __attribute__((noinline))
#else
#define FC_ALWAYS_INLINE static inline
#define FC_NOINLINE
#endif

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define FC_INLINE FC_ALWAYS_INLINE
#else
#define FC_INLINE static inline
#endif

/* Before a short loop whose count is a constant. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define FC_UNROLL _Pragma("GCC unroll 16")
#else
#define FC_UNROLL
#endif

/* States a bound.  The build option FASTCURVES_CHECK_BOUNDS checks it, by branching on secrets. */
#if defined(FC_CHECK_BOUNDS)
#define FC_BOUND(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define FC_BOUND(condition) ((void)0)
#endif

#define FC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
