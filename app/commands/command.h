#pragma once

#include "analysis/study/find_recordings.h"
#include "analysis/study/study_file.h"
#include "app/commands/host.h"

namespace drover {

/// Everything that a command line or a Python call can say. Each command takes the parts that it declares.
struct Call {
    std::string command;
    std::vector<std::string> arguments;
    std::string out; ///< empty to write nothing
    std::string figures = "png";
    std::vector<std::string> sets;
    std::map<std::string, std::string> shorthands; ///< by setting key
    int threads = 0;
    bool json = false;
    std::map<std::string, std::vector<std::string>>
        options; ///< a command's own, by flag; one without a value holds "true"
    Host* host = nullptr;

    /// The last value of one of those.
    std::optional<std::string> option(const std::string& flag) const;
    std::vector<std::string> every(const std::string& flag) const;
    /// The shorthands, then --set. Throws UsageError.
    std::vector<Assignment> assignments() const;
    /// Of `figures`. Throws UsageError.
    std::vector<std::string> formats() const;
    /// --hold-out as that key. Throws UsageError if it names no trial.
    std::vector<Assignment> holdOut(const std::string& key) const;
    /// A study of the data that `arguments` names, with the assignments.
    Study studyOfData() const;
    /// Gives `study` those recordings and that second set, and then the assignments.
    void open(Study& study, const std::vector<std::string>& data, const std::vector<std::string>& other = {},
              Tables tables = Tables::together) const;
    /// The saved study that is its argument, with its sources found and the assignments.
    OpenedStudy savedStudy() const;

    /// The result of `work(progress)`, which the host shows.
    template <class Work>
    auto watched(const Work& work) const {
        std::optional<std::invoke_result_t<Work, Progress&>> result;
        host->watch([&](Progress& progress) { result.emplace(work(progress)); }, false);
        return std::move(*result);
    }
};

/// What a command gives back.
struct Answer {
    Json summary;
    std::vector<Fact> facts;
    Study study;
    std::vector<OutputFile> files; ///< whether they were written or not
    std::string text;              ///< for a person, where facts would not do
    bool wrote = true;             ///< to `out`, if that is given
    std::vector<Figure> figures;   ///< whether they were drawn or not, the main one first
};

enum class Output : std::uint8_t { none, file, folder };

struct Option {
    std::string flag;
    std::string value; ///< its name in the help; empty if it takes none
    std::string help;
    bool takesMany = false; ///< values after one flag
    bool needsTerminal = false;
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
    Answer (*run)(const Call&) = nullptr;
};

inline constexpr int anyNumber = 1'000'000;
inline constexpr const char* dataHelp =
    "Videos, files in any of `drover list formats`, or folders of them. Each is a trial, or else an animal. A file of "
    "fences or a picture of the ground may be among them.";

Command demoCommand();
Command inspectCommand();
Command convertCommand();
Command analyzeCommand();
Command simulateCommand();
Command trackCommand();
Command teachCommand();
Command compareCommand();
Command fitCommand();
Command learnCommand();
Command calibrateCommand();
Command sweepCommand();
Command optimiseCommand();
Command runCommand();
Command listCommand();

/// Those that need no Qt, in the order of the help. Each is also a Python function.
std::vector<Command> sharedCommands();

} // namespace drover
