#include "ui/field/field_pane.h"

#include "analysis/figures/quality_figure.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/breakdown_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/study/facts.h"
#include "ui/field/dog_handler.h"
#include "ui/field/framing.h"
#include "ui/field/replay_bar.h"

#include <QAction>
#include <QBoxLayout>

namespace drover {
namespace {

constexpr int millisecondsPerFrame = 16;
/// The pace of a recording that has no frame rate. It is never shown as a time.
constexpr double framesPlayedPerSecond = 25;

void noteIfOutOfDate(const Document& document, Scene& scene) {
    if (document.simulatedIsStale()) scene.note = FieldPane::tr("Out of date: the settings have changed");
    if (document.lawHasChanged()) scene.note = FieldPane::tr("Out of date: the law has changed");
}

} // namespace

FieldPane::FieldPane(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), viewBar_(new ViewBar),
      sides_{{{new FieldView("simulatedView")}, {new FieldView("realView")}}}, transport_(new TransportBar),
      drawBar_(new DrawBar), mendBar_(new MendBar(document, *sides_[1].view)), live_(document.live()) {
    views_ = new QBoxLayout(QBoxLayout::TopToBottom);
    views_->setSpacing(3);
    views_->addWidget(sides_[1].view);
    views_->addWidget(sides_[0].view);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 2);
    column->setSpacing(3);
    column->addWidget(viewBar_);
    column->addWidget(drawBar_);
    column->addWidget(mendBar_);
    column->addWidget(makeReplayBar(document));
    column->addLayout(views_, 1);
    column->addWidget(transport_);

    // The filter that is installed last is asked first, so a drawing tool comes before the dog.
    connect(new DogHandler(document, *sides_[0].view), &DogHandler::steered, this,
            [this] { transport_->play->setChecked(true); });
    editor_ = new FieldEditor(document, *sides_[0].view, *drawBar_);
    connect(editor_, &FieldEditor::sketchChanged, this, &FieldPane::draw);
    connectControls();
    connect(&document, &Document::momentWanted, this, [this](double time) {
        transport_->play->setChecked(false);
        if (liveLeads() || viewBar_->showing() == Showing::simulated) viewBar_->setShowing(Showing::real);
        viewBar_->showIds();
        seek(time);
    });
    connect(&document, &Document::liveMomentWanted, this, [this](double time) {
        transport_->play->setChecked(false);
        viewBar_->setShowing(Showing::simulated);
        seek(time);
    });
    connect(&document, &Document::scenarioOpened, this, &FieldPane::presentScenario);
    connectFootage();
    connect(&document, &Document::resultsChanged, this, &FieldPane::takeResults);
    connect(&document.keptRuns(), &KeptRuns::changed, this, &FieldPane::takeStudy);
    connect(&document, &Document::studyChanged, this, &FieldPane::takeStudy);
    connect(&document.recordings(), &Recordings::opened, this, [this] {
        if (marking_ == Marking::animals) return;
        cameraIsFitted_ = true;
        const Tracks& tracks = document_.data().tracks();
        // Collars are put on one by one, and may log only once a minute.
        const std::size_t herd = mostAtOnce(tracks);
        const auto together =
            std::ranges::find_if(tracks.frames, [&](const Frame& frame) { return 2 * frame.herdSize() > herd; });
        const bool isSlow = !tracks.units.timeInFrames() && cadenceOf(tracks).interval > 2;
        recordedTime_ = isSlow && together != tracks.frames.end()
                            ? playingTimes(tracks)[static_cast<std::size_t>(together - tracks.frames.begin())]
                            : 0;
        transport_->play->setChecked(true);
        transport_->setSpeed(isSlow ? 4 * cadenceOf(tracks).interval : 1);
        viewBar_->setShowing(Showing::real);
    });
    connect(&document, &Document::liveRestarted, this, [this] {
        liveTime_ = 0;
        awaitsLive_ = true;
        takeLiveScenario();
        if (cameraIsFitted_) fitCameras();
    });
    takeStudy();
    arrange();
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &FieldPane::tick);
    timer_.start(millisecondsPerFrame);
    sinceTick_.start();
}

