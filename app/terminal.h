#pragma once

#include "app/commands/command.h"

namespace drover {

/// Shows progress as a bar on standard error, if that is a terminal, and draws with Qt.
class Terminal : public Host {
public:
    /// A request to terminate counts as Ctrl+C, and a second one ends the program.
    void watch(const std::function<void(Progress&)>& work, bool keepsPart) override;
    void remark(const std::string& text) override;
    void warn(const Warning& warning) override;
    void drawFigures(const Call& call, const Chapter& chapter, const Study& study, ResultFolder& out) override;
    Json finishStudy(const Call& call, const Results& results, const std::string& title, const Warnings& warnings,
                     ResultFolder& out) override;
    void drawBundle(const Results& results, const std::filesystem::path& folder) override;
    void submitAndWait(const Call& call, const ArrayJob& job, const std::filesystem::path& out) override;
};

/// The warnings go to standard error. Then comes the summary with --json, and else the facts and where it wrote.
void printAnswer(const Call& call, const Answer& answer);

} // namespace drover
