#include "lessons/glossary.h"

#include <algorithm>

#include "lessons/library.h"
#include "lessons/markdown.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {

std::vector<Term> readGlossary() {
    std::vector<Term> terms;
    for (const Section& section : sectionsOf(readLessonText(resourceFolder() / "glossary.md"))) {
        if (section.level != 2) continue;
        Term& term = terms.emplace_back(Term{{}, std::string(withoutSpaceAround(section.text))});
        for (const std::string& name : splitAt(section.heading, ','))
            term.names.emplace_back(withoutSpaceAround(name));
    }
    std::ranges::sort(terms, {}, [](const Term& term) { return inLowerCase(term.names.front()); });
    return terms;
}

}  // namespace tempera
