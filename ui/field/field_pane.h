#pragma once

#include "ui/document/document.h"
#include "ui/field/animal_marker.h"
#include "ui/field/clip_export.h"
#include "ui/field/field_editor.h"
#include "ui/field/field_view.h"
#include "ui/field/footage_playback.h"
#include "ui/field/ground_layers.h"
#include "ui/field/live_playback.h"
#include "ui/field/mend_bar.h"
#include "ui/field/recorded_playback.h"
#include "ui/field/transport_bar.h"
#include "ui/field/view_bar.h"

#include <QElapsedTimer>
#include <QTimer>

class QBoxLayout;

namespace drover {

/// The middle of the window: the simulated herd, the real one, or both on one clock and one scale.
class FieldPane : public QWidget {
    Q_OBJECT

public:
    explicit FieldPane(Document& document, QWidget* parent = nullptr);

    ViewBar& viewBar() { return *viewBar_; }
    DrawBar& drawBar() { return *drawBar_; }
    MendBar& mendBar() { return *mendBar_; }
    TransportBar& transport() { return *transport_; }

    /// Whether it offers the tools that mend tracks.
    void setMending(bool mending);

    /// Makes the clip of what is on view, on any thread.
    std::function<FieldClip(Progress&)> clipOnView(bool everyClip) const;

private:
    /// A view, and what it plays; null while there is nothing yet.
    struct Side {
        FieldView* view = nullptr;
        const Playback* playback = nullptr;
        std::shared_ptr<const std::vector<KeptPath>> keptPaths;
    };

    void connectControls();
    void takeResults();
    void takeStudy();
    void takeLiveScenario();
    void updateLayers() { layers_.update(live_.backdrop(), viewBar_->options().map); }
    // These are in field_pane_footage.cpp.
    void connectFootage();
    void takeFootage();
    /// The recording whose footage is shown without tracks, as it has none yet or is being marked; or null.
    const RecordingEntry* untrackedRecording() const;
    /// Lays the footage under the recording. The tracks wait for its picture, so that the two never disagree.
    void addFootage(Picture& picture);
    void addMending(Picture& picture);
    void shade(Picture& picture);
    /// Sets the view and the pace for another scenario or model.
    void presentScenario();
    void assignPlaybacks();
    /// With the ground and the fences.
    Backdrop backdropOf(const Playback& playback) const;
    void arrange();
    void fitCameras();
    void zoomBy(double factor);

    /// The live run keeps the clock whenever it is on view. Otherwise the recording does.
    bool liveLeads() const;
    const Playback* leader() const;
    double& clock() { return liveLeads() ? liveTime_ : recordedTime_; }
    void tick();
    void stepOnce();
    void seek(double time);
    void draw();

    Document& document_;
    ViewBar* viewBar_;
    std::array<Side, 2> sides_; ///< simulated, then real
    QBoxLayout* views_ = nullptr;
    TransportBar* transport_;
    DrawBar* drawBar_;
    MendBar* mendBar_;
    AnimalMarker* marker_ = nullptr;
    FieldEditor* editor_ = nullptr;
    LivePlayback live_;
    GroundLayers layers_{document_};
    std::optional<RecordedPlayback> real_;
    std::optional<RecordedPlayback> like_;
    std::optional<FootagePlayback> untracked_;
    std::shared_ptr<const Tracking> soFar_; ///< of that footage, while it is being tracked
    Marking marking_ = Marking::nothing;
    Marks marks_ = Marks::detect;
    Files untrackedFiles_;
    bool mending_ = false;
    bool hadStill_ = false;
    bool wasLike_ = false;
    bool wasByHand_ = false;
    const HerdModelEntry* lastModel_ = nullptr;

    QTimer timer_;
    QElapsedTimer sinceTick_;
    double liveTime_ = 0;
    double recordedTime_ = 0;
    bool awaitsLive_ = true; ///< the worker has not yet reached the moment that is to be shown
    bool cameraIsFitted_ = true;
    double shadingTop_ = 0;
};

} // namespace drover
