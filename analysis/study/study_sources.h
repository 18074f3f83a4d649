#pragma once

#include "analysis/study/study.h"

namespace drover {

/// The sources that are not where the study has them.
Files missingSources(const Study& study);
/// Takes `source` to be at `now`. Its checksum stays, so that other data there is noticed.
void relink(Study& study, const std::filesystem::path& source, const std::filesystem::path& now);
/// Relinks each missing source that has a namesake in `folder`, or below that in folders that are named as its own
/// were.
void relinkIn(Study& study, const std::filesystem::path& folder);

/// Brings the study's checksums up to date, with a warning for each source that has changed. Those that are `known`
/// are not read again.
Warnings verifySources(Study& study, Progress& progress, const Checksums& known = {});

} // namespace drover
