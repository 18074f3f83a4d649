#include "ui/panes/tracks_page.h"

#include "analysis/figures/quality_figure.h"
#include "analysis/study/mending.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

namespace drover {
namespace {

QString decisionName(bool merges) {
    return merges ? TracksPage::tr("Accept a merge") : TracksPage::tr("Refuse a merge");
}

} // namespace

TracksPage::TracksPage(Document& edited)
    : Page(edited, "tracksAnswer"), bars_(new TrackBars(edited)), question_(makeText("mergeQuestion")),
      accept_(makeButton(tr("Yes (Y)"), tr("They are one animal: merge the two tracks"), "mergeAccept")),
      refuse_(makeButton(tr("No (N)"), tr("They are two animals: do not suggest this again"), "mergeRefuse")),
      look_(makeButton(tr("Look (L)"),
                       tr("Show where the one track ends, and on the next press where the other begins"), "mergeLook")),
      back_(makeButton(tr("Back (B)"), tr("Take back the last answer"), "mergeBack")) {
    accept_->setShortcut(Qt::Key_Y);
    refuse_->setShortcut(Qt::Key_N);
    look_->setShortcut(Qt::Key_L);
    back_->setShortcut(Qt::Key_B);
    connect(accept_, &QPushButton::clicked, this, [this] { decide(true); });
    connect(refuse_, &QPushButton::clicked, this, [this] { decide(false); });
    connect(look_, &QPushButton::clicked, this, [this] { look(!isAtLater_); });
    connect(back_, &QPushButton::clicked, this, [this] {
        goesOn_ = true;
        if (canGoBack()) document().undoStack().undo();
    });
    add(question_);
    add(rowOf({look_, accept_, refuse_, back_}));
    add(bars_, 1);
    joining_ = new ParameterForm(edited, ParameterForm::among({"video.count", "video.gap"}));
    addControls(tr("Joining the tracks of footage"), {joining_});
    connect(&edited, &Document::resultsChanged, this, &TracksPage::takeClip);
    connect(&edited, &Document::momentShown, this, &TracksPage::takeMoment);
    connect(&edited.undoStack(), &QUndoStack::undoTextChanged, this, [this] { enable(*back_, canGoBack()); });
    showMerges();
}

void TracksPage::showEvent(QShowEvent* /*event*/) {
    takeClip();
}

bool TracksPage::canGoBack() const {
    const QString last = document().undoStack().undoText();
    return last == decisionName(true) || last == decisionName(false);
}

void TracksPage::takeMoment(double time) {
    if (!isVisible() || !recording_) return;
    const auto frame =
        static_cast<std::size_t>(std::upper_bound(times_.begin() + 1, times_.end(), time + 1e-7) - times_.begin() - 1);
    if (std::exchange(clipOnView_, recording_->tracks.frames[frame].clip) != clipOnView_) takeClip();
    bars_->showFrame(frame);
}

void TracksPage::takeClip() {
    if (!isVisible()) return;
    std::shared_ptr<const Recording> now = document().data().recording;
    if (now && !now->tracks.hasIdentities) now.reset();
    if (now) clipOnView_ = std::min(clipOnView_, now->tracks.clips.size() - 1);
    if (now != recording_ || clip_ != clipOnView_) {
        if (now && now != recording_) times_ = playingTimes(now->tracks);
        recording_ = now;
        clip_ = clipOnView_;
        merges_.reset();
        bars_->setClip(now, clip_);
        document().jobs().start("suggest merges", [this, now, clip = clip_](Progress& progress) {
            progress.begin("Looking for tracks to merge");
            return [this,
                    merges = now ? mergesSuggestedFor(*now, now->tracks.clips[clip]) : std::vector<SuggestedMerge>()] {
                bars_->setMerges(merges_.emplace(merges));
                showMerges();
                isAtLater_ = true;
                if (std::exchange(goesOn_, false)) look(false);
            };
        });
    }
    showMerges();
}

void TracksPage::showMerges() {
    const bool asks = merges_ && !merges_->empty() && !document().dataIsStale();
    for (QPushButton* button : {look_, accept_, refuse_}) enable(*button, asks);
    enable(*back_, canGoBack());
    question_->clear();
    enable(*joining_, std::ranges::any_of(document().study().recordings, &RecordingEntry::isFootage));
    if (!recording_) {
        answer().say(document().data() ? "This recording has no ids, so it has no tracks." : nothingAnalysed);
        return;
    }
    const Tracks& tracks = recording_->tracks;
    std::size_t most = 0;
    for (const Frame& frame : tracks.framesOf(tracks.clips[clip_]))
        most = std::max<std::size_t>(most, frame.end - frame.begin);
    Warnings warnings = recording_->warnings;
    std::erase_if(warnings, [](const Warning& one) {
        return !isAmong(one.code, "edit_not_applied more_animals_than_given detector_in_doubt");
    });
    answer().say(
        fmt::format("{} has {}, and at most {} at once. A gap in a bar is a time when that animal was not seen. "
                    "An orange line joins two tracks that may be one animal, by its motion, its size, its coat and "
                    "its place in the herd.",
                    tracks.clips.size() > 1 ? "This clip" : "The recording", counted(bars_->barCount(), "track"),
                    counted(most, "animal")),
        warnings);
    if (!asks) {
        question_->setText(merges_ && merges_->empty() ? tr("Drover has no merge to suggest.")
                                                       : tr("Drover is looking for tracks to merge."));
        return;
    }
    const auto& [earlier, later, chance] = merges_->front();
    const auto inWords = [&](SuggestedMerge::End end, std::string_view verb) {
        return fmt::format("{}, which {} in frame {}", tracks.animals[end.animal].id, verb,
                           tracks.frames[end.frame].number);
    };
    question_->setText(QString::fromStdString(
        fmt::format("Is {}, the same animal as {}? Drover thinks that {}. {}", inWords(earlier, "ends"),
                    inWords(later, "begins"), chance > 0.5 ? "likely" : "possible, but less likely than not",
                    merges_->size() > 1 ? fmt::format("It has {} more to suggest.", merges_->size() - 1)
                                        : "This is its last suggestion.")));
}

void TracksPage::look(bool atLater) {
    if (!merges_ || merges_->empty() || recording_ != document().data().recording) return;
    const SuggestedMerge merge = merges_->front();
    const SuggestedMerge::End end = atLater ? merge.later : merge.earlier;
    isAtLater_ = atLater;
    document().goTo(end.frame, end.animal);
    document().select(
        {recording_->tracks.animals[merge.earlier.animal].id, recording_->tracks.animals[merge.later.animal].id});
}

void TracksPage::decide(bool merges) {
    if (!merges_ || merges_->empty() || document().dataIsStale()) return;
    const std::shared_ptr<const Recording> recording = recording_;
    const Tracks& tracks = recording->tracks;
    const SuggestedMerge merge = merges_->front();
    const TrackEdit edit{merges ? TrackEdit::Verb::merge : TrackEdit::Verb::apart,
                         {tracks.animals[merge.earlier.animal].id},
                         {tracks.animals[merge.later.animal].id},
                         tracks.frames[merge.later.frame].number};
    goesOn_ = document().edit(decisionName(merges),
                              [&](Study& study) { addEdit(study, *recording, tracks.clips[clip_], edit); });
}

} // namespace drover
