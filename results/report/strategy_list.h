/* What `list` shows: which strategies serve which games. */
#pragma once

#include "results/render/text_writer.h"

typedef struct {
    const Game *game;
    const char *strategy, *summary;
    char declined[256]; /* the reason, or empty if it is available */
} Offer;

/* Those of one game are adjacent. */
typedef LIST(Offer) Offers;

void offers_print_text(const Pen *pen, const Offers *offers);
bool offers_print_json(FILE *out, const Offers *offers, Error *error);
