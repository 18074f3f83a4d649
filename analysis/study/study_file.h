#pragma once

#include "analysis/study/study.h"

namespace drover {

bool isStudyFile(const std::filesystem::path& file);

/// Paths are written relative to the file's folder. The old file stays whole unless the new one is. Throws Error.
void saveStudy(const Study& study, const std::filesystem::path& file);

/// Differs between any two studies whose results may. A source counts by its name and its checksum, if that is known.
std::string fingerprintOf(const Study& study);

struct OpenedStudy {
    Study study;
    Warnings warnings;
};

/// Throws Error, naming the line, and for a newer format. The data need not be there.
OpenedStudy loadStudy(const std::filesystem::path& file);

/// The sources that are not where the study has them.
std::vector<std::filesystem::path> missingSources(const Study& study);
/// Takes `source` to be at `now`. Its checksum stays, so that other data there is noticed.
void relink(Study& study, const std::filesystem::path& source, const std::filesystem::path& now);
/// Relinks each missing source that has a namesake in `folder`.
void relinkIn(Study& study, const std::filesystem::path& folder);

/// Brings the study's checksums up to date, with a warning for each source that has changed.
Warnings verifySources(Study& study, Progress& progress);

/// Copies the data into `folder`, beside a study of the given name that refers to the copies.
void exportBundle(Study study, const std::filesystem::path& folder, const std::string& name, Progress& progress);

} // namespace drover
