#pragma once

#include <QObject>

#include <filesystem>

#include "engine/outputs.h"
#include "export/figure_spec.h"
#include "jobs/jobs.h"

namespace tempera {

// An export, which draws and writes off the GUI thread but for Charts' part. It reports once, by
// finished() or failed(). Destroying it cancels it.
class ExportJob : public QObject {
    Q_OBJECT

public:
    struct Order {
        FigureSpec spec;
        Recording recording;
        std::string format;
        std::filesystem::path path;
        bool eachPanel = false;  // A file for each of the spec's panels, in the folder `path`.
        OutputGate gate;         // The recording's inputs are added to it.
    };

    ~ExportJob() override { stopWork(); }

    // Throws InputError if the order cannot be met.
    static std::unique_ptr<ExportJob> start(Order order);

signals:
    void progressed(int done, int total);
    void finished(const QStringList& written, const QString& warning, const QString& caption = {});
    void failed(const QString& message);

protected:
    explicit ExportJob(Order order);

    const Order& order() const { return order_; }
    void checkOutput(const std::filesystem::path& file) const;  // Off the GUI thread.
    Jobs& jobs() { return jobs_; }
    void stopWork();  // Then no half-written file is left.

private:
    Order order_;
    Jobs jobs_;
};

// The panels that have something to show in this scene.
std::vector<std::string> panelsWithContent(const Scene& scene);

}  // namespace tempera
