/* The search with masks of up to 16 symbols. */
#include "search.h"

#define MASK_BITS 16
#define SEARCHER SEARCHER_16
typedef uint16_t Mask;

#include "masks.h"
#include "steps.h"
