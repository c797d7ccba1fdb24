// Hints for the compilers that take them. With TILERULES_PORTABLE defined, the header uses none.
#ifndef TILERULES_RARE
#if defined(__GNUC__) && !defined(TILERULES_PORTABLE)
#define TILERULES_RARE __attribute__((cold, noinline))
#define TILERULES_INLINE __attribute__((always_inline))
#else
#define TILERULES_RARE
#define TILERULES_INLINE
#endif
#if defined(__has_builtin) && !defined(TILERULES_PORTABLE)
#if __has_builtin(__builtin_bit_cast)
#define TILERULES_HAS_BIT_CAST
#endif
#if __has_builtin(__builtin_is_constant_evaluated)
#define TILERULES_MUST_FILL __builtin_is_constant_evaluated()
#endif
#endif
#ifndef TILERULES_MUST_FILL
#define TILERULES_MUST_FILL true
#endif
#if defined(__clang__) && !defined(TILERULES_PORTABLE)
#define TILERULES_SHORT_LOOP _Pragma("clang loop vectorize(disable) unroll(disable)")
#else
#define TILERULES_SHORT_LOOP
#endif
#endif

#if defined(__GNUC__)
#pragma GCC diagnostic push
#if defined(__clang__)  // a rule's test may always hold for the dtypes of one architecture
#pragma GCC diagnostic ignored "-Wtautological-compare"
#else  // GCC cannot see that only the items below a list's size are read
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#endif
