/* The search with masks of up to 64 symbols. */
#define MASK_BITS 64
#define SEARCHER SEARCHER_64

#include "steps.h"
