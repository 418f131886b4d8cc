/* vector.h on AVX-512. */
#include "path.h"

#ifdef HAS_X86_PATHS
#ifdef EMULATE_AVX512 /* for testing on other processors: see .ci/avx512 */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define TARGET
static bool is_supported(void) { return true; }
#else
#include <immintrin.h>
#define TARGET __attribute__((target("avx512f,avx512bw")))
static bool is_supported(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
}
#endif

#define LANES 64
#define OPERATION static inline __attribute__((always_inline)) TARGET Bytes

typedef uint8_t Bytes __attribute__((vector_size(LANES), may_alias));

#define LOAD16(bytes) _mm_loadu_si128((const __m128i *)(const void *)(bytes))

OPERATION repeat16(const uint8_t *bytes) { return (Bytes)_mm512_broadcast_i32x4(LOAD16(bytes)); }
OPERATION gather16(const uint8_t *const *boards, size_t i) {
    __m512i gathered = _mm512_castsi128_si512(LOAD16(boards[0] + i));
    gathered = _mm512_inserti32x4(gathered, LOAD16(boards[16] + i), 1);
    gathered = _mm512_inserti32x4(gathered, LOAD16(boards[32] + i), 2);
    return (Bytes)_mm512_inserti32x4(gathered, LOAD16(boards[48] + i), 3);
}
OPERATION zip_low(Bytes a, Bytes b) { return (Bytes)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b); }
OPERATION zip_high(Bytes a, Bytes b) { return (Bytes)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b); }
OPERATION shuffle(Bytes table, Bytes i) { return (Bytes)_mm512_shuffle_epi8((__m512i)table, (__m512i)i); }
/* Adding 0x70, with saturation, takes any index from 16 to 128 or more, and keeps the low four bits. */
OPERATION confine(Bytes i) { return (Bytes)_mm512_adds_epu8((__m512i)i, _mm512_set1_epi8(0x70)); }
OPERATION lesser(Bytes a, Bytes b) { return (Bytes)_mm512_min_epu8((__m512i)a, (__m512i)b); }
OPERATION greater(Bytes a, Bytes b) { return (Bytes)_mm512_max_epu8((__m512i)a, (__m512i)b); }

#define HAS_TERNARY_LOGIC
#define TERNARY(a, b, c, truth_table) \
    (Bytes)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)c, truth_table)
OPERATION or3(Bytes a, Bytes b, Bytes c) { return TERNARY(a, b, c, 0xFE); }
OPERATION xor3(Bytes a, Bytes b, Bytes c) { return TERNARY(a, b, c, 0x96); }
/* Subtracting BLANK - 1, with saturation, leaves 1 of a blank and 0 of any other code. */
OPERATION count_blank(Bytes count, Bytes codes) {
    return count + (Bytes)_mm512_subs_epu8((__m512i)codes, _mm512_set1_epi8((char)(BLANK - 1)));
}

#include "vector.h"

const Path AVX512_PATH = {"avx512", LANES, is_supported, judge_block, run_automata};
#endif
