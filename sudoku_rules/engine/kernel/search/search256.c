/* The search with masks of up to 256 symbols. */
#include "search.h"

#define MASK_BITS 256
#define SEARCHER SEARCHER_256
typedef struct { uint64_t words[4]; } Mask;

#include "masks.h"
#include "steps.h"
