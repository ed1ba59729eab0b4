#include "widgets/loading_bar.h"

#include <QHBoxLayout>

#include "panels/common/text.h"
#include "system/words.h"
#include "widgets/controls.h"

namespace tempera {

LoadingBar::LoadingBar(Jobs& loading, Cancel cancel)
    : label_(plainLabel({})), bar_(progressBar("Progress of loading")) {
    constexpr int kUnnoticedMilliseconds = 300;
    QBoxLayout* row = rowOf({label_, {bar_, 1}}, 12, {0, 0, 12, 0});
    setLayout(row);
    if (cancel == Cancel::Offered) {
        setProperty("role", "notice");
        setProperty("floating", true);
        row->setContentsMargins(12, 4, 6, 4);
        row->addWidget(textButton("Cancel loading", [&loading] { loading.cancel(); }));
    }
    hide();

    patience_.setSingleShot(true);
    patience_.setInterval(kUnnoticedMilliseconds);
    connect(&patience_, &QTimer::timeout, this, &QWidget::show);
    connect(&loading, &Jobs::progressed, this, &LoadingBar::display);
    connect(&loading, &Jobs::busyChanged, this, [this, &loading] {
        display({});
        if (loading.isBusy()) {
            patience_.start();
        } else {
            patience_.stop();
            hide();
        }
    });
}

void LoadingBar::display(const ReadingProgress& progress) {
    constexpr int kBarSteps = 1000;
    // Before and after the reading itself, there is no telling how long is left.
    const bool isKnown = progress.done < progress.total;
    bar_->setRange(0, isKnown ? kBarSteps : 0);
    if (isKnown) bar_->setValue(static_cast<int>(kBarSteps * progress.done / progress.total));
    label_->setText(isKnown ? qText(progress.task + (' ' + withCommas(progress.done)) + " of " +
                                    counted(progress.total, progress.unit))
                            : "Loading…");
}

}  // namespace tempera
