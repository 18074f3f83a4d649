#pragma once

#include "analysis/study/study.h"

namespace drover {

/// Everything that a command line can say. Each command takes the parts that it declares.
struct Call {
    std::string command;
    std::vector<std::string> arguments;
    std::string out;
    std::string figures = "png";
    std::vector<std::string> sets;
    std::map<std::string, std::string> shorthands; ///< by setting key
    int threads = 0;
    bool json = false;
    std::map<std::string, std::vector<std::string>>
        options; ///< a command's own, by flag; one without a value holds "true"

    /// The last value of one of those.
    std::optional<std::string> option(const std::string& flag) const;
    std::vector<std::string> every(const std::string& flag) const;
    /// The shorthands, then --set. Throws UsageError.
    std::vector<Assignment> assignments() const;
    /// --hold-out as that key. Throws UsageError if it names no trial.
    std::vector<Assignment> holdOut(const std::string& key) const;
    std::vector<std::string> figureFormats() const;
    /// A study of the data that `arguments` names, with the assignments.
    Study studyOfData() const;
};

enum class Output : std::uint8_t { none, file, folder };

struct Option {
    std::string flag;
    std::string value; ///< its name in the help; empty if it takes none
    std::string help;
    bool takesMany = false; ///< values after one flag
};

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
    std::vector<Option> options;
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
Command compareCommand();
Command learnCommand();
Command calibrateCommand();
Command sweepCommand();
Command optimiseCommand();
Command runCommand();
Command listCommand();
Command referenceCommand();

/// All but the workbench, in the order of the help.
const std::vector<Command>& commands();

} // namespace drover
