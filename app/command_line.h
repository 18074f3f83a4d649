#pragma once

#include "app/commands/command.h"

namespace drover {

Command workbenchCommand();
Command renderCommand();
Command referenceCommand();

/// All but the workbench, in the order of the help.
const std::vector<Command>& commands();

struct Invocation {
    Command command;
    Call call;
};

/// None if the help or the version was asked for, and has been printed. Throws UsageError.
std::optional<Invocation> parseCommandLine(int argc, char** argv);

/// Every flag that the command takes, its own and the common ones.
std::vector<Option> flagsOf(const Command& command);

} // namespace drover
