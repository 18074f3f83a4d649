#include "ui/document/source_checksums.h"

#include "analysis/study/study_sources.h"

namespace drover {

bool SourceChecksums::cover(const Study& study) const {
    return std::ranges::all_of(study.sources(), [&](const auto& source) { return known_.contains(source); });
}

Study SourceChecksums::stamped(Study study) const {
    for (const auto& [source, checksum] : known_) study.checksums[source] = checksum;
    return study;
}

void SourceChecksums::verify(const Study& study, Jobs& jobs, const std::function<void(const Warnings&)>& done) {
    if (std::exchange(verifying_, study.sources()) == study.sources()) return;
    jobs.start("verify", [this, study, done, known = known_](Progress& progress) {
        Study verified = study;
        const Warnings warnings = verifySources(verified, progress, known);
        return [this, warnings, done, now = verified.checksums] {
            for (const auto& [source, checksum] : now) known_[source] = checksum;
            verifying_.clear();
            done(warnings);
        };
    });
}

void SourceChecksums::takeFrom(const Study& read) {
    for (const std::filesystem::path& source : read.sources()) {
        known_.erase(source);
        for (const std::filesystem::path& companion : companionsOf(source)) known_.erase(companion);
    }
    known_.insert(read.checksums.begin(), read.checksums.end());
}

} // namespace drover
