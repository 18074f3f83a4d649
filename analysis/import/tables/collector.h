#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"
#include "core/base/error.h"
#include "core/tracks/tracks_builder.h"

#include <functional>
#include <optional>
#include <string>

namespace drover {

/// Coordinates, frames and times stay within this: whole numbers are exact, and squares cannot overflow.
inline constexpr double largestNumber = 1e15;
inline constexpr std::size_t mostRows = 200'000'000;

/// A file is sound, but holds nothing to use. Among others, it is passed over.
class NoRows : public Error {
public:
    using Error::Error;
};

/// One observation as a reader finds it.
struct SeenRow {
    Observation at; ///< its clip and animal are not set
    std::string_view id;
    std::string_view kind; ///< a class or label, for import.dogs
    std::string_view trial;
    std::string_view clip;
    Role role = Role::sheep; ///< unless the settings give it another
    double confidence = missing;
    std::size_t line = 0; ///< 0 in a file without lines
    std::string_view condition;
    bool statesRole = false; ///< the file itself gives `role`
};

/// The role that the settings give to an id or a class, if any.
std::optional<Role> chosenRole(const ImportSettings& settings, std::string_view id, std::string_view kind = {});

/// What every reader does with its rows: leave out and count those that cannot be used, give roles, and build Tracks.
class Collector {
public:
    /// Says which of a frame number and a time every usable row has.
    Collector(const ImportSettings& settings, bool hasFrames, bool hasTimes = false);

    void add(const SeenRow& sighting);
    /// In place of every `add`: rows that are all usable, with numbers for ids in place of their animals.
    void adopt(TracksBuilder::Columns columns);
    void leaveOut(std::string_view cause, const SeenRow& sighting);
    /// `add` does this too.
    void takeCondition(const SeenRow& sighting);
    std::size_t size() const { return builder_.size(); }
    /// For whatever else the reader has to say.
    Recording& recording() { return recording_; }
    /// Lengths are in `unit`. Throws Error if no row can be used.
    Recording finish(std::string_view unit) &&;

private:
    void countClass(std::string_view kind, std::optional<std::uint32_t> animal);

    std::vector<std::pair<std::string, int>> votes_; ///< for each animal, the class that leads, and by how many rows
    const ImportSettings& settings_;
    bool hasFrames_;
    bool hasTimes_;
    TracksBuilder builder_;
    Recording recording_;
    std::string trial_;
    std::string clipName_;
    std::uint32_t clip_ = 0;
    std::string mixedTrial_; ///< the first that has two conditions
};

/// Whether so many rows put an animal in a second place that the file must have been misunderstood.
bool losesMuchToRepeats(const Recording& recording);

inline constexpr std::string_view repeatedRowCause = "the same animal and frame as another";
/// How every such refusal ends.
inline constexpr std::string_view keepFirstAdvice =
    "To keep only the first row of each, give --set import.repeats=keep-first.";

/// Builds, and counts the duplicates as left out.
void buildInto(Recording& recording, TracksBuilder&& builder);
/// Builds its tracks anew. `change(frame, row, animal)` may give a row to another animal, and is false to leave it out.
void rewrite(Recording& recording, const std::function<bool(const Frame&, std::size_t, Animal&)>& change);

} // namespace drover
