#pragma once

#include <QStringList>

#include <cstdint>
#include <vector>

namespace tempera {

// TeX's mathematics as a tree.
struct Formula {
    enum Kind : std::uint8_t {
        Row,
        Letters,
        Space,     // Of `ems`.
        Scripts,   // The base, what is lowered, and what is raised.
        Fraction,  // Over and under.
        Root,      // What is under the sign, and the degree.
        Accent,    // `text` is its command, such as "hat".
        Fenced,    // The left bracket, the inside, and the right one.
    };
    // Decides the space around it.
    enum Role : std::uint8_t { Ordinary, Binary, Relation, Opening, Comma, Function, Large };

    Kind kind = Row;
    QString text;
    std::vector<Formula> parts;
    Role role = Ordinary;
    bool italic = false;
    bool bold = false;
    double ems = 0;

    bool isEmpty() const { return kind == Row && parts.empty(); }
};

// It never fails: a command that it does not know stays as it was typed, and is added to `unknown`.
Formula parseFormula(const QString& source, QStringList* unknown = nullptr);

// The letter or function that a command such as "beta" or "log" stands for; empty if none.
QString symbolNamed(const QString& command);

// On one level, as for a file's metadata.
QString inPlainLetters(const Formula& formula);

}  // namespace tempera
