#pragma once

#include "analysis/study/study.h"

namespace drover {

/// Everything that a command line can say. Each command takes the parts that it declares.
struct Call {
    std::vector<std::string> arguments;
    std::string out;
    std::string law;
    std::vector<std::string> like;
    std::vector<std::string> beside;
    std::string over;
    std::string figures = "png";
    std::vector<std::string> sets;
    std::map<std::string, std::string> shorthands; ///< by setting key
    int threads = 0;
    bool json = false;
    bool flow = false;
    bool detectOnly = false;

    /// The shorthands, then --set. Throws UsageError.
    std::vector<Assignment> assignments() const;
    std::vector<std::string> figureFormats() const;
    /// A study of the data that `arguments` names, with the assignments.
    Study studyOfData() const;
};

enum class Output : std::uint8_t { none, file, folder };

struct Command {
    std::string name;
    std::string summary;
    std::string example;

    std::string argument; ///< its name in the help; empty if there is none
    std::string argumentHelp;
    int fewestArguments = 0;
    int mostArguments = 0;
    Output output = Output::none;
    bool readsData = false;
    bool analyses = false;
    bool takesLaw = false; ///< --law and --like

    bool tracksVideo = false; ///< --flow and --detect-only
    bool renders = false;     ///< --beside and --over
    void (*run)(const Call&) = nullptr;
};

inline constexpr int anyNumber = 1'000'000;
inline constexpr const char* dataHelp =
    "Files in any of `drover list formats`, or folders of them. Each is a trial, or else an animal.";

Command workbenchCommand();
Command demoCommand();
Command inspectCommand();
Command convertCommand();
Command analyzeCommand();
Command simulateCommand();
Command trackCommand();
Command renderCommand();
Command listCommand();

} // namespace drover
