#include "dialogs/export_dialog.h"

#include <QBoxLayout>
#include <QFileInfo>

#include "engine/experiment/experiment_file.h"
#include "export/formats.h"
#include "export/layout_keys.h"
#include "export/video_job.h"
#include "panels/common/text.h"
#include "system/atomic_file.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "widgets/clipboard.h"
#include "widgets/controls.h"
#include "widgets/message_bar.h"
#include "widgets/prompts.h"
#include "workspace/history_files.h"
#include "workspace/workspace.h"

namespace tempera {
namespace {

QWidget* formOf(const std::vector<SettingRow*>& rows) {
    auto* form = new QWidget;
    QBoxLayout* column = columnOf({}, 4, {2, 8, 6, 0});
    form->setLayout(column);
    for (SettingRow* row : rows) column->addWidget(row);
    column->addStretch();
    return form;
}

void displayIn(SettingRow& row, const Settings& settings) {
    const Setting& setting = row.setting();
    row.display(settings.has(setting.key) ? settings.at(setting.key) : setting.fallback,
                "automatic");
}

}  // namespace

ExportDialog::ExportDialog(Recording recording, FigureSpec spec,
                           std::map<std::string, Settings> views, std::string format,
                           QWidget* parent)
    : QDialog(parent),
      recording_(std::move(recording)),
      spec_(std::move(spec)),
      stillSpec_(spec_),
      views_(std::move(views)),
      format_(std::move(format)),
      armSetting_(layoutSchema().at("arm")),
      list_(new QListWidget),
      tabs_(new QTabWidget),
      panelForm_(scrollArea()),
      preview_(new SheetPreview),
      size_(plainLabel({}, "muted", true)),
      caption_(plainLabel({}, "help", true)),
      progress_(progressBar("Export progress")) {
    for (const PanelChoice& panel : spec_.panels) views_[panel.name] = panel.view;
    for (const ArmRecording& arm : recording_.arms)
        armSetting_.choices.push_back({arm.name, arm.name});
    tabs_->setAccessibleName("Export settings");
    tabs_->tabBar()->setAccessibleName("Export settings");
    tabs_->setDocumentMode(true);
    tabs_->setFixedWidth(268);
    tabs_->addTab(buildPageForm(), "Page");
    tabs_->addTab(panelForm_, "Panel");
    tabs_->addTab(buildArmsForm(), "Arms");
    caption_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    caption_->setAlignment(Qt::AlignTop);
    QScrollArea* caption = scrollArea(caption_);
    caption->setFixedHeight(48);
    size_->setAlignment(Qt::AlignCenter);

    auto* grid = new QGridLayout;
    grid->setContentsMargins(14, 10, 14, 12);
    grid->setSpacing(10);
    grid->addWidget(buildPanelList(), 0, 0, 3, 1);
    grid->addWidget(preview_, 0, 1);
    grid->addLayout(columnOf({kGap, new MessageBar(messages_)}), 0, 1);
    grid->addWidget(size_, 1, 1);
    grid->addWidget(caption, 2, 1);
    grid->addWidget(tabs_, 0, 2, 3, 1);
    grid->addLayout(buildButtons(), 3, 0, 1, 3);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(1, 1);
    setUpDialog(this, "Export", grid);
    resize(QSize(1240, 700).boundedTo(parent->size() - QSize(30, 50)));
    showPanelForm();
    endJob();
}

QWidget* ExportDialog::buildPanelList() {
    std::vector<std::string> names;
    names.reserve(panels().size());
    for (const PanelChoice& panel : spec_.panels) names.push_back(panel.name);
    const auto chosen = static_cast<int>(names.size());
    for (const std::string& name : panelsWithContent({&recording_})) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    for (const std::string& name : names) {
        auto* item = new QListWidgetItem(panelNamed(name).title, list_);
        item->setData(Qt::UserRole, qText(name));
        item->setSizeHint({0, 22});
        item->setCheckState(list_->count() <= chosen ? Qt::Checked : Qt::Unchecked);
    }
    list_->setAccessibleName("Panels to export");
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setCurrentRow(0);
    connect(list_, &QListWidget::itemChanged, this, &ExportDialog::takeChosenPanels);
    connect(list_->model(), &QAbstractItemModel::rowsMoved, this, &ExportDialog::takeChosenPanels);
    connect(list_, &QListWidget::currentRowChanged, this, &ExportDialog::showPanelForm);

    auto* side = new QWidget;
    side->setFixedWidth(206);
    QLabel* help =
        plainLabel("Tick several for one lettered figure, and drag them into order.", "help", true);
    side->setLayout(columnOf({plainLabel("PANELS", "section"), {list_, 1}, help}));
    return side;
}

QWidget* ExportDialog::buildPageForm() {
    pageRows_.push_back(new SettingRow(formatSetting()));
    for (const Setting& setting : layoutSchema().all()) {
        pageRows_.push_back(new SettingRow(setting.key == armSetting_.key ? armSetting_ : setting));
    }
    for (SettingRow* row : pageRows_) {
        connect(row, &SettingRow::edited, this,
                [this, key = row->setting().key](const std::optional<Value>& value) {
                    if (key == "format") {
                        format_ = toText(*value);
                    } else {
                        if (key == "unit") spec_.convertTo(toText(*value));
                        setOrErase(spec_.layout, key, value);
                    }
                    refresh();
                });
    }
    return scrollArea(formOf(pageRows_));
}

QWidget* ExportDialog::buildArmsForm() {
    auto* form = new QWidget;
    QBoxLayout* column = columnOf({}, 4, {2, 0, 6, 0});
    form->setLayout(column);
    for (const std::string& arm : armNamesIn(recording_)) {
        column->addWidget(plainLabel(qText(arm), "section", true));
        for (const Setting& setting : figureArmSchema().all()) {
            auto* row = new SettingRow(setting);
            displayIn(*row, spec_.arms.contains(arm) ? spec_.arms[arm] : Settings());
            connect(row, &SettingRow::edited, this,
                    [this, arm, &setting](const std::optional<Value>& value) {
                        setOrErase(spec_.arms[arm], setting.key, value);
                        refresh();
                    });
            column->addWidget(row);
        }
    }
    column->addStretch();
    return scrollArea(form);
}

FigureSpec ExportDialog::lastingSpec() const {
    FigureSpec lasting = stillSpec_;
    for (const Setting& setting : layoutSchema().all()) {
        if (isVideoKey(setting.key))
            setOrErase(lasting.layout, setting.key, valueIn(spec_.layout, setting.key));
    }
    return lasting;
}

QLayout* ExportDialog::buildButtons() {
    progress_->setFixedWidth(180);
    cancel_ = textButton("Cancel the export", [this] {
        endJob();
        messages_.inform("The export was cancelled.");
    });
    needSheet_ = {textButton("Copy", [this] { copy(); }),
                  textButton("Save as a figure file…", [this] { saveFigureFile(); }),
                  textButton("Every panel to a folder…", [this] { exportAll(); }),
                  textButton("Export…", [this] { exportFigure(); }, true)};
    return rowOf({needSheet_[0], needSheet_[1], needSheet_[2], kGap, progress_, cancel_,
                  textButton("Close", [this] { reject(); }), needSheet_[3]});
}

void ExportDialog::showPanelForm() {
    if (!list_->currentItem()) return;
    const Panel& panel =
        panelNamed(list_->currentItem()->data(Qt::UserRole).toString().toStdString());
    const Figure figure = panel.figure({&recording_});
    const bool hasAxes =
        figure.blocks.empty() || std::holds_alternative<Plot>(figure.blocks[0].content);
    std::vector<SettingRow*> rows;
    for (const Setting& setting :
         viewSchemas_.try_emplace(panel.name, panel.viewSchema()).first->second.all()) {
        if (!hasAxes && (setting.key.starts_with("x_") || setting.key.starts_with("y_"))) continue;
        SettingRow* row = rows.emplace_back(new SettingRow(setting));
        displayIn(*row, views_[panel.name]);
        connect(row, &SettingRow::edited, this,
                [this, &panel, &setting](const std::optional<Value>& value) {
                    setOrErase(views_[panel.name], setting.key, value);
                    takeChosenPanels();
                });
    }
    QWidget* form = formOf(rows);
    qobject_cast<QBoxLayout*>(form->layout())
        ->insertWidget(0, plainLabel(panel.title, "title", true));
    panelForm_->setWidget(form);
}

void ExportDialog::takeChosenPanels() {
    spec_.panels.clear();
    for (int row = 0; row < list_->count(); ++row) {
        const std::string name = list_->item(row)->data(Qt::UserRole).toString().toStdString();
        if (list_->item(row)->checkState() == Qt::Checked)
            spec_.panels.push_back({name, views_[name]});
    }
    refresh();
}

bool ExportDialog::appliesToFormat(const Setting& setting) const {
    const std::string& key = setting.key;
    if (isVideoKey(key)) return isMoving(format_);
    if (format_ == "html" && key != "arm") return key == "format";
    if (key == "at") return !isVideo(format_);
    if (key == "dpi") return isVideo(format_) || format_ == "png";
    return key != "arm" || recording_.arms.size() > 1;
}

double ExportDialog::dpi() const {
    return spec_.layout.find(kLayoutDpi).value_or(kUsualDpi);
}

void ExportDialog::refresh() {
    if (!isVideo(format_)) stillSpec_ = spec_;
    Settings shown = spec_.layout;
    shown.set("format", format_);
    for (SettingRow* row : pageRows_) {
        row->clearError();
        displayIn(*row, shown);
        row->setVisible(appliesToFormat(row->setting()));
    }
    try {
        Scene scene = sceneFor(spec_, recording_);
        scene.asNumbers = format_ == "csv";
        Sheet sheet = isVideo(format_)
                          ? frameOfVideo(spec_, recording_, stepsOfVideo(spec_, recording_).back())
                          : composeSheet(spec_, scene);
        caption_->setText(sheet.caption.isEmpty() ? QString()
                                                  : "For your caption: " + sheet.caption);
        const QSizeF inches = sheet.size / Sheet::kUnitsPerInch;
        std::string size =
            fmt::format("{:.0f} × {:.0f} mm · {:.2f} × {:.2f} in", 25.4 * inches.width(),
                        25.4 * inches.height(), inches.width(), inches.height());
        std::optional<double> resolution;
        if (format_ == "png" || isVideo(format_)) {
            resolution = format_ == "png" ? dpi() : videoDpi(spec_.layout, sheet);
            const QSize pixels = pixelSize(sheet, *resolution);
            size += fmt::format(" · {} × {} pixels", pixels.width(), pixels.height());
        }
        if (format_ == "html")
            size = "The page plays these panels, each at a size of its own that fits a phone.";
        size_->setText((qText(size) + '\n' + asSentence(sheet.warnings())).trimmed());
        preview_->display(std::move(sheet), resolution);
    } catch (const InputError& error) {
        size_->clear();
        caption_->clear();
        preview_->displayProblem(asSentence(error.what()));
        for (SettingRow* row : pageRows_) {
            if (row->setting().key == error.key()) row->showError(error.what());
        }
    }
    for (QPushButton* button : needSheet_) button->setEnabled(preview_->sheet() && !job_);
}

void ExportDialog::exportFigure() {
    const auto take = [this](const std::filesystem::path& path) {
        // An ending that was typed wins over the form.
        const Choice* typed = formatSetting().choice(QFileInfo(path).suffix().toStdString());
        start({spec_, recording_, typed ? typed->value : format_, path});
    };
    if (format_ == "frames") {
        askFolder(this, "Choose a folder for the frames", take);
        return;
    }
    const std::string name = spec_.panels.size() == 1 ? spec_.panels[0].name : "figure";
    askSavePath(this, "Export",
                qText(fmt::format("{} (*.{})", formatSetting().choice(format_)->label, format_)),
                qText(name + '.' + format_), take);
}

void ExportDialog::exportAll() {
    askFolder(this, "Choose a folder for all the figures",
              [this](const std::filesystem::path& folder) {
                  FigureSpec all = spec_.showing(panelsWithContent(sceneFor(spec_, recording_)));
                  for (PanelChoice& panel : all.panels) panel.view = views_[panel.name];
                  start({all, recording_, format_, folder, true});
              });
}

void ExportDialog::copy() {
    const Sheet& sheet = *preview_->sheet();
    if (format_ == "tex" && std::ranges::none_of(sheet.figures, isTable)) {
        messages_.alarm("No chosen panel is a table.");
        return;
    }
    copyToClipboard(sheet, format_, dpi(), writing_, messages_);
}

void ExportDialog::saveFigureFile() {
    if (spec_.runs.empty()) {
        messages_.alarm("A figure file names saved runs. Save this run first.");
        return;
    }
    if (std::ranges::count(spec_.runs, historyFolder(), &std::filesystem::path::parent_path) > 0) {
        messages_.alarm(
            "A figure file names saved runs, and the history may drop its own. Open that run and "
            "save it first.");
        return;
    }
    FigureSpec filed = spec_;
    filed.arms.clear();
    const std::vector<std::string> names = armNamesIn(recording_);
    for (std::size_t arm = 0; arm < std::min(names.size(), namesInFile_.size()); ++arm) {
        if (spec_.arms.contains(names[arm])) filed.arms[namesInFile_[arm]] = spec_.arms[names[arm]];
    }
    askSavePath(this, "Save as a figure file", "Figure files (*.toml)", "figure.toml",
                [this, filed](const std::filesystem::path& path) {
                    writing_.enqueue(
                        [path, text = toToml(filed, path.parent_path())] { writeFile(path, text); },
                        [this, path] {
                            messages_.notify(qText("Saved. Rebuild it with: tempera export " +
                                                   fileNameOf(path) + " --out figure.pdf"));
                        },
                        [this](const Failure& failure) { messages_.alarm(failure.message); });
                });
}

void ExportDialog::start(ExportJob::Order order) {
    const QString place = qText(asText(order.path));
    try {
        job_ = ExportJob::start(std::move(order));
    } catch (const InputError& error) {
        messages_.alarm(error.what());
        return;
    }
    // Queued, as ending the job destroys the sender.
    connect(
        job_.get(), &ExportJob::finished, this,
        [this, place](const QStringList& /*written*/, const QString& warning) {
            endJob();
            hasExported_ |= !isVideo(format_);
            messages_.notify(warning.isEmpty() ? "Saved " + place : "Saved, but " + warning);
        },
        Qt::QueuedConnection);
    connect(
        job_.get(), &ExportJob::failed, this,
        [this](const QString& message) {
            endJob();
            messages_.alarm(message);
        },
        Qt::QueuedConnection);
    connect(job_.get(), &ExportJob::progressed, this, [this](int done, int total) {
        progress_->setRange(0, total);
        progress_->setValue(done);
    });
    messages_.dismiss();
    progress_->reset();
    progress_->show();
    cancel_->show();
    refresh();
}

void ExportDialog::endJob() {
    job_.reset();
    progress_->hide();
    cancel_->hide();
    refresh();
}

}  // namespace tempera
