#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <functional>
#include <list>
#include <mutex>
#include <queue>
#include <thread>

namespace drover {

/// Runs long work off the GUI thread. A new job for a task cancels the one before it, whose result is dropped.
class Jobs : public QObject {
    Q_OBJECT

public:
    /// What a job is for: the name of a stage, or any other.
    using Task = std::string;
    /// Jobs that write files are never replaced by later ones, and are finished even at the end.
    static constexpr const char* writing = "write files";
    /// Runs on a worker with its own copies of its inputs, and returns what to do on the GUI thread afterwards.
    using Work = std::function<std::function<void()>(Progress&)>;

    explicit Jobs(QObject* parent = nullptr);
    ~Jobs() override;

    void start(const Task& task, Work work);
    /// From a worker: has `message` run on the GUI thread, after those posted before it.
    void post(std::function<void()> message);
    void cancel(const Task& task);
    void cancelAll();
    /// For the user: tracking, a calibration and a sweep keep what they have.
    void interruptAll();
    void interrupt(const Task& task);

    bool busy(const Task& task) const;
    /// The oldest job that is still wanted; null if there is none.
    const Progress* current() const;

Q_SIGNALS:
    void changed();
    /// The user has stopped all work.
    void interrupted();
    void failed(const QString& message);
    void posted(QPrivateSignal /*tag*/);

private:
    struct Job {
        Task task;
        Progress progress;
        std::jthread thread;
    };

    void deliver();
    void finish(std::list<Job>::iterator job, const std::function<void()>& then);

    std::mutex mutex_; ///< ours and not Qt's, so that ThreadSanitizer can check what is handed over
    std::queue<std::function<void()>> messages_;
    std::list<Job> jobs_;
};

/// What to tell the user about the exception that is being handled.
QString currentErrorMessage();

} // namespace drover
