#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <functional>
#include <list>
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

    using QObject::QObject;
    ~Jobs() override;

    /// Jobs that write files are never replaced by later ones.
    void start(Lane lane, Work work);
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

private:
    struct Job {
        Lane lane = Lane::data;
        Progress progress;
        std::jthread thread;
    };

    void finish(std::list<Job>::iterator job, const std::function<void()>& then);

    std::list<Job> jobs_;
};

/// What to tell the user about the exception that is being handled.
QString currentErrorMessage();

} // namespace drover
