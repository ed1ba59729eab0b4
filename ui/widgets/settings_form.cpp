#include "widgets/settings_form.h"

#include <QVBoxLayout>

#include <set>

#include "engine/experiment/experiment.h"
#include "engine/experiment/setting_differences.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "widgets/controls.h"
#include "workspace/workspace.h"

namespace tempera {
namespace {

// The heading for the keys of each table, in the form's order.
constexpr std::array<std::pair<std::string_view, const char*>, 16> kSections{
    {{"chains", "FILES"},
     {"target", "TARGET"},
     {"peaks", "TWO PEAKS"},
     {"density", "TARGET"},
     {"walk", "SAMPLER"},
     {"markov", "CHAIN"},
     {"train", "TRAINING"},
     {"sample", "SAMPLING"},
     {"tempering", "TEMPERING"},
     {"data", "DATA"},
     {"model", "MODEL"},
     {"sampler", "WORKERS"},
     {"", "RUN"},
     {"measure", "MEASURING"},
     {"diagnostics", "DIAGNOSTICS"},
     {"record", "RECORDING"}}};

std::string_view tableOf(std::string_view key) {
    const auto dot = key.find('.');
    return dot == std::string_view::npos ? "" : key.substr(0, dot);
}

// A table that is not listed comes last, under its own name.
std::vector<std::pair<std::string_view, QString>> sections() {
    std::vector<std::pair<std::string_view, QString>> all(kSections.begin(), kSections.end());
    for (const Setting& setting : experimentSchema().all()) {
        const std::string_view table = tableOf(setting.key);
        const auto isOwn = [table](const auto& section) { return section.first == table; };
        if (std::ranges::none_of(all, isOwn)) all.emplace_back(table, qText(table).toUpper());
    }
    return all;
}

// With what the kind has to say of that table, if it says the same for all arms.
QString headingOver(const std::vector<Settings>& arms, std::string_view table,
                    const QString& title) {
    std::set<std::string> remarks;
    for (const Settings& arm : arms) {
        const auto remarkOn = kindOf(arm).remarkOnKeys;
        remarks.insert(remarkOn ? remarkOn(table, arm) : "");
    }
    if (remarks.size() != 1 || remarks.contains("")) return title;
    return title + ", " + qText(*remarks.begin()).toUpper();
}

QString eachOf(const Setting& setting, const std::vector<std::optional<Value>>& values) {
    QStringList words;
    for (const std::optional<Value>& value : values)
        words << (value ? qText(valueInWords(setting, *value)) : "automatic");
    words.removeDuplicates();
    return words.join(" / ");
}

}  // namespace

SettingsForm::SettingsForm(const std::function<bool(const Setting&)>& wanted)
    : more_(linkButton("more-settings")) {
    QBoxLayout* column = columnOf({}, 4);
    setLayout(column);
    for (const auto& [table, heading] : sections()) {
        Section& section =
            sections_.emplace_back(Section{table, heading, plainLabel(heading, "section"), {}});
        for (const Setting& setting : experimentSchema().all()) {
            if (tableOf(setting.key) != table || !wanted(setting)) continue;
            SettingRow* row = section.rows.emplace_back(new SettingRow(setting));
            connect(row, &SettingRow::edited, this,
                    [this, &setting](const std::optional<Value>& value, bool isNudge) {
                        emit edited(setting, value, isNudge);
                    });
        }

        column->addWidget(section.heading);
        for (const bool common : {true, false}) {
            for (SettingRow* row : section.rows) {
                if (row->setting().common == common) column->addWidget(row);
            }
        }
    }
    more_->setCheckable(true);
    column->addSpacing(4);
    column->addWidget(more_);
    column->addStretch();
    connect(more_, &QPushButton::toggled, this, &SettingsForm::refresh);
    refresh();
}

void SettingsForm::display(std::vector<Settings> arms, std::vector<std::string> sweptKeys) {
    sweptKeys_ = std::move(sweptKeys);
    arms_ = std::move(arms);
    refresh();
}

void SettingsForm::refresh() {
    more_->setText(more_->isChecked() ? "Show fewer settings" : "Show all settings");
    for (const Section& section : sections_) {
        // Settings that only serve the diagnostics wait for "Show all settings".
        const QString heading = headingOver(arms_, section.table, section.title);
        bool any = false;
        for (SettingRow* row : section.rows) any |= refreshRow(*row, heading != section.title);
        section.heading->setVisible(any);
        section.heading->setText(heading);
    }
}

bool SettingsForm::refreshRow(SettingRow& row, bool isAside) const {
    const Setting& setting = row.setting();
    std::vector<std::optional<Value>> values;
    for (const Settings& arm : arms_) {
        if (!setting.appliesTo(arm)) continue;
        values.push_back(valueIn(arm, setting.key));
    }
    if (values.empty()) {
        row.hide();
        return false;
    }
    const bool varies = std::ranges::count(values, values.front()) != std::ssize(values);
    QString unset = setting.type == SettingType::Source ? "none" : "automatic";
    if (setting.editor == Editor::Wide) unset = qText(setting.automatic);
    if (std::ranges::count(sweptKeys_, setting.key) > 0) {
        row.display(std::nullopt, "varied");
    } else {
        row.display(varies ? std::nullopt : values.front(),
                    varies ? eachOf(setting, values) : unset);
    }

    // A setting that takes the place of others is shown whenever it is in use, and hides its twin.
    const bool overrides = !setting.replaces.empty() || setting.type == SettingType::List ||
                           setting.type == SettingType::Source || setting.key == kSeconds.key;
    const bool inUse =
        overrides && !isAside && values.front() && values.front() != setting.fallback;
    const bool isReplaced = arms_.front().has(setting.replaces);
    const bool shown = more_->isChecked() || inUse || (setting.common && !isReplaced && !isAside);
    row.setVisible(shown);
    return shown;
}

SettingRow* SettingsForm::reveal(std::string_view key) {
    for (const Section& section : sections_) {
        for (SettingRow* row : section.rows) {
            if (row->setting().key != key) continue;
            if (row->isHidden()) more_->setChecked(true);
            return row->isHidden() ? nullptr : row;
        }
    }
    return nullptr;
}

bool SettingsForm::showError(std::string_view key, const QString& message) {
    SettingRow* row = reveal(key);
    if (row) row->showError(message);
    return row != nullptr;
}

void SettingsForm::clearErrors() {
    for (const Section& section : sections_) {
        for (SettingRow* row : section.rows) row->clearError();
    }
    refresh();
}

}  // namespace tempera
