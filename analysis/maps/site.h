#pragma once

#include "analysis/recording/recording.h"
#include "core/base/schema.h"
#include "core/world/field.h"

namespace drover {

/// What the user has told a study of its ground.
struct Site {
    static constexpr std::string_view section = "figure";

    std::string ground;                 ///< the path of a picture
    std::optional<FieldSettings> field; ///< the user's own, if it has a place on Earth

    /// The field among tracks that have these units; none if they are not at its place.
    std::optional<FieldSettings> fieldAmong(const Units& units) const;
    /// If the picture or the field cannot be drawn with this recording.
    Warnings warningsAbout(const Recording& recording) const;

    static void describe(Schema<Site>& s);
};

/// Round nearly all positions, with room to spare.
Box groundUsedBy(std::span<const Vec2> positions);

/// Where a picture of the ground lies on Earth, if it says, and its size: in metres then, and else in its own unit.
struct PictureExtent {
    std::optional<Vec2> southWest;
    Vec2 size;

    /// Throws Error if it is no such picture.
    static PictureExtent of(const std::filesystem::path& file);
};

/// The part of that picture that lies in an `area` of some tracks. If either has no place on Earth, its coordinates
/// are taken to be those of the tracks' file. Throws Error.
Raster readGround(const std::filesystem::path& file, const FileAxes& axes, const Box& area);
/// The same for a field. One that has no place on Earth starts at the picture's south-west corner.
Raster readGroundOfField(const std::filesystem::path& file, const Units& units, const Box& area);

/// What lies under a recording's animals.
struct GroundPicture {
    std::shared_ptr<const Raster> picture; ///< null if there is none
    std::string sentence;                  ///< for a caption

    /// The site's picture, or else a mosaic of the footage. It can take some seconds, and is then remembered.
    /// A picture from a file also covers `shown`, unless that would leave the animals few of its pixels.
    static GroundPicture under(const Recording& recording, const Site& site, std::optional<Box> shown = {});
};

} // namespace drover
