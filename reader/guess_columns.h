/* The layouts that a file may have. */
#pragma once

#include "reader/layout.h"
#include "reader/profile.h"

enum { MAX_LAYOUTS = 12 };

typedef struct {
    int count;
    CaseColumns items[MAX_LAYOUTS];
    bool overflowed;
} Layouts;

/* At least one, and none that takes in the column of labels, which may be NO_COLUMN. */
bool guess_columns(const Container *container, const Profile *profile, int label, Layouts *layouts,
                   Error *error);
