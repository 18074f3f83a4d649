#pragma once

#include "ui/document/jobs.h"

#include <QCoreApplication>
#include <QPointer>
#include <QSemaphore>
#include <QThread>

namespace drover {

/// The jobs that draw. They outlive what they were started for, so that closing a view waits for none.
inline Jobs& drawingJobs() {
    static QPointer<Jobs> jobs;
    if (jobs.isNull()) jobs = new Jobs(QCoreApplication::instance());
    return *jobs;
}

/// One piece of work at a time on another thread, for something that is on view. A later one replaces it.
class InBackground {
public:
    InBackground() = default;
    InBackground(const InBackground&) = delete;
    InBackground& operator=(const InBackground&) = delete;
    ~InBackground() { cancel(); }

    /// `take` gets the result of `work()` on this thread, unless this is destroyed first. The work may not throw.
    template <class Work, class Take>
    void start(const Work& work, const Take& take) {
        jobs_ = &drawingJobs();
        jobs_->start(task_, [work, take](Progress& progress) -> std::function<void()> {
            turns.acquire();
            const QSemaphoreReleaser release(turns);
            progress.check();
            return [take, result = work()]() mutable { take(std::move(result)); };
        });
    }

    void cancel() {
        if (jobs_) jobs_->cancel(task_);
    }

private:
    /// One a core, so that work which is replaced while it waits is never done.
    static inline QSemaphore turns{QThread::idealThreadCount()};

    Jobs::Task task_ = std::to_string(reinterpret_cast<std::uintptr_t>(this));
    QPointer<Jobs> jobs_;
};

} // namespace drover
