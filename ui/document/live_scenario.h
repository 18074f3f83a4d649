#pragma once

#include "core/sim/scenario.h"

#include <QString>

namespace drover {

class Document;

/// Decides what the live run is running: the study's scenario, with the latest input found for its law, or a replay.
class LiveScenario {
public:
    LiveScenario(Document& document, Scenario first) : document_(document), scenario_(std::move(first)) {}

    const Scenario& scenario() const { return scenario_; }
    /// Whether the simulation on view is the one that is like the recording, and not the live run.
    bool isLikeData() const;
    bool isPlayedByHand() const { return !isLikeData() && scenario_.strategy().playedByHand; }

    void restart();
    /// Takes up the study's scenario, and starts again only if it must.
    void followStudy();

    /// Runs `replayed` in place of the study's, which stays as it is, until `endReplay` or an edit of that one.
    void replay(const Scenario& replayed, const QString& title);
    void endReplay();
    /// As `endReplay`, for a caller that then changes the study and restarts. False if there was none.
    bool dropReplay() { return std::exchange(replayTitle_, {}).has_value(); }
    /// Empty unless something is being replayed.
    QString replayTitle() const { return replayTitle_.value_or(QString()); }

private:
    void announce();

    Document& document_;
    Scenario scenario_;
    std::optional<QString> replayTitle_;
};

} // namespace drover
