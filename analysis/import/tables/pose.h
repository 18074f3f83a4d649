#pragma once

#include "analysis/import/tables/collector.h"

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace drover {

/// DeepLabCut gives a position even for a part that it cannot see.
inline constexpr double usualLikelihood = 0.6;

/// Gathers the body parts of every animal, and makes positions and bearings of them.
class Poses {
public:
    /// `usualConfidence` holds unless clean.min_confidence is set. Throws NeedsSettings if import.parts names an
    /// unknown part.
    Poses(const std::vector<std::string>& parts, const ImportSettings& settings, double usualConfidence);

    /// Starts a sight of one animal. With `continues`, an earlier sight of that animal and moment goes on instead.
    void begin(const SeenRow& sighting, bool continues = false);
    /// A part of the present sight.
    void add(std::size_t part, Vec2 position, double confidence);
    /// Hands every sight to `collector`, and says there what was hidden.
    void deliver(Collector& collector) &&;

private:
    struct Sight {
        Observation at;
        std::size_t line = 0;
        bool doubted = false; ///< some part had too low a confidence
    };
    struct Seen {
        std::vector<Sight> sights;
        std::vector<Vec2> points; ///< every part of each
        std::multimap<double, std::size_t> byMoment;
    };
    using Who = std::tuple<std::string, std::string, std::string, std::string, Role>; ///< trial, clip, id and class

    void deliver(const Who& who, const Seen& seen, Collector& collector);
    void countHidden(std::span<const Vec2> points);
    void describe(Recording& recording) const;

    std::vector<std::string> parts_;
    std::vector<bool> chosen_;
    double threshold_;
    std::optional<std::array<std::size_t, 2>> spine_; ///< the parts at the front and at the back
    std::map<Who, Seen> animals_;
    Seen* present_ = nullptr;
    std::size_t sight_ = 0;
    std::size_t placed_ = 0;
    std::size_t partlyHidden_ = 0;    ///< of those
    std::vector<std::size_t> hidden_; ///< by part
};

/// Whether a name such as "left_ear" is that of a part of the body.
bool isBodyPart(std::string_view name);

/// The place of `name` in `names`, to which it is added if it is new.
std::size_t placeIn(std::vector<std::string>& names, std::string_view name);

} // namespace drover
