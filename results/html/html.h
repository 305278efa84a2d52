/* The report as one HTML file, which fetches nothing. */
#pragma once

#include "results/report/page.h"

extern const Markup html_markup;
