#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <functional>
#include <list>
#include <mutex>
#include <queue>
#include <thread>

namespace drover {

/// Runs long work off the GUI thread. A new job in a lane cancels the one before it, whose result is dropped.
class Jobs : public QObject {
    Q_OBJECT

public:
    enum class Lane : std::uint8_t {
        open,
        data,
        law,
        simulationAnalysis,
        checks,
        compare,
        calibrate,
        sweep,
        replay,
        verify,
        files
    };
    /// Runs on a worker with its own copies of its inputs, and returns what to do on the GUI thread afterwards.
    using Work = std::function<std::function<void()>(Progress&)>;

    explicit Jobs(QObject* parent = nullptr);
    ~Jobs() override;

    /// Jobs that write files are never replaced by later ones.
    void start(Lane lane, Work work);
    /// From a worker: has `message` run on the GUI thread, after those posted before it.
    void post(std::function<void()> message);
    void cancel(Lane lane);
    void cancelAll();
    /// For the user: tracking, a calibration and a sweep keep what they have.
    void interruptAll();
    void interrupt(Lane lane);

    bool busy(Lane lane) const;
    /// The oldest job that is still wanted; null if there is none.
    const Progress* current() const;

Q_SIGNALS:
    void changed();
    void failed(const QString& message);
    void posted(QPrivateSignal /*tag*/);

private:
    struct Job {
        Lane lane = Lane::data;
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
