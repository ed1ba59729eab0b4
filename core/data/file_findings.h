#pragma once

#include <map>
#include <string>
#include <vector>

#include "settings/schema.h"

namespace tempera {

// What reading a user's file has found out. It is filled in on the way, so that after a refusal it
// still says what there is to choose from.
struct FileFindings {
    // A guess, or something that was left out.
    struct Note {
        std::string key;  // The setting that changes it, if there is one.
        std::string text;
        bool isWarning = false;  // The file may not mean what was read.

        std::string inFull() const { return text + (key.empty() ? "." : " (" + key + ")."); }
    };

    // A way past the refusal.
    struct Answer {
        std::string label;
        std::string key;
        Value value;
    };

    void note(std::string_view key, std::string text) {
        notes.push_back({std::string(key), std::move(text)});
    }

    void warn(std::string_view key, std::string text) {
        notes.push_back({std::string(key), std::move(text), true});
    }
    std::vector<std::string> warnings() const {
        std::vector<std::string> texts;
        for (const Note& each : notes) {
            if (each.isWarning) texts.push_back(each.inFull());
        }
        return texts;
    }

    std::vector<Note> notes;
    std::vector<Choice> arrays;        // As data.array names them.
    std::vector<Choice> columns;       // As data.label and data.drop do. Images have none.
    std::vector<int> indexColumns;     // Of those, the ones that are left out unasked.
    std::map<int, std::string> types;  // By column, as data.types names them, if each has its own.
    bool suitsTypes = false;           // Binary units merge the values of a table.
    std::string question;
    std::vector<Answer> answers;
};

}  // namespace tempera
