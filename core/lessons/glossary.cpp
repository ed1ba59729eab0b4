#include "lessons/glossary.h"

#include "formats/tables/text_cells.h"
#include "lessons/library.h"
#include "lessons/markdown.h"
#include "system/files.h"

namespace tempera {

std::vector<Term> readGlossary() {
    std::vector<Term> terms;
    for (Section section : outlineOf(readLessonText(resourceFolder() / "glossary.md"))) {
        if (section.level != 2) continue;
        Term& term = terms.emplace_back(Term{{}, std::string(withoutSpaceAround(section.text))});
        std::ranges::replace(section.heading, ',', '\n');
        for (const std::string& name : linesOfText(section.heading))
            term.names.emplace_back(withoutSpaceAround(name));
    }
    std::ranges::sort(terms, {}, [](const Term& term) { return inLowerCase(term.names.front()); });
    return terms;
}

}  // namespace tempera