void FieldPane::connectControls() {
    connect(viewBar_, &ViewBar::showingChanged, this, &FieldPane::arrange);
    connect(viewBar_, &ViewBar::optionsChanged, this, [this] {
        shadingTop_ = 0;
        updateLayers();
        draw();
    });
    connect(&layers_, &GroundLayers::fencesChanged, this, &FieldPane::arrange, Qt::QueuedConnection);
    connect(&layers_, &GroundLayers::changed, this, &FieldPane::draw);
    connect(viewBar_->fit, &QAction::triggered, this, [this] {
        viewBar_->follow->setChecked(false);
        fitCameras();
    });
    connect(viewBar_->follow, &QAction::triggered, this, &FieldPane::fitCameras);
    connect(mendBar_, &MendBar::selectionChanged, this, &FieldPane::draw);
    connect(mendBar_, &MendBar::touched, this, [this] { transport_->play->setChecked(false); });
    connect(&document_, &Document::placeWanted, this, [this](Vec2 place) {
        cameraIsFitted_ = false;
        viewBar_->follow->setChecked(false);
        FieldView& view = *sides_[1].view;
        view.setCamera(place, std::max(view.camera().zoom, 25 / view.picture().backdrop.bodyLength));
    });
    connect(transport_, &TransportBar::sought, this, &FieldPane::seek);
    connect(transport_->step, &QAction::triggered, this, &FieldPane::stepOnce);
    connect(transport_->reset, &QAction::triggered, this, [this] {
        if (liveLeads()) document_.running().restart();
        seek(0);
    });
    for (const Side& side : sides_) {
        connect(side.view, &FieldView::zoomed, this, &FieldPane::zoomBy);
        connect(side.view, &FieldView::resized, this, [this] {
            if (cameraIsFitted_) fitCameras();
        });
        connect(side.view, &FieldView::panned, this, [this, moved = side.view] {
            cameraIsFitted_ = false;
            viewBar_->follow->setChecked(false);
            // A run like the recording shares its ground.
            for (const Side& other : sides_)
                if (like_ && !liveLeads()) other.view->setCamera(moved->camera().centre, moved->camera().zoom);
        });
    }
}

void FieldPane::setMending(bool mending) {
    mending_ = mending;
    assignPlaybacks();
}

void FieldPane::takeLiveScenario() {
    live_.setScenario(document_.running().scenario(), real_ ? real_->backdrop().habitat : Habitat::pasture);
    sides_[0].keptPaths = std::make_shared<const std::vector<KeptPath>>(
        liveLeads() ? keptPathsOn(document_.running().scenario(), document_.keptRuns()) : std::vector<KeptPath>());
    updateLayers();
    const bool draws = liveLeads() && document_.running().replayTitle().isEmpty();
    drawBar_->setVisible(draws);
    if (!draws && drawBar_->tool() != Tool::look) drawBar_->setTool(Tool::look);
}

void FieldPane::takeStudy() {
    takeLiveScenario();
    const bool like = document_.running().isLikeData();
    if (std::exchange(wasLike_, like) != like) viewBar_->setShowing(like ? Showing::both : Showing::simulated);
    const HerdModelEntry* model = &document_.running().scenario().model();
    const bool byHand = document_.running().isPlayedByHand();
    const bool otherModel = std::exchange(lastModel_, model) != model;
    if (std::exchange(wasByHand_, byHand) != byHand || otherModel) presentScenario();
    draw();
}

void FieldPane::presentScenario() {
    if (document_.running().isLikeData()) return;
    viewBar_->setShowing(Showing::simulated);
    transport_->setSpeed(live_.backdrop().playSpeed);
    transport_->play->setChecked(!document_.running().isPlayedByHand()); // a game's clock waits for the first move
    if (document_.running().isPlayedByHand() || drawBar_->tool() != Tool::look)
        drawBar_->setTool(Tool::look); // which also gives the view the keys
}

void FieldPane::takeResults() {
    const AnalysedRecording& recorded = document_.data();
    const AnalysedRecording likeRun = document_.likeRun();
    const Marks marks = readSettings<FigureSettings>(document_.study().settings).marks;
    const bool newData = recorded && (std::exchange(marks_, marks) != marks || !real_ || real_->subject() != recorded);
    const bool newLike = likeRun != (like_ ? like_->subject() : AnalysedRecording());
    const bool otherTracks = (newData && (!real_ || real_->subject().recording != recorded.recording)) ||
                             static_cast<bool>(likeRun) != like_.has_value();
    // After an edit of the tracks, the view stays where the user has put it.
    const bool sameGround = real_ && recorded && real_->subject().recording->name == recorded.recording->name &&
                            real_->subject().units() == recorded.units();
    if (!recorded) {
        real_.reset();
        like_.reset();
    } else if (newData || newLike) {
        const QString name = QString::fromStdString(recorded.recording->name);
        real_.emplace(recorded, recorded,
                      recorded.tracks().simulated ? tr("%1 (simulated)").arg(name) : tr("Recorded: %1").arg(name),
                      marks);
        if (likeRun)
            like_.emplace(likeRun, recorded, tr("Simulated"), marks);
        else
            like_.reset();
    }
    if (real_) real_->takeStatesOf(document_.evaluator().latest(breakdownStage(analysisStage())));
    if (like_) like_->takeStatesOf(document_.evaluator().latest(breakdownStage(simulationAnalysisStage())));
    if (otherTracks && !liveLeads() && marking_ != Marking::animals && !(sameGround && !cameraIsFitted_))
        arrange();
    else
        assignPlaybacks();
    updateLayers();
    takeFootage();
}

