#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/groups/breakdown.h"
#include "ui/field/scene.h"

namespace drover {

/// Tracks played with their clips end to end.
class RecordedPlayback : public Playback {
public:
    /// Plays `subject` on the clock of `timing`: itself, or the recording that it was simulated to be like.
    RecordedPlayback(AnalysedRecording subject, const AnalysedRecording& timing, const QString& title, Marks marks);

    const AnalysedRecording& subject() const { return subject_; }
    /// They are shown if it is of the subject. It may be null.
    void takeStatesOf(std::shared_ptr<const Breakdown> breakdown) {
        breakdown_ = breakdown && breakdown->data == subject_ ? std::move(breakdown) : nullptr;
    }
    const Backdrop& backdrop() const override { return backdrop_; }
    Range times() const override { return {0, duration_}; }
    double frameTime() const override { return interval_; }
    Scene sceneAt(double time, bool withTrails) const override;
    /// When a frame of one of its clips plays; none if the tracks lack that frame.
    std::optional<double> timeOfFrame(const Clip& clip, std::int64_t number) const;
    /// The times of the clip that plays at `time`.
    Range clipAround(double time) const;

private:
    struct Stretch {
        double start = 0;           ///< on the playing clock
        double firstTime = 0;       ///< the recording's own time at that moment
        const Clip* clip = nullptr; ///< null if the subject lacks this clip
    };

    void setBackdrop(const AnalysedRecording& timing, const QString& title, Habitat habitat);
    void addStates(const Frame& frame, Scene& scene) const;
    void addTrails(std::span<const Frame> past, Scene& scene) const;

    AnalysedRecording subject_;
    std::shared_ptr<const Breakdown> breakdown_;
    Backdrop backdrop_;
    std::vector<Stretch> stretches_;
    double interval_;
    double duration_ = 0;
};

} // namespace drover
