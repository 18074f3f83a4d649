#include "analysis/study/tracks_of_format_1.h"

#include "analysis/study/result_cache.h"
#include "analysis/study/serialization.h"
#include "core/base/text_file.h"

#include <cereal/types/tuple.hpp>

namespace drover {

// The members as that release had them. The study under tests/files/0.2.0 shows if one of today's types has changed.
using LinkOf1 = std::tuple<std::int64_t, std::optional<double>, std::vector<FootageLink::Homography>>;
using ConventionsOf1 =
    std::tuple<std::array<bool, 7>, std::string, std::optional<bool>, std::optional<double>, TrialLabels>;

struct RecordingOf1 {
    Tracks tracks;
    std::array<std::string, 4> names; ///< its own, and those of its format, its encoding and its source of time
    LeftOut leftOut;
    Warnings warnings;
    std::vector<std::string> understood;
    std::vector<std::string> cleaning;
    std::set<std::string> classes;
    std::vector<std::string> parts;
    ConventionsOf1 conventions;
    std::shared_ptr<LinkOf1> footage;
};

namespace {

std::optional<Recording> uneditedTracksIn(const std::filesystem::path& file) {
    const std::string whole = readBytes(file, largestKeptResult);
    const std::size_t start = whole.find('\n') + 1;
    const std::string bytes = whole.substr(start);
    Checksum sum;
    sum.add(bytes);
    // Other kinds of result lie there too. Only a recording of footage has the format "video".
    if (!whole.substr(0, start).ends_with(sum.text() + '\n') ||
        bytes.find(encoded(std::string("video"))) == std::string::npos)
        return std::nullopt;
    auto old = decoded<RecordingOf1>(bytes);
    if (old.names[1] != "video" || !old.footage || !old.cleaning.empty()) return std::nullopt;
    auto& [firstFrame, fps, toGround] = *old.footage;
    return Recording{.tracks = std::move(old.tracks),
                     .footage =
                         shared(FootageLink{.firstFrame = firstFrame, .fps = fps, .toGround = std::move(toGround)})};
}

} // namespace

std::optional<Recording> tracksKeptBesideFormat1(const std::filesystem::path& studyFile) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(cacheFolderOf(studyFile), absent)) {
        try {
            if (auto tracks = entry.path().extension() == ".result" ? uneditedTracksIn(entry.path()) : std::nullopt)
                return tracks;
        } catch (const std::exception&) {
            continue; // another kind of result
        }
    }
    return std::nullopt;
}

} // namespace drover
