#pragma once

#include "analysis/recording/footage_link.h"
#include "analysis/recording/raster.h"
#include "core/base/error.h"
#include "core/base/memo.h"
#include "core/tracks/tracks.h"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace drover {

/// The codes of a recording's warnings that later steps take back or act on.
namespace warning {
inline constexpr const char* lengthsUnscaled = "lengths_unscaled";
inline constexpr const char* telemetryScale = "telemetry_scale";
inline constexpr const char* detectorInDoubt = "detector_in_doubt";
inline constexpr const char* timeInFrames = "time_in_frames";
/// Those which say that their `setting` did nothing.
inline constexpr const char* idleSettings = "frame_rate_unused scale_unused role_unused columns_unused no_confidences";
} // namespace warning

/// Rows that were not used.
struct LeftOut {
    /// Of each cause, the places of this many are kept.
    static constexpr std::size_t mostPlaces = 1000;

    struct Place {
        std::string cause;
        std::string file;
        std::string where; ///< "line 12", or the frame and the id
    };

    std::map<std::string, std::size_t, std::less<>> counts; ///< by cause, which follows "rows with"
    std::vector<Place> places;
    std::size_t conflicts = 0; ///< the rows that repeat an animal and a frame, but at another place

    /// `where()` is called only if the place is kept.
    template <class Where>
    void add(std::string_view cause, const Where& where) {
        auto found = counts.find(cause);
        if (found == counts.end()) found = counts.emplace(cause, 0).first;
        if (++found->second <= mostPlaces) places.push_back({std::string(cause), {}, where()});
    }
    void merge(const LeftOut& more);
};

/// Something in the tracks that may be wrong, and was kept.
struct Flag {
    enum class Kind : std::uint8_t { gap, jump };

    Kind kind = Kind::gap;
    std::uint32_t frame = 0;  ///< index into Tracks::frames, of the observation after it
    std::uint32_t animal = 0; ///< index into Tracks::animals
    double size = 0;          ///< a gap's duration, or a jump's speed
};

/// The cells of the columns that Drover has no place for. They are kept only for samples.csv, but for
/// those of behavioural states.
struct ExtraColumns {
    std::vector<std::string> names;
    std::vector<std::vector<std::string>> rows; ///< a row may be shorter than `names`
    std::set<std::size_t> ofStates;             ///< the columns of states; pooled files may have several

    /// In the row of an Observation::extra; empty if it has none.
    std::string_view stateIn(std::uint32_t extra) const;
    /// Adds the rows of `more`, each cell under its own name.
    void append(ExtraColumns more);
};

/// What became of one column of a table.
struct ColumnFate {
    std::string name;
    std::string use; ///< a key of import.columns; empty if it is not used

    bool operator==(const ColumnFate&) const = default;
};

/// What a file says of its animals' classes and roles, and of its columns.
struct SourceReport {
    struct Class {
        std::size_t rows = 0;
        bool ownsAnId = false; ///< it is that of most rows of some animal
    };

    std::vector<ColumnFate> columns;
    std::map<std::string, Class, std::less<>> classes;
    bool statesRoles = false;

    void merge(const SourceReport& more);
};

/// What a reader found out that the tracks do not hold.
struct SourceConventions {
    bool yDown = false;          ///< image coordinates, not yet flipped
    bool geographic = false;     ///< longitude and latitude, not yet projected
    bool calendarTime = false;   ///< seconds since 1970 or since midnight, not yet counted from the start
    bool numberedFrames = true;  ///< the source numbers its frames
    bool assumesSeconds = false; ///< times are numbers with no unit
    bool hasConfidences = false;
    bool leavesIdsOut = false;              ///< it has a place for ids, so rows without one are not of a single animal
    std::string ownName;                    ///< of the one animal in a file, if the file gives it apart from its table
    std::optional<bool> velocitiesPerFrame; ///< if the header says so, or says that they are not
    std::optional<double> fps;              ///< stated beside frames that have no times
    TrialLabels folders;                    ///< in which each trial was found
    TrialLabels files;                      ///< the path of each trial that was read from one file
    bool lacksScale = false;                ///< some file does not say how long its unit is
    bool lacksFrameRate = false;            ///< some file has neither times nor a frame rate
    bool lacksDates = false;                ///< it has only times of day
    SourceReport report;
};

/// What became of one of the user's edits.
struct EditOutcome {
    std::string text;
    std::string whyNot; ///< a clause; empty if it was applied
};

using IdPairs = std::set<std::pair<std::string, std::string>>;

struct Recording;

/// The recordings that one was pooled from.
struct Pooling {
    struct Member {
        std::string name;
        std::shared_ptr<const Recording> recording;
        Vec2 shift; ///< takes its positions to the pool's

        /// What comes before its ids in the pool. Drover numbers the animals of each flight anew, so the same number in
        /// two is not the same animal.
        std::string idPrefix() const;
    };
    struct Origin {
        std::uint32_t member = 0;
        std::string trial; ///< as that names it
    };

    std::vector<Member> members; ///< empty for a recording that was not pooled
    std::map<std::string, Origin> ofTrial;
};

/// Tracks, with what a user needs in order to trust them.
struct Recording {
    Tracks tracks;
    std::string name; ///< the file's name, without its folder
    std::string format;
    std::string encoding;   ///< of the text, such as "UTF-8", or several with commas between; empty if there was none
    std::string timeSource; ///< where the times came from, such as "the column \"t\""
    LeftOut leftOut;
    Warnings warnings;
    std::vector<std::string> understood; ///< how the source was taken, each a clause
    std::vector<std::string> cleaning;   ///< what the recipe did, each a clause
    std::vector<std::string> parts;      ///< that import.parts could name
    SourceConventions conventions;
    std::shared_ptr<const FootageLink> footage; ///< null unless it comes from footage, or was tied to some
    std::vector<Flag> flags;                    ///< in the order of the frames
    ExtraColumns extras;
    std::vector<EditOutcome> edits;
    IdPairs twoAnimals; ///< ids that the user has said are not one animal's
    Pooling pool;
    Memo<Raster> pictures; ///< of its ground, once they have been asked for

    /// The name, marked if the tracks are simulated.
    std::string title() const { return tracks.simulated ? name + " (simulated)" : name; }
    /// A sentence for a caption, of how much data it is and where that is from.
    std::string provenance() const;
    /// The warning that the detector may not have found the animals; null if there is none.
    const Warning* doubt() const;
    /// Those that it was pooled from, or else itself.
    std::vector<const Recording*> members() const;
    /// Null unless it was pooled.
    const Pooling::Member* pooledFrom(const Clip& clip) const;
    std::string idPrefixIn(const Clip& clip) const {
        const Pooling::Member* member = pooledFrom(clip);
        return member != nullptr ? member->idPrefix() : "";
    }
    const Recording& memberOf(const Clip& clip) const {
        const Pooling::Member* member = pooledFrom(clip);
        return member != nullptr ? *member->recording : *this;
    }
};

/// The number of gaps, and of jumps.
std::pair<std::size_t, std::size_t> countFlags(const Recording& recording);

/// "from 2 s to 8 s", "from 2 s to the end".
std::string timesInWords(std::optional<double> from, std::optional<double> to, const std::string& unit);

/// "trial 2, frame 40, id 7", without the parts that say nothing.
std::string placeOf(const Tracks& tracks, const Frame& frame, std::string_view id);

} // namespace drover