std::function<FieldClip(Progress&)> FieldPane::clipOnView(bool everyClip) const {
    FieldClip clip{.options = viewBar_->options(), .speed = transport_->speed(), .marks = marks_};
    if (real_ && viewBar_->showing() != Showing::simulated) clip.sides.push_back(real_->subject());
    if (like_ && !liveLeads() && viewBar_->showing() != Showing::real) clip.sides.push_back(like_->subject());
    if (liveLeads())
        clip.backdrop = live_.backdrop();
    else if (!everyClip)
        clip.onlyClipAt = recordedTime_;
    return [clip, shots = document_.live().snapshots(), scenario = document_.running().scenario()](Progress& progress) {
        FieldClip whole = clip;
        if (clip.backdrop) {
            const auto run = std::make_shared<const Recording>(
                Recording{.tracks = tracksOf(shots, scenario, progress), .name = scenario.name});
            whole.sides.insert(whole.sides.begin(),
                               {run, std::make_shared<const Analysis>(analyse(run->tracks, {}, progress))});
        }
        if (whole.sides.empty() || whole.sides[0].tracks().frames.empty())
            throw Error("There is nothing on view to export yet.");
        return whole;
    };
}

void FieldPane::assignPlaybacks() {
    sides_[0].playback = &live_;
    if (document_.running().isLikeData()) sides_[0].playback = like_ ? &*like_ : nullptr;
    sides_[1].playback = real_ ? &*real_ : nullptr;
    if (untracked_) sides_[1].playback = &*untracked_;
    transport_->clips().setRecording(real_ && !untracked_ && !liveLeads() ? real_->subject().recording : nullptr);
    // One that is out of date stays until the next is there, so that the view keeps its size.
    const bool showsStates = real_ && !untracked_ && !liveLeads() && !mending_;
    transport_->states().setBreakdown(showsStates ? document_.evaluator().latest(breakdownStage(analysisStage()))
                                                  : nullptr);
    mendBar_->setVisible(mending_ && viewBar_->showing() == Showing::real && real_ && !untracked_ &&
                         real_->subject().tracks().hasIdentities);
}

Backdrop FieldPane::backdropOf(const Playback& playback) const {
    Backdrop backdrop = live_.withItsArena(playback.backdrop());
    layers_.furnish(backdrop, &playback == &live_);
    return backdrop;
}

void FieldPane::arrange() {
    assignPlaybacks();
    sides_[0].view->setVisible(viewBar_->showing() != Showing::real);
    sides_[1].view->setVisible(viewBar_->showing() != Showing::simulated);
    takeLiveScenario();
    viewBar_->follow->setChecked(std::ranges::any_of(sides_, [this](const Side& side) {
        return !side.view->isHidden() && side.playback != nullptr && backdropOf(*side.playback).roams;
    }));
    shadingTop_ = 0;
    fitCameras();
}

