#pragma once

#include "analysis/study/study.h"

namespace drover {

bool isStudyFile(const std::filesystem::path& file);

/// What `saveStudy` writes to that file.
std::string studyFileText(const Study& study, const std::filesystem::path& file);
/// Paths are written relative to the file's folder. The old file stays whole unless the new one is. Throws Error.
void saveStudy(const Study& study, const std::filesystem::path& file);

/// Differs between any two studies whose results may. A source counts by its name and its checksum, if that is known.
std::string fingerprintOf(const Study& study);

struct OpenedStudy {
    Study study;
    Warnings warnings;
};

/// Throws Error, naming the line, and for a newer format. The data need not be there. `findSources` may relink it,
/// before a migration looks at it.
OpenedStudy loadStudy(const std::filesystem::path& file, const std::function<void(Study&)>& findSources = {});

} // namespace drover
