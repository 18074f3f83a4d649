#pragma once

#include "analysis/study/facts.h"
#include "analysis/study/summary.h"
#include "app/command.h"

#include <thread>

namespace drover {

/// Shows its progress as a bar on standard error while it lives, if that is a terminal.
class ConsoleProgress : public Progress {
public:
    ConsoleProgress();

private:
    std::jthread painter_;
};

/// Prints the summary's warnings to standard error, then the summary itself with --json, and else the facts.
void report(const Call& call, const Json& summary, const std::vector<Fact>& facts);

} // namespace drover
