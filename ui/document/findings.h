#pragma once

#include "analysis/study/results.h"
#include "ui/document/document.h"

namespace drover {

/// The results of a Document that are worked out only when they are asked for: the law's checks, the comparison, the
/// calibration and the sweeps. Each getter gives null for one that no longer matches the study.
class Findings : public QObject {
    Q_OBJECT

public:
    explicit Findings(Document& document);

    Document& document() const { return document_; }

    /// Of the document's subject.
    std::shared_ptr<const LawChecks> checks() const;
    std::shared_ptr<const Comparison> comparison() const;
    std::shared_ptr<const Calibration> calibration() const;
    /// The costs of the search that is running, or of the last one.
    const std::vector<Generation>& history() const { return history_; }
    std::shared_ptr<const SweepResults> sweep(const Sweep& sweep) const;
    /// All that are fresh.
    Results results() const;

    // Each starts the work, unless it is done or cannot be done yet. One that failed is tried `again` only if told to.
    void wantChecks(bool again = false);
    void wantComparison(bool again = false);
    /// Fits the study's present scenario.
    void calibrate();
    /// Goes on from the runs that this computer has kept of it.
    void runSweep(const Sweep& sweep);
    /// Puts exactly that run in the view.
    void replay(const SweepPlan& plan, std::size_t run);

Q_SIGNALS:
    void changed();

private:
    struct CompareInputs {
        std::shared_ptr<const Recording> first;
        std::shared_ptr<const Recording> second;
        std::vector<std::filesystem::path> files;
        Settings settings;

        bool operator==(const CompareInputs&) const = default;
    };
    using CalibrateInputs = std::tuple<std::shared_ptr<const Recording>, std::optional<Scenario>, Settings>;

    CompareInputs compareInputs() const;
    CalibrateInputs calibrateInputs() const;
    Settings methodAnd(std::string_view prefix) const;
    void keep(std::shared_ptr<const SweepResults> results);

    Document& document_;
    AnalysedRecording checked_;
    std::shared_ptr<const LawChecks> checks_;
    CompareInputs compared_;
    std::shared_ptr<const Comparison> comparison_;
    CalibrateInputs calibrated_;
    std::shared_ptr<const Calibration> calibration_;
    std::vector<Generation> history_;
    std::vector<std::shared_ptr<const SweepResults>> sweeps_;
};

} // namespace drover