void FieldPane::fitCameras() {
    cameraIsFitted_ = true;
    const bool follow = viewBar_->follow->isChecked();
    if (leader() != nullptr && viewBar_->showing() == Showing::both) {
        const QSizeF room = views_->geometry().size();
        const auto zoomIn = [&](QSizeF viewport) { return zoomToFit(backdropOf(*leader()), follow, viewport); };
        const bool stacks = zoomIn({room.width(), room.height() / 2}) > zoomIn({room.width() / 2, room.height()});
        views_->setDirection(stacks ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    }
    const auto ownZoom = [this, follow](const Side& side) {
        return zoomToFit(backdropOf(*side.playback), follow, side.view->size());
    };
    const bool oneScale = viewBar_->showing() == Showing::both && sides_[0].playback != nullptr &&
                          sides_[1].playback != nullptr &&
                          sides_[0].playback->backdrop().units.length == sides_[1].playback->backdrop().units.length;
    for (const Side& side : sides_)
        if (side.playback != nullptr)
            side.view->setCamera(backdropOf(*side.playback).centre,
                                 oneScale ? std::min(ownZoom(sides_[0]), ownZoom(sides_[1])) : ownZoom(side));
    draw();
}

void FieldPane::zoomBy(double factor) {
    if (leader() == nullptr) return;
    const FieldView& leading = *sides_[sides_[0].view->isHidden() ? 1 : 0].view;
    const double bodyPixels = factor * leading.camera().zoom * leader()->backdrop().bodyLength;
    if ((factor > 1 && bodyPixels > 200) || (factor < 1 && bodyPixels < 1e-3)) return;
    cameraIsFitted_ = false;
    for (const Side& side : sides_) side.view->setCamera(side.view->camera().centre, factor * side.view->camera().zoom);
}

bool FieldPane::liveLeads() const {
    return !document_.running().isLikeData() && viewBar_->showing() != Showing::real;
}

const Playback* FieldPane::leader() const {
    return liveLeads() ? &live_ : sides_[1].playback;
}

void FieldPane::tick() {
    const double elapsed = std::min(0.1, static_cast<double>(sinceTick_.nsecsElapsed()) / 1e9);
    sinceTick_.restart();
    const Playback* playback = leader();
    if (playback == nullptr) return;
    const Range times = playback->times();
    if (transport_->play->isChecked() && !transport_->scrubbing() && !times.empty()) {
        const double advance =
            elapsed * transport_->speed() * (playback->backdrop().units.timeInFrames() ? framesPlayedPerSecond : 1);
        if (liveLeads()) {
            // The clock waits for a worker that cannot keep up, and the worker stays a little ahead of the clock.
            liveTime_ = std::clamp(liveTime_ + advance, times.low, std::max(times.high, liveTime_));
            document_.live().runUntil(liveTime_ + 2 * advance);
        } else if (soFar_) {
            recordedTime_ = static_cast<double>(soFar_->camera.firstFrame + std::ssize(soFar_->camera.times) - 1);
        } else {
            recordedTime_ = recordedTime_ + advance > times.high ? 0 : recordedTime_ + advance;
        }
        draw();
    } else if (awaitsLive_ && liveLeads()) {
        draw();
    }
}

void FieldPane::stepOnce() {
    transport_->play->setChecked(false);
    if (leader() == nullptr) return;
    const double frame = leader()->frameTime();
    seek((std::floor(clock() / frame + 1e-6) + 1) * frame);
}

void FieldPane::seek(double time) {
    if (leader() == nullptr) return;
    clock() = liveLeads() ? time : leader()->times().clamp(time);
    if (liveLeads()) document_.live().runUntil(time);
    draw();
}

void FieldPane::addMending(Picture& picture) {
    addFootage(picture);
    picture.selected = document_.selected();
    if (const QString hint = mendBar_->hint(); mendBar_->isVisible() && !hint.isEmpty())
        picture.scene.note += "\n" + hint;
}

void FieldPane::shade(Picture& picture) {
    picture.shading = shadingValues(picture.scene, picture.options.colourBy, picture.backdrop.period);
    shadingTop_ = shadingTop(picture.options.colourBy, picture.shading, shadingTop_);
    picture.shadingTop = shadingTop_ > 0 ? shadingTop_ : 1;
}

void FieldPane::draw() {
    const DrawOptions options = viewBar_->options();
    const Range times = leader() != nullptr ? leader()->times() : Range::none();
    if (liveLeads()) awaitsLive_ = times.high < liveTime_ - 1e-6 * live_.frameTime();
    for (const Side& side : sides_) {
        if (side.view->isHidden()) continue;
        const bool simulated = &side == sides_.data();
        Picture picture{.options = options, .map = layers_.mapOf(simulated), .keptPaths = side.keptPaths};
        if (side.playback == nullptr) {
            picture.backdrop.title = simulated ? tr("Simulated") : tr("Recording");
            picture.scene.note = tr("Not ready yet");
        } else {
            // Beside the live run, a recording plays in a loop.
            const double length = side.playback->times().size();
            const bool loops = liveLeads() && !simulated && length > 0;
            picture.backdrop = backdropOf(*side.playback);
            picture.scene = side.playback->sceneAt(loops ? std::fmod(clock(), length) : clock(), options.trails);
            if (!simulated) addMending(picture);
            shade(picture);
            if (simulated && liveLeads() && drawBar_->tool() != Tool::look) {
                picture.sketch = editor_->sketch();
                picture.scene.note = drawBar_->hint();
            }
            if (simulated && like_ && !liveLeads()) noteIfOutOfDate(document_, picture.scene);
        }
        side.view->setPicture(std::move(picture), viewBar_->follow->isChecked());
    }
    if (leader() != nullptr) transport_->showTime(clock(), times, leader()->backdrop().units);
    if (!liveLeads()) Q_EMIT document_.momentShown(recordedTime_);
}

} // namespace drover
