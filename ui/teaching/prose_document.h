#pragma once

#include <QTextCharFormat>
#include <QTextCursor>
#include <QTextDocument>

#include <set>

#include "teaching/material.h"

namespace tempera {

struct ProseLook {
    QFont font;
    QColor link;
};

// Markdown, with formulas between dollar signs. It takes no HTML, and has no pictures but those of
// the material. A glossary term links to "term:" and its index.
class ProseDocument : public QTextDocument {
public:
    ProseDocument(const std::string& markdown, std::shared_ptr<const LessonMaterial> material,
                  const ProseLook& look);

    // The first mention of each. Returns the indices of those that it found.
    std::set<int> linkTerms(const std::set<int>& except = {});
    void fitTo(double width);
    const QString& plain() const { return plain_; }

protected:
    QVariant loadResource(int type, const QUrl& name) override;

private:
    void styleBlocks();
    void styleFragments();
    void setFormulas();
    // Calls `change` with a cursor that selects each fragment in turn.
    void forEachFragment(const std::function<void(QTextCursor&, const QTextCharFormat&)>& change);

    std::shared_ptr<const LessonMaterial> material_;
    ProseLook look_;
    QString plain_;
};

// One line of Markdown as plain text, for a button.
QString plainWords(const std::string& markdown);

// Names the commands that the typesetter does not know; empty if there are none.
QString formulaWarning(const std::string& markdown);

}  // namespace tempera
