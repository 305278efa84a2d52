/* The report as Markdown, with GitHub's tables and no HTML. */
#pragma once

#include "results/render/page.h"

extern const Markup markdown_markup;
