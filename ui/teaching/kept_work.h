#pragma once

#include <QTimer>

#include "jobs/jobs.h"
#include "lessons/work.h"
#include "teaching/material.h"

namespace tempera {

// A student's work on one lesson, which reaches its file soon after each change.
class KeptWork : public QObject {
public:
    struct Found {
        Work work;
        QString warning;
    };

    // Slow. A file that cannot be read gets another name, so that new work does not replace it.
    static Found find(const Lesson& lesson);

    KeptWork(std::shared_ptr<const LessonMaterial> material, Work work, Jobs& writer);
    ~KeptWork() override { flush(); }
    KeptWork(const KeptWork&) = delete;
    KeptWork& operator=(const KeptWork&) = delete;

    const Work& work() const { return work_; }
    void edit(const std::function<void(Work&)>& change);
    void flush();

private:
    std::shared_ptr<const LessonMaterial> material_;
    Work work_;
    Jobs* writer_;
    QTimer due_;
};

}  // namespace tempera
