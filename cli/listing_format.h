/* The listing that --format asks for. */
#pragma once

#include "cli/options.h"
#include "results/listing.h"

static inline ListingFormat listing_format(Format format)
{
    switch (format) {
    case FORMAT_CSV: return LISTING_CSV;
    case FORMAT_JSON: return LISTING_JSON;
    case FORMAT_JSONL: return LISTING_JSON_LINES;
    default: return LISTING_TEXT;
    }
}
