#pragma once

#include "analysis/figures/colours.h"
#include "ui/document/live_run.h"

#include <QObject>

namespace drover {

/// A live run, thinned to what a plot and a path need.
struct RunTrace {
    struct Moment {
        double time = 0;
        double goalDistance = missing;
        FrameMeasures measures;
        std::vector<Vec2> dogs;
    };

    Scenario scenario;
    std::vector<Moment> moments;
    std::string outcome; ///< as what follows "The herd"
    int number = 0;      ///< from 1; 0 for the run that is going on
    Colour colour = ink::blue;

    /// As far as `run` has got, or only until `end`.
    static RunTrace of(const LiveRun& run, const Scenario& scenario, double end = infinity);
};

/// Runs that the user keeps, to set later ones against. They are no part of the study.
class KeptRuns : public QObject {
    Q_OBJECT

public:
    const std::vector<RunTrace>& all() const { return runs_; }
    /// Each has a colour of its own.
    bool isFull() const { return runs_.size() + 1 >= ink::all.size(); }
    /// Its dogs, and the first settings in which it differs from the others and from `present`.
    std::string nameOf(const Scenario& scenario, const Scenario& present) const;

    /// Up to its arrival, if it has had one.
    void keep(const LiveRun& run, const Scenario& scenario);
    void forget(int number);
    void clear();

Q_SIGNALS:
    void changed();

private:
    std::vector<RunTrace> runs_;
    int lastNumber_ = 0;
};

} // namespace drover
