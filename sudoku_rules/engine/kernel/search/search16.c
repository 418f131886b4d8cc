/* The search with masks of up to 16 symbols. */
#define MASK_BITS 16
#define SEARCHER SEARCHER_16

#include "steps.h"
