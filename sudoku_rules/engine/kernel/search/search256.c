/* The search with masks of up to 256 symbols. */
#define MASK_BITS 256
#define SEARCHER SEARCHER_256

#include "steps.h"
