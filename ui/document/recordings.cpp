#include "ui/document/recordings.h"

#include "analysis/figures/quality_figure.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/read_entry.h"
#include "analysis/study/recording_list.h"
#include "analysis/study/study_sources.h"
#include "ui/document/document.h"

#include <algorithm>
#include <numeric>

namespace drover {
namespace {

constexpr const char* openingTask = "open data";

std::optional<Value> valueIn(const RecordingEntry& entry, const std::string& key) {
    const auto found = entry.settings.find(key);
    return found != entry.settings.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace

Recordings::Recordings(Document& document) : document_(document) {
    connect(&document, &Document::studyChanged, this, &Recordings::followTheStudy);
    connect(&document, &Document::studyReplaced, this, [this] { awaitsResults_ = false; });
    connect(
        &document, &Document::resultsChanged, this,
        [this] {
            if (awaitsResults_ && !document_.dataIsStale() && std::exchange(awaitsResults_, false)) Q_EMIT opened();
        },
        Qt::QueuedConnection); // after the pages have taken those results
}

void Recordings::open(const Opening& opening) {
    document_.jobs().start(openingTask,
                           [this, opening, settings = document_.study().section("analysis.write_samples")](
                               Progress& progress) -> std::function<void()> {
                               Study found{.settings = settings};
                               const Warnings passedOver =
                                   openRecordings(found, opening.files, {}, opening.reading, Tables::apart, progress);
                               tieToFootage(found.recordings, progress);
                               Evaluator read(found);
                               try {
                                   if (found.recordings.size() == 1 && !needsTracking(found.recordings[0])) {
                                       verifySources(found, progress);
                                       read.setStudy(found);
                                       read.update(readStage(), {progress});
                                   }
                               } catch (const NeedsSettings&) {
                                   return [this, opening, message = currentErrorMessage()] {
                                       Q_EMIT document_.failed(message);
                                       Q_EMIT needSettings(opening);
                                   };
                               }
                               return [this, replaces = opening.replaces, read, passedOver] {
                                   take(read.study().recordings, replaces, read);
                                   if (!passedOver.empty())
                                       Q_EMIT document_.failed(QString::fromStdString(joined(passedOver)));
                               };
                           });
}

void Recordings::take(std::vector<RecordingEntry> found, bool replaces, const Evaluator& read) {
    const Study before = document_.study();
    document_.checksums().takeFrom(read.study());
    replaces = replaces || before.hasOnlyTheSample();
    const bool isFirst = before.hasOnlyTheSample() && !document_.data(); // then its settings were given for these
    const auto change = [&](Study& study) {
        if (!replaces)
            addRecordings(study, found, lastRead());
        else if (isFirst)
            study.recordings = found;
        else
            replaceRecordings(study, found);
    };
    Study after = before;
    change(after);
    if (!replaces && after == before) {
        Q_EMIT document_.said(tr("That is in the study already."));
    } else {
        Evaluator& results = document_.evaluation().change();
        const Stage first = recordingStage(found[0].label());
        if (read.isFresh(first) && after.recordings.back().label() == found[0].label()) {
            results.forget(first);
            results.take(first, read);
        }
        if (replaces && !read.isFresh(first))
            results.forget(analysisStage()); // or it would pass for that of the new data
        document_.edit(replaces ? tr("Open data") : tr("Add recordings"), change);
        choose({});
        if (replaces && !before.hasOnlyTheSample()) Q_EMIT replaced();
    }
    awaitsResults_ = true;
    document_.showRecording();
    document_.refresh();
    if (std::ranges::any_of(found, [](const RecordingEntry& one) { return !one.footage().empty(); }))
        Q_EMIT footageOpened();
}

bool Recordings::isOpening() const {
    return document_.jobs().busy(openingTask);
}

void Recordings::followTheStudy() {
    const std::vector<RecordingEntry>& now = document_.study().recordings;
    for (const std::string& label : std::exchange(labels_, {})) {
        if (std::ranges::count(now, label, &RecordingEntry::label) > 0) continue;
        // What was tracked stays, for an undo.
        document_.evaluation().cancel(trackingStage(label));
        document_.evaluation().cancel(recordingStage(label));
        document_.evaluation().change().forget(recordingStage(label));
        document_.refresh(); // another may have waited for its turn
    }
    labels_.clear();
    std::ranges::transform(now, std::back_inserter(labels_), &RecordingEntry::label);
}

const RecordingEntry* Recordings::chosen() const {
    const std::vector<RecordingEntry>& all = document_.study().recordings;
    const auto found = all.size() == 1 ? all.begin() : std::ranges::find(all, chosen_, &RecordingEntry::label);
    return found != all.end() ? &*found : nullptr;
}

void Recordings::choose(const std::string& label) {
    if (std::exchange(chosen_, label) == label) return;
    Q_EMIT chosenChanged();
    const Recording* data = document_.data().recording.get();
    if (data == nullptr) return;
    const auto clip = std::ranges::find_if(data->tracks.clips, [&](const Clip& one) {
        return data->pooledFrom(one) != nullptr && data->pooledFrom(one)->name == label;
    });
    if (clip != data->tracks.clips.end()) Q_EMIT document_.momentWanted(playingTimes(data->tracks)[clip->firstFrame]);
}

const RecordingEntry* Recordings::onView() const {
    const Files shown = document_.footage().files();
    const std::vector<RecordingEntry>& all = document_.study().recordings;
    const auto found = std::ranges::find(all, shown, &RecordingEntry::footage);
    return shown.empty() || found == all.end() ? nullptr : &*found;
}

RecordingState Recordings::stateOf(const RecordingEntry& entry) const {
    const Evaluation& work = document_.evaluation();
    const Stage tracking = trackingStage(entry.label());
    const StageOf<Recording> reading = recordingStage(entry.label());
    const bool tracks = needsTracking(entry);
    if (const auto recording = work.results().fresh(reading)) {
        if (!tracks) return {tr("Read"), {}, recording};
        return {work.results().isCutShort(tracking) ? tr("Partly tracked") : tr("Tracked"), {}, recording};
    }
    if (const QString failure = (tracks ? work.failureOf(tracking) : "") + work.failureOf(reading); !failure.isEmpty())
        return {tr("Failed"), failure};
    if (tracks && work.isWorkingOn(tracking)) return {tr("Tracking…")};
    if (work.isWorkingOn(reading)) return {tr("Reading…")};
    return {document_.jobs().current() != nullptr ? tr("Waiting") : tr("Stopped")};
}

std::shared_ptr<const Tracking> Recordings::trackedSoFar(const RecordingEntry& entry) const {
    const StageOf<Tracking> stage = trackingStage(entry.label());
    return document_.evaluation().isWorkingOn(stage) ? document_.evaluation().soFar(stage) : nullptr;
}

std::vector<std::size_t> Recordings::concernedBy(const std::string& key) const {
    const std::vector<RecordingEntry>& all = document_.study().recordings;
    if (chosen() != nullptr) return {static_cast<std::size_t>(chosen() - all.data())};
    std::vector<std::size_t> every(all.size());
    std::iota(every.begin(), every.end(), 0);
    std::vector<std::size_t> some = every;
    std::erase_if(some, [&](std::size_t r) {
        if (key.starts_with("video.")) return all[r].footage().empty();
        if (std::error_code absent; key == "import.fps" && all[r].isFootage())
            return !is_directory(all[r].files[0], absent);
        const auto isAnotherScale = [&](const char* other) {
            return other != key && valueIn(all[r], other).value_or(false) != Value(false);
        };
        if (std::ranges::count(scaleKeys, key) > 0 && std::ranges::any_of(scaleKeys, isAnotherScale)) return true;
        const auto read = document_.evaluator().latest(recordingStage(all[r].label()));
        if (!read || all[r].settings.contains(key)) return false;
        return key == "import.fps" ? !read->conventions.lacksFrameRate
                                   : std::ranges::count(scaleKeys, key) > 0 && !read->conventions.lacksScale;
    });
    return some.empty() ? every : some;
}

bool Recordings::differIn(const std::string& key) const {
    const std::vector<RecordingEntry>& all = document_.study().recordings;
    const std::vector<std::size_t> some = concernedBy(key);
    return std::ranges::any_of(some, [&](std::size_t r) { return valueIn(all[r], key) != valueIn(all[some[0]], key); });
}

Settings Recordings::values() const {
    if (chosen() != nullptr) return chosen()->settings;
    Settings all;
    for (const RecordingEntry& one : document_.study().recordings) all.insert(one.settings.begin(), one.settings.end());
    std::erase_if(all, [&](const auto& setting) {
        return differIn(setting.first) ||
               !document_.study().recordings[concernedBy(setting.first)[0]].settings.contains(setting.first);
    });
    return all;
}

void Recordings::set(Study& study, const std::string& key, const std::optional<Value>& value) const {
    for (const std::size_t r : concernedBy(key)) setOwn(study.recordings[r], key, value);
    if (isOfOneRecording(key) || (chosen() != nullptr && study.recordings.size() > 1)) return;
    for (RecordingEntry& one : study.other) setOwn(one, key, value);
}

void Recordings::edit(const QString& description, const std::string& label,
                      const std::function<void(RecordingEntry&)>& change) {
    document_.edit(description, [&](Study& study) {
        if (const auto found = std::ranges::find(study.recordings, label, &RecordingEntry::label);
            found != study.recordings.end())
            change(*found);
    });
}

const Recording* Recordings::lastRead() const {
    return document_.evaluator().latest(readStage()).get();
}

} // namespace drover
