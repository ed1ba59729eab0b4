#include "export/python_script.h"

#include <QRegularExpression>

#include "figure/markup.h"

namespace tempera {

void PythonScript::define(const char* function, const char* itsImports) {
    if (functions_.contains(function)) return;
    functions_ += function;
    imports_ += itsImports;
}

QString PythonScript::keep(const QString& name, Array array) {
    static const QRegularExpression kNoWord("[^a-z0-9]+");
    const QString words = plainText(name).toLower().replace(kNoWord, " ").simplified().left(40);
    const QString wanted = (prefix_ + ' ' + words).trimmed().replace(' ', '_');
    QString key = wanted;
    for (int copy = 2; arrays_.contains(key.toStdString()); ++copy)
        key = wanted + '_' + QString::number(copy);
    arrays_[key.toStdString()] = std::move(array);
    return "data[\"" + key + "\"]";
}

QString PythonScript::keep(const QString& name, std::initializer_list<std::vector<double>> rows) {
    std::vector<double> values;
    for (const auto& row : rows) values.insert(values.end(), row.begin(), row.end());
    return keep(name, Array{{std::ssize(rows), std::ssize(*rows.begin())}, std::move(values)});
}

}  // namespace tempera
