#pragma once

#include <QLabel>

#include "teaching/material.h"
#include "workspace/session.h"

// The glossary's terms, wherever they are mentioned.
namespace tempera {

struct Mention {
    qsizetype start = 0;
    qsizetype end = 0;
    int term = 0;
};

// Of each term that the text has, in the order of the text.
std::vector<Mention> firstMentions(const QString& text, const std::vector<Term>& glossary);

// Shows what it means, beside this point of the owner.
void explainTerm(const std::shared_ptr<const LessonMaterial>& material, int term, QWidget* owner,
                 QPoint where);

// Gives a label plain words, in which a click on a term explains it. The label owns it.
class TermLinks : public QObject {
public:
    TermLinks(const Session& session, QLabel* label);

    void setWords(const QString& words);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();

    const Session* session_;
    QLabel* label_;
    QString words_;
};

class TermLabel : public QLabel {
public:
    TermLabel(const Session& session, const char* role);

    void setWords(const QString& words) { links_->setWords(words); }

private:
    TermLinks* links_;
};

}  // namespace tempera
