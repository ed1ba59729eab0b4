#pragma once

#include <QString>

#include <map>

#include "formats/arrays/array.h"

namespace tempera {

inline QString pythonNumber(double value) {
    return QString::number(value, 'g', 7);
}

// A script as it is written, and the arrays that it will read from `data`.
class PythonScript {
public:
    // Unlike QString::arg() in a chain, this never reads what it has put in.
    template <class... Parts>
    void line(const char* pattern, const Parts&... parts) {
        if constexpr (sizeof...(parts) == 0) {
            body_ += pattern;
        } else {
            body_ += QString(pattern).arg(QString(parts)...);
        }
        body_ += '\n';
    }

    // Once, however often it is asked for.
    void define(const char* function, const char* itsImports = "");

    void nameArraysAfter(const QString& prefix) { prefix_ = prefix; }
    // These return the expression that reads the array.
    QString keep(const QString& name, Array array);
    QString keep(const QString& name, std::initializer_list<std::vector<double>> rows);

    const QString& imports() const { return imports_; }
    const QString& functions() const { return functions_; }
    const QString& body() const { return body_; }
    const std::map<std::string, Array>& arrays() const { return arrays_; }

private:
    QString imports_;
    QString functions_;
    QString body_;
    QString prefix_;
    std::map<std::string, Array> arrays_;
};

}  // namespace tempera
