#pragma once

#include "analysis/study/study.h"
#include "ui/document/jobs.h"

namespace drover {

/// The checksums of a study's files as they are now, which are worked out in the background.
class SourceChecksums {
public:
    bool cover(const Study& study) const;
    /// `study` with those that are known.
    Study stamped(Study study) const;

    /// Starts on those that `study` lacks, unless that is under way. `done` gets the warnings about changed files.
    void verify(const Study& study, Jobs& jobs, const std::function<void(const Warnings&)>& done);
    /// Lets `verify` start again, as after a cancel.
    void retry() { verifying_.clear(); }
    /// Takes the sources of `read` to have the checksums that it has, and forgets those for which it has none.
    void takeFrom(const Study& read);

private:
    Checksums known_;
    std::vector<std::filesystem::path> verifying_;
};

} // namespace drover
