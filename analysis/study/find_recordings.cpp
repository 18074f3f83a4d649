#include "analysis/study/find_recordings.h"

#include "analysis/import/data_files.h"
#include "analysis/import/read_recording.h"
#include "analysis/video/footage_files.h"
#include "analysis/video/split_flights.h"
#include "analysis/video/tied_tracks.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace drover {
namespace {

namespace fs = std::filesystem;

bool hasTables(const fs::path& folder) {
    try {
        return !findDataFiles({folder}).empty();
    } catch (const Error&) {
        return false;
    }
}

class Finding {
public:
    Finding(const Settings& reading, Tables tables, Progress& progress)
        : import_(readSettings<ImportSettings>(reading)), videosAre_(readSettings<VideoSettings>(reading).videos),
          tablesAre_(tables), progress_(progress) {}

    void add(const fs::path& source) {
        if (std::error_code absent; is_directory(source, absent))
            addFolder(source);
        else if (isBesideAVideo(source))
            besideVideos_.push_back(source);
        else if (std::ranges::count(videos_, source) == 0)
            (isFootage(source) ? videos_ : tables_).push_back(source);
    }

    FoundRecordings finish() && {
        // Alone, a camera's small copy is a video like any other.
        for (const fs::path& file : videos_.empty() ? besideVideos_ : Files())
            (isFootage(file) ? videos_ : tables_).push_back(file);
        std::ranges::stable_sort(videos_, [&, given = videos_](const fs::path& a, const fs::path& b) {
            const auto rankOf = [&](const fs::path& video) {
                return std::ranges::find(given, video.parent_path(), &fs::path::parent_path);
            };
            return a.parent_path() != b.parent_path() ? rankOf(a) < rankOf(b)
                                                      : naturalLess(a.stem().string(), b.stem().string());
        });
        const VideosAre how =
            videosAre_ == VideosAre::detect && import_.files == FilesAre::trials ? VideosAre::flights : videosAre_;
        for (Files& flight : flightsAmong(videos_, how, progress_)) found_.recordings.push_back({std::move(flight)});
        for (const fs::path& folder : images_) found_.recordings.push_back({{folder}});
        if (!tables_.empty() && ((tablesAre_ != Tables::apart && found_.recordings.empty()) || !addTablesApart()))
            found_.recordings.push_back({tables_});
        if (found_.recordings.empty()) found_.recordings.emplace_back();
        if (found_.recordings.size() > 1) nameApart(found_.recordings);
        return std::move(found_);
    }

private:
    /// None if it cannot be read; reading it in earnest will say why.
    std::optional<Recording> tryReading(const Files& sources) const {
        try {
            return readRecording(sources, import_, progress_);
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    void addFolder(const fs::path& folder) {
        const Files videos = foundBelow(folder, videosIn);
        if (isFootage(folder) && videosIn(folder).empty()) {
            images_.push_back(folder);
            return;
        }
        const bool holdsTables = tablesAre_ != Tables::ignored && hasTables(folder);
        if (videos.empty()) {
            const Files sets = holdsTables ? Files() : foundBelow(folder, [](const fs::path& one) {
                return isFootage(one) ? Files{one} : Files();
            });
            images_.insert(images_.end(), sets.begin(), sets.end());
            if (sets.empty()) tables_.push_back(folder);
        } else if (const auto tracks = holdsTables ? tryReading({folder}) : std::nullopt;
                   tracks && tracks->tracks.herdAnimals() > 1) {
            tables_.push_back(folder);
            found_.warnings.push_back(
                {"footage_not_tracked",
                 fmt::format("{} holds tracks, so its footage ({}{}) was not tracked. To use both, name the videos "
                             "beside the folder.",
                             folder.string(), videos[0].filename().string(),
                             videos.size() > 1 ? fmt::format(" and {} more", videos.size() - 1) : "")});
        } else {
            for (const fs::path& video : videos) add(video);
            if (holdsTables)
                found_.warnings.push_back(
                    {"tables_not_read",
                     folder.string() +
                         ": only its videos are used, as its other files could not be read as the tracks of a herd."});
        }
    }

    /// False if they are better left together: the animals of one herd, or positions that share a map.
    bool addTablesApart() {
        if (std::error_code absent; tables_.size() == 1 && !is_directory(tables_[0], absent)) return false;
        const std::optional<Recording> whole = tryReading(tables_);
        if (!whole) return addEachThatIsAHerd();
        const TrialLabels& files = whole->conventions.files;
        if (files.labels.size() < 2 || files.ofTrial.size() < whole->tracks.trials.size() ||
            whole->tracks.units.inFile.origin)
            return false;
        for (const std::string& file : files.labels) {
            std::vector<std::string> trials = whole->tracks.trials;
            std::erase_if(trials, [&](const std::string& trial) { return files.of(trial) != file; });
            // Under the name that its trials have when they are read together.
            const std::size_t end = trials[0].rfind(labelOf(file) + '/');
            found_.recordings.push_back(
                {{file},
                 trials.size() == 1 ? trials[0]
                                    : trials[0].substr(0, end == std::string::npos ? 0 : end + labelOf(file).size())});
        }
        for (const Warning& warning : whole->warnings)
            if (isAmong(warning.code, "copy_left_out notes_not_read empty_part")) found_.warnings.push_back(warning);
        return true;
    }

    /// Files that each can be read, but not together, may only lack a scale or a frame rate.
    bool addEachThatIsAHerd() {
        Files files;
        for (const fs::path& source : tables_)
            for (const FileGroup& group :
                 hasTables(source) ? findDataFiles({source}) : std::vector<FileGroup>{{.files = {source}}})
                files.insert(files.end(), group.files.begin(), group.files.end());
        std::vector<Units> units;
        for (const fs::path& file : files) {
            const std::optional<Recording> one = tryReading({file});
            if (!one || one->tracks.herdAnimals() < 2) return false;
            units.push_back(one->tracks.units);
        }
        if (std::ranges::count(units, units[0]) == std::ssize(units)) return false;
        for (const fs::path& file : files) found_.recordings.push_back({{file}});
        return true;
    }

    ImportSettings import_;
    VideosAre videosAre_;
    Tables tablesAre_;
    Progress& progress_;
    Files videos_;
    Files besideVideos_;
    Files images_;
    Files tables_;
    FoundRecordings found_;
};

} // namespace

FoundRecordings findRecordings(const Files& sources, const Settings& reading, Tables tables, Progress& progress) {
    Finding finding(reading, tables, progress);
    for (const fs::path& source : sources) finding.add(source);
    return std::move(finding).finish();
}

void tieToFootage(std::vector<RecordingEntry>& recordings, Progress& progress) {
    if (recordings.size() != 2 || !recordings[0].isFootage() || recordings[0].files.size() > 1 ||
        recordings[1].isFootage())
        return;
    RecordingEntry tracks{recordings[1].files, {}, recordings[1].settings};
    try {
        if (cameraFileBeside(tracks.files[0]).empty() &&
            !readRecording(tracks.files, {}, progress).conventions.lacksScale)
            return;
    } catch (const Error&) {
        progress.check(); // a table that needs settings is most likely a tracker's
    }
    tracks.settings["video.file"] = recordings[0].files[0].string();
    recordings = {std::move(tracks)};
}

void nameApart(std::vector<RecordingEntry>& recordings) {
    std::vector<std::string> labels(recordings.size());
    std::ranges::transform(recordings, labels.begin(), [](const RecordingEntry& one) { return lowered(one.label()); });
    std::set<std::string> taken;
    for (std::size_t r = 0; r < recordings.size(); ++r) {
        RecordingEntry& one = recordings[r];
        std::string stem = one.label();
        const bool isOld = !one.name.empty() && !taken.contains(labels[r]);
        if (!isOld && std::ranges::count(labels, labels[r]) > 1 && !one.files.empty())
            stem.insert(0, folderNameOf(one.files[0]).string() + '/');
        one.name = stem;
        for (int number = 2; !taken.insert(lowered(one.name)).second; ++number)
            one.name = fmt::format("{} ({})", stem, number);
    }
}

} // namespace drover
