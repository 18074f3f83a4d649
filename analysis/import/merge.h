#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

#include <string>
#include <vector>

namespace drover {

/// A recording that is part of a data set.
struct Part {
    std::string label; ///< becomes its trial or its id
    Recording recording;
};

/// Whether it is the path of a single animal, with or without an id.
bool holdsOneAnimal(const Recording& recording);

/// The name of the folder that holds it, which may be its condition. A camera's own folders, DCIM/100MEDIA, do not
/// count.
std::filesystem::path folderNameOf(const std::filesystem::path& source);
/// Notes that all its trials lie in the folder that holds `source`.
void foundAt(Recording& recording, const std::filesystem::path& source);
/// If folders each hold some of the trials, a trial that has no condition gets its folder's name.
void takeFoldersAsConditions(Recording& recording);
/// Throws Error unless they have the same units, naming those that need a scale or a frame rate.
void requireOneUnit(std::span<const Part> parts);

/// The name that a part's trial has among those of all parts.
std::string pooledTrial(const std::string& label, const Tracks& tracks, const std::string& trial);

// Both throw Error if the parts differ in their units or their kind.

Recording mergeAsTrials(std::vector<Part> parts);
/// One herd, in which each part is the animal that its label names.
Recording mergeAsAnimals(std::vector<Part> parts, const ImportSettings& settings);

} // namespace drover
