#include <QRegularExpression>

#include "engine/kind.h"
#include "kinds/rbm/likelihood/evaluation_settings.h"
#include "kinds/rbm/uses/use_settings.h"
#include "panels/common/text.h"

namespace tempera {
namespace {

const QRegularExpression kDottedKey(
    R"((?<![\w/."'-])([a-z]+\.[a-z_]+)(?![\w/]|\.\w)(?: = (true|false)| ?(=) ?)?)");

const Setting* settingOf(const QRegularExpressionMatch& match) {
    const std::string key = match.captured(1).toStdString();
    for (const Schema* schema :
         {&experimentSchema(), &evaluationSchema(), &applySchema(), &drawSchema()}) {
        if (const Setting* setting = schema->find(key)) return setting;
    }
    return nullptr;
}

}  // namespace

QString withLabels(const QString& message) {
    if (message.contains(".toml") || message.contains(".md:")) return message;
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : kDottedKey.globalMatch(message)) {
        const Setting* setting = settingOf(match);
        if (!setting) continue;
        result += message.mid(done, match.capturedStart() - done);
        done = match.capturedEnd();
        const QString label = qText(setting->label);
        if (match.captured().endsWith('=')) {
            result += label + ' ';  // As in the name of a sweep's cell.
            continue;
        }
        result += u'“' + label + u'”';
        if (match.hasCaptured(2)) result += match.captured(2) == "true" ? " on" : " off";
        if (match.hasCaptured(3)) result += " = ";
    }
    return result + message.mid(done);
}

const Setting* firstSettingIn(const QString& message) {
    for (const QRegularExpressionMatch& match : kDottedKey.globalMatch(message)) {
        if (settingOf(match) && !match.captured().endsWith('=')) return settingOf(match);
    }
    return nullptr;
}

}  // namespace tempera
