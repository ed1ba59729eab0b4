#pragma once

#include <QObject>

#include <filesystem>

#include "engine/outputs.h"
#include "export/figure_spec.h"
#include "jobs/jobs.h"

namespace tempera {

// An export that draws one picture in each turn of the event loop and writes files off the GUI
// thread. It reports once, by finished() or failed(). Destroying it cancels it.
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

    ~ExportJob() override { jobs_.done().wait(); }  // Then no half-written file is left.

    // Throws InputError if the order cannot be met.
    static std::unique_ptr<ExportJob> start(Order order);

signals:
    void progressed(int done, int total);
    void finished(const QStringList& written, const QString& warning);
    void failed(const QString& message);

protected:
    explicit ExportJob(Order order);

    const Order& order() const { return order_; }
    void checkOutput(const std::filesystem::path& file) const;  // Off the GUI thread.
    Jobs& jobs() { return jobs_; }

private:
    Order order_;
    Jobs jobs_;
};

// The panels that have something to show in this scene.
std::vector<std::string> panelsWithContent(const Scene& scene);

}  // namespace tempera
