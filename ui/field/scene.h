#pragma once

#include "analysis/recording/raster.h"
#include "core/sim/snapshot.h"
#include "core/tracks/tracks.h"
#include "core/world/goal.h"

#include <QString>

namespace drover {

/// One moment to draw, of a real or a simulated herd. A sheep whose heading is unknown has a NaN bearing.
struct Scene {
    /// An animal of a recording.
    struct Tracked {
        Vec2 position;
        std::string id;
        BodyShape body;
        bool isHerd = true;
    };

    Snapshot moment;
    std::vector<Vec2> people;
    std::vector<std::vector<Vec2>> trails;
    std::vector<Tracked> tracked;    ///< unless a recording has too many to read
    const Clip* clip = nullptr;      ///< of a recording
    std::string idPrefix;            ///< that all its ids have, and that is not drawn
    QString note;                    ///< the clip, or how the run stands
    std::vector<double> stateShades; ///< for each sheep, if the states are known
    std::vector<std::string> stateNames;
};

enum class Habitat : std::uint8_t { pasture, water, neutral };

/// What stays the same while a herd moves.
struct Backdrop {
    QString title;
    Units units;
    Vec2 period;
    double bodyLength = 1;
    Vec2 centre;        ///< of the ground that the herd uses
    Vec2 size{1, 1};    ///< of that ground
    double closeUp = 1; ///< a width that shows the herd and its dogs
    bool roams = false; ///< the herd is small on its ground, so a camera should follow it
    Habitat habitat = Habitat::pasture;
    double playSpeed = 1; ///< how many times faster than life it is best watched
    std::optional<Field> field;
    std::optional<GoalSettings> goal;
    std::optional<double> flightDistance;
    std::shared_ptr<const Raster> ground; ///< a picture of it, if there is one
};

/// Something that can be played: a recording, or the live run.
class Playback {
public:
    virtual ~Playback() = default;

    virtual const Backdrop& backdrop() const = 0;
    /// Empty while there is nothing to show.
    virtual Range times() const = 0;
    /// The time from one frame or step to the next.
    virtual double frameTime() const = 0;
    virtual Scene sceneAt(double time, bool withTrails) const = 0;

protected:
    static constexpr std::size_t trailFrames = 40;
    static constexpr std::size_t mostTrails = 300;
    static constexpr std::size_t mostNamed = 1500;
};

} // namespace drover
