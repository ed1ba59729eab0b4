#include "teaching/terms.h"

#include <QEvent>
#include <QRegularExpression>
#include <QScreen>

#include "panels/common/text.h"
#include "teaching/prose_view.h"
#include "widgets/controls.h"

namespace tempera {
namespace {

// Compiling them all takes some milliseconds.
const QRegularExpression& mentionOf(const Term& term) {
    thread_local std::map<std::vector<std::string>, QRegularExpression> known;
    const auto [entry, isNew] = known.try_emplace(term.names);
    if (!isNew) return entry->second;
    QStringList names;
    for (const std::string& name : term.names) names << QRegularExpression::escape(qText(name));
    std::ranges::sort(names, std::greater(), &QString::size);
    return entry->second = QRegularExpression(R"((?<![\w-])(?:)" + names.join('|') + R"()s?(?!\w))",
                                              QRegularExpression::CaseInsensitiveOption);
}

}  // namespace

std::vector<Mention> firstMentions(const QString& text, const std::vector<Term>& glossary) {
    std::vector<Mention> all;
    for (int index = 0; index < std::ssize(glossary); ++index) {
        for (const auto& match : mentionOf(glossary[index]).globalMatch(text))
            all.push_back({match.capturedStart(), match.capturedEnd(), index});
    }
    // Of two that overlap, the longer wins: "mixing time" is no mention of "mixing".
    std::ranges::sort(all, {},
                      [](const Mention& each) { return std::pair(each.start, -each.end); });
    std::vector<Mention> first;
    qsizetype taken = 0;
    for (const Mention& mention : all) {
        if (mention.start < taken) continue;
        taken = mention.end;
        if (std::ranges::count(first, mention.term, &Mention::term) == 0) first.push_back(mention);
    }
    return first;
}

void explainTerm(const std::shared_ptr<const LessonMaterial>& material, int term, QWidget* owner,
                 QPoint where) {
    const Term& entry = material->glossary[term];
    const int em = std::max(14, owner->font().pixelSize());
    auto* popup = new QFrame(owner, Qt::Popup);
    popup->setObjectName("term");
    popup->setProperty("role", "prose");
    popup->setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(popup);
    column->setContentsMargins(em, em, em, em);
    column->addWidget(plainLabel(qText(entry.names.front()), "title", true));
    column->addWidget(new ProseView(entry.meaning, material, term));
    popup->ensurePolished();
    popup->resize(25 * em, column->totalHeightForWidth(25 * em));

    QRect box(owner->mapToGlobal(where) + QPoint(-2 * em, em), popup->size());
    const QRect room = owner->screen()->availableGeometry();
    if (box.bottom() > room.bottom()) box.moveBottom(box.top() - 2 * em);
    box.moveLeft(std::max(room.left(), std::min(box.left(), room.right() - box.width())));
    popup->move(box.topLeft());
    popup->show();
}

TermLinks::TermLinks(const Session& session, QLabel* label)
    : QObject(label), session_(&session), label_(label), words_(label->text()) {
    label->installEventFilter(this);
    connect(&session, &Session::glossaryRead, this, &TermLinks::refresh);
    connect(label, &QLabel::linkActivated, this, [this](const QString& term) {
        explainTerm(
            std::make_shared<const LessonMaterial>(LessonMaterial{{}, {}, session_->glossary}),
            term.toInt(), label_, label_->mapFromGlobal(QCursor::pos()));
    });
}

void TermLinks::setWords(const QString& words) {
    if (std::exchange(words_, words) != words) refresh();
}

bool TermLinks::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::Show) refresh();
    return false;
}

void TermLinks::refresh() {
    // Most rows of the form are never shown.
    if (label_->buddy() && !label_->isVisible()) return;
    const QString colour = label_->palette().color(label_->foregroundRole()).name();
    QString html;
    qsizetype done = 0;
    for (const auto& [start, end, term] : firstMentions(words_, session_->glossary)) {
        html +=
            words_.mid(done, start - done).toHtmlEscaped() +
            QString(R"(<a href="%1" style="color:%2">%3</a>)")
                .arg(QString::number(term), colour, words_.mid(start, end - start).toHtmlEscaped());
        done = end;
    }
    label_->setTextFormat(Qt::RichText);
    label_->setText(html + words_.mid(done).toHtmlEscaped());
}

TermLabel::TermLabel(const Session& session, const char* role)
    : links_(new TermLinks(session, this)) {
    setProperty("role", role);
    setIndent(0);
    setWordWrap(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

}  // namespace tempera
