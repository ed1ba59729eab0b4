#include "dialogs/completion_dialog.h"

#include <QButtonGroup>
#include <QRadioButton>

#include "data/decoder.h"
#include "engine/kind.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/uses/clamped_chains.h"
#include "panels/common/text.h"
#include "panels/rbm/pictures.h"
#include "widgets/controls.h"

namespace tempera {

struct CompletionDialog::Completion {
    static constexpr int kChains = 9;
    static constexpr int kCoolingSweeps = 60;

    void restart(const DataSummary& data, std::span<const float> grey) {
        if (!model) {
            const Layers below = layersBelowIn(*state);
            model.emplace(below.empty() ? modelIn(*state) : below[0].parameters());
        }
        Matrix levels(kChains, model->visible());
        for (int chain = 0; chain < kChains; ++chain) {
            std::ranges::copy(grey, levels.row(chain).begin());
            if (!data.bottomUnits().isBinary())
                Decoder::of(data)->levelsOfGrey(grey, levels.row(chain));
        }
        chains.emplace(*model, levels, StreamKey{++starts, Purpose::Applying});
        sweeps = 0;
    }

    Figure next(const DataSummary& data) {
        constexpr int kSweepsInFrame = 4;
        ThreadPool alone;
        for (int sweep = 0; sweep < kSweepsInFrame; ++sweep)
            chains->sweep(
                alone, std::min(1.F, 0.4F + 0.6F * static_cast<float>(++sweeps) / kCoolingSweeps));
        const Matrix means = chains->means();
        std::vector<float> levels;
        for (int chain = 0; chain < kChains; ++chain)
            levels.insert(levels.end(), means.row(chain).begin(), means.row(chain).end());
        Mosaic mosaic = mosaicOfLevels(data, std::move(levels));
        mosaic.wanted = kChains;
        for (int chain = 0; QString & name : mosaic.names)
            name = "chain " + QString::number(++chain);
        const QString remark =
            sweeps < kCoolingSweeps ? "cooling" : "after " + qCounted(sweeps, "sweep");
        return {.blocks = {{qCounted(kChains, "chain"), {Ink::Text}, remark, std::move(mosaic)}}};
    }

    std::shared_ptr<const State> state;
    std::optional<Rbm> model;
    std::optional<ClampedChains> chains;
    std::uint64_t starts = 0;
    int sweeps = 0;
};

CompletionDialog::CompletionDialog(const ArmRecording& arm, const Checkpoints::Entry& checkpoint,
                                   QWidget* parent)
    : QDialog(parent),
      data_(arm.data),
      canvas_(new CompletionCanvas(arm.data.bottomShape())),
      view_(new FigureView),
      completion_(std::make_shared<Completion>(Completion{checkpoint.value})) {
    if (const auto examples = arm.frameAt(frames::kExamples, 0))
        examples_ = pictureMosaic(arm, *examples, Pixels::States);
    connect(canvas_, &CompletionCanvas::changed, this, [this] { hasChanged_ = true; });
    view_->setAccessibleName("The completions");
    view_->setMinimumSize(240, 240);

    auto* brushes = new QButtonGroup(this);
    QBoxLayout* tools = rowOf({}, 14);
    for (int brush = 0; const char* name : {"&Erase", "Draw &ink", "Draw &ground"}) {
        auto* button = new QRadioButton(name);
        button->setChecked(brush == 0);
        brushes->addButton(button, brush++);
        tools->addWidget(button);
    }
    tools->addStretch();
    connect(brushes, &QButtonGroup::idToggled, this, [this](int brush, bool isOn) {
        if (isOn) canvas_->setBrush(static_cast<CompletionCanvas::Brush>(brush));
    });
    QPushButton* next = textButton("&Next example", [this] { showNextExample(); });
    next->setEnabled(!examples_.names.empty());
    QPushButton* blank = textButton("&Blank", [this, brushes] {
        canvas_->setGrey(std::vector<float>(canvas_->grey().size(), NAN));
        brushes->button(static_cast<int>(CompletionCanvas::Brush::Ink))->setChecked(true);
    });

    const std::string heading =
        fmt::format("The {} of {} at {}", data_.below.layers > 0 ? "lowest layer" : "model",
                    arm.name, stepInWords(arm.settings, checkpoint.step));
    setUpDialog(
        this, "Complete a picture",
        columnOf({plainLabel(qText(heading), "headline", true),
                  plainLabel(
                      "Coloured pixels are unknown. Each chain draws them given the others, so the "
                      "chains differ where the model is unsure.",
                      "muted", true),
                  tools,
                  {rowOf({{canvas_, 1}, {view_, 1}}, 16), 1},
                  rowOf({next, textButton("Erase the lower &half", [this] { eraseLowerHalf(); }),
                         blank, kGap, textButton("Close", [this] { reject(); })})},
                 8, kDialogMargins));
    resize(780, 520);
    showNextExample();
    connect(&timer_, &QTimer::timeout, this, &CompletionDialog::advance);
    timer_.start(60);
}

void CompletionDialog::showNextExample() {
    if (examples_.names.empty()) return;
    shown_ = (shown_ + 1) % static_cast<int>(examples_.names.size());
    const std::size_t width = canvas_->grey().size();
    const auto grey = std::span(examples_.values).subspan(shown_ * width, width);
    canvas_->setGrey({grey.begin(), grey.end()});
}

void CompletionDialog::eraseLowerHalf() {
    std::vector<float> grey = canvas_->grey();
    const ImageShape shape = data_.bottomShape();
    std::fill(grey.begin() + std::ptrdiff_t{shape.rows / 2} * shape.columns, grey.end(), NAN);
    canvas_->setGrey(std::move(grey));
}

void CompletionDialog::advance() {
    if (jobs_.isBusy()) return;
    jobs_.enqueue(
        [completion = completion_, data = data_, grey = canvas_->grey(),
         restarts = std::exchange(hasChanged_, false)] {
            if (restarts) completion->restart(data, grey);
            return completion->next(data);
        },
        [this](const Figure& figure) { view_->display(figure); },
        [this](const Failure& failure) {
            timer_.stop();
            view_->display({.note = failure.message});
        });
}

}  // namespace tempera
