#include "app/commands/command.h"

namespace drover {

std::vector<Command> sharedCommands() {
    return {demoCommand(),      inspectCommand(), convertCommand(),  analyzeCommand(), simulateCommand(),
            trackCommand(),     teachCommand(),   compareCommand(),  fitCommand(),     learnCommand(),
            calibrateCommand(), sweepCommand(),   optimiseCommand(), runCommand(),     listCommand()};
}

} // namespace drover
