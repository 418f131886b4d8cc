/* vector.h on AVX2. */
#include "path.h"

#ifdef HAS_X86_PATHS
#include <immintrin.h>

#define LANES 32
#define TARGET __attribute__((target("avx2")))
#define OPERATION static inline __attribute__((always_inline)) TARGET Bytes

typedef uint8_t Bytes __attribute__((vector_size(LANES), may_alias));

#define LOAD16(bytes) _mm_loadu_si128((const __m128i *)(const void *)(bytes))

OPERATION repeat16(const uint8_t *bytes) { return (Bytes)_mm256_broadcastsi128_si256(LOAD16(bytes)); }
OPERATION gather16(const uint8_t *const *boards, size_t i) {
    __m256i gathered = _mm256_castsi128_si256(LOAD16(boards[0] + i));
    return (Bytes)_mm256_inserti128_si256(gathered, LOAD16(boards[16] + i), 1);
}
OPERATION zip_low(Bytes a, Bytes b) { return (Bytes)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b); }
OPERATION zip_high(Bytes a, Bytes b) { return (Bytes)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b); }
OPERATION shuffle(Bytes table, Bytes i) { return (Bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)i); }
/* Adding 0x70, with saturation, takes any index from 16 to 128 or more, and keeps the low four bits. */
OPERATION confine(Bytes i) { return (Bytes)_mm256_adds_epu8((__m256i)i, _mm256_set1_epi8(0x70)); }
OPERATION lesser(Bytes a, Bytes b) { return (Bytes)_mm256_min_epu8((__m256i)a, (__m256i)b); }
OPERATION greater(Bytes a, Bytes b) { return (Bytes)_mm256_max_epu8((__m256i)a, (__m256i)b); }

#include "vector.h"

static bool is_supported(void) { return __builtin_cpu_supports("avx2"); }

const Path AVX2_PATH = {"avx2", LANES, is_supported, judge_block, run_automata};
#endif
