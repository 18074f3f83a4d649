#pragma once

#include "analysis/study/evaluator.h"
#include "ui/document/jobs.h"

namespace drover {

/// An Evaluator that works in the background, one stage to a job.
class Evaluation : public QObject {
    Q_OBJECT

public:
    explicit Evaluation(Jobs& jobs) : jobs_(jobs) {}

    const Evaluator& results() const { return evaluator_; }
    /// For all but starting work. It sends no signal.
    Evaluator& change() { return evaluator_; }

    /// Starts the first stage that is out of date among this one and those that it needs. One that failed or was
    /// cancelled is not started for the same inputs until `retry`.
    void want(const Stage& stage);
    void retry(const Stage& stage);
    void retryAll();
    void cancel(const Stage& stage);
    /// Those that wait for their turn count as cancelled.
    void stopWaiting();
    bool isWorkingOn(const Stage& stage) const { return jobs_.busy(stage.name); }

    bool waitsForItsTurn(const Stage& stage) const { return attemptAt(stage).waits; }
    /// Why the work for its present inputs failed; empty if it did not.
    QString failureOf(const Stage& stage) const { return attemptAt(stage).failure; }
    /// What a stage that is being worked on has so far, or else its result if that is up to date; or null.
    template <class Result>
    std::shared_ptr<const Result> soFar(const StageOf<Result>& stage) const {
        const auto attempt = attempts_.find(stage.name);
        if (isWorkingOn(stage) && attempt != attempts_.end() && attempt->second.key == evaluator_.keyOf(stage))
            return std::static_pointer_cast<const Result>(attempt->second.soFar);
        return evaluator_.fresh(stage);
    }

Q_SIGNALS:
    /// Also after a failure.
    void finished();
    void advanced();

private:
    struct Attempt {
        std::string key;
        AnyResult soFar;
        bool waits = false;
        QString failure;
    };

    Attempt attemptAt(const Stage& stage) const;
    void start(const Stage& stage);

    Jobs& jobs_;
    Evaluator evaluator_;
    std::map<std::string, Attempt> attempts_;
    Jobs::Task turn_; ///< the latest of the stages that take turns
};

} // namespace drover
