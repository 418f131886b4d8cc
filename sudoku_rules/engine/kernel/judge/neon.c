/* vector.h on NEON, which every aarch64 processor has. */
#include "path.h"

#ifdef HAS_NEON_PATH
#include <arm_neon.h>

#define LANES 16
#define TARGET
#define OPERATION static inline __attribute__((always_inline)) Bytes

typedef uint8_t Bytes __attribute__((vector_size(LANES), may_alias));

OPERATION repeat16(const uint8_t *bytes) { return (Bytes)vld1q_u8(bytes); }
OPERATION gather16(const uint8_t *const *boards, size_t i) { return (Bytes)vld1q_u8(boards[0] + i); }
OPERATION zip_low(Bytes a, Bytes b) { return (Bytes)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b); }
OPERATION zip_high(Bytes a, Bytes b) { return (Bytes)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b); }
OPERATION shuffle(Bytes table, Bytes i) { return (Bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)i); }
OPERATION confine(Bytes i) { return i; }
OPERATION lesser(Bytes a, Bytes b) { return (Bytes)vminq_u8((uint8x16_t)a, (uint8x16_t)b); }
OPERATION greater(Bytes a, Bytes b) { return (Bytes)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b); }

#include "vector.h"

static bool is_supported(void) { return true; }

const Path NEON_PATH = {"neon", LANES, is_supported, judge_block, run_automata};
#endif
