/* The search with masks of up to 64 symbols. */
#include "search.h"

#define MASK_BITS 64
#define SEARCHER SEARCHER_64
typedef uint64_t Mask;

#include "masks.h"
#include "steps.h"
