#pragma once

#include "analysis/study/evaluator.h"
#include "analysis/sweep/slurm.h"
#include "analysis/sweep/sweep_runner.h"

namespace drover {

struct Call;

/// What a command runs in: a terminal, or Python.
class Host {
public:
    virtual ~Host() = default;

    /// Does `work` with its progress on show. Ctrl+C may end work that `keepsPart` with what it has.
    virtual void watch(const std::function<void(Progress&)>& work, bool keepsPart) = 0;
    /// A line for someone who is waiting.
    virtual void remark(const std::string& text) = 0;
    /// Of something that is no part of the result. It may not throw.
    virtual void warn(const Warning& warning) = 0;

    virtual void drawFigures(const Call& call, const Chapter& chapter, const Study& study, ResultFolder& out) = 0;
    /// Completes the folder of a whole study, and returns its summary.
    virtual Json finishStudy(const Call& call, const Results& results, const std::string& title,
                             const Warnings& warnings, ResultFolder& out) = 0;
    /// Adds the figures that a study keeps to its bundle.
    virtual void drawBundle(const Results& results, const std::filesystem::path& folder) = 0;
    /// Submits to Slurm the shards that lack a result and are not already queued, and returns when none is left in the
    /// queue. Throws Error if Slurm does not take the job.
    virtual void submitAndWait(const Call& call, const ArrayJob& job, const std::filesystem::path& out) = 0;
};

} // namespace drover
