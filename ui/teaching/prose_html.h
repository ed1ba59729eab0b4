#pragma once

#include <set>

#include "teaching/material.h"

namespace tempera {

// Markdown as the window shows it, with formulas and pictures inside the HTML. Each glossary term
// becomes a button, and is added to `terms`; without that, none does.
QString proseAsHtml(const std::string& markdown,
                    const std::shared_ptr<const LessonMaterial>& material, std::set<int>* terms);

}  // namespace tempera
