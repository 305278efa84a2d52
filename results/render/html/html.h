/* The report as one HTML file, which fetches nothing. */
#pragma once

#include "results/render/page.h"

extern const Markup html_markup;
