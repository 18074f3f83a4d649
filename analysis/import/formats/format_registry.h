#pragma once

#include "analysis/import/formats/format.h"

#include <set>
#include <string>
#include <vector>

namespace drover {

/// In the order in which they are asked, the general ones last.
const std::vector<FormatEntry>& formats();
/// Those of all formats, such as ".csv".
const std::set<std::string>& dataExtensions();
/// The format that import.format names, or else the first that recognises the source.
const FormatEntry& formatOf(const Source& source, const ImportSettings& settings);

// Each is in a source file of its own.
FormatEntry animalTaFormat();
FormatEntry cvatFormat();
FormatEntry deepLabCutFormat();
FormatEntry ethoVisionFormat();
FormatEntry fastTrackFormat();
FormatEntry gpxFormat();
FormatEntry idtrackeraiFormat();
FormatEntry jadhavArchiveFormat();
FormatEntry listsFormat();
FormatEntry motFormat();
FormatEntry movebankFormat();
FormatEntry movementFormat();
FormatEntry nmeaFormat();
FormatEntry peTrackFormat();
FormatEntry sleapFormat();
FormatEntry wideTableFormat();
FormatEntry longTableFormat();
FormatEntry trackMateFormat();
FormatEntry trackrFormat();
FormatEntry trexFormat();
FormatEntry viaFormat();

} // namespace drover
