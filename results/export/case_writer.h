/* Lists of cases that are too long to hold, written an element at a time. Write errors stay in the
 * stream, for whoever closes it. */
#pragma once

#include "core/game/spelling.h"
#include "core/judgement.h"
#include "results/render/text_writer.h"

typedef enum { LISTING_TEXT, LISTING_CSV, LISTING_JSON, LISTING_JSON_LINES } ListingFormat;

typedef struct {
    const Pen *pen;
    const Game *game;
    ListingFormat format;
    uint64_t count; /* elements so far */
} Listing;

/* What `enumerate` prints. Every case is of one kind, and boards have values and best moves. */
void listing_add_case(Listing *listing, const Case *item);

/* What `judge` prints, a line to a case. */
bool listing_add_judgement(Listing *listing, const Judgement *judgement, Error *error);

/* After the last element, of which there is at least one. */
void listing_end(const Listing *listing);

/* The cells as a list of moves, in ascending order. */
Spelling marks_spell(Shape shape, Marks marks);
