#include "app/command_line.h"

#include "analysis/study/summary.h"
#include "app/terminal.h"
#include "core/base/registry.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace drover {
namespace {

void addShorthand(CLI::App& app, Call& call, const std::string& flag, const std::string& value,
                  const std::string& key) {
    const Catalog catalog = Study().parameters();
    const auto store = [&call, key](const std::string& text) { call.shorthands[key] = text; };
    app.add_option_function<std::string>(flag, store, fmt::format("{} ({})", findParameter(catalog, key)->help, key))
        ->type_name(value);
}

void addOptions(CLI::App& app, const Command& command, Call& call) {
    if (!command.argument.empty())
        app.add_option(command.argument, call.arguments, command.argumentHelp)->type_name("");
    if (command.output == Output::file)
        app.add_option("--out", call.out, "The file to write.")->type_name("FILE")->required();
    if (command.output == Output::folder) {
        call.out = "drover-" + command.name;
        app.add_option("--out", call.out, "The folder to write to; " + call.out + " if not given.")->type_name("DIR");
        app.add_option("--figures", call.figures, "Any of png,pdf,svg, or none; png if not given.")->type_name("LIST");
    }
    for (const Option& option : command.options) {
        std::vector<std::string>& values = call.options[option.flag];
        if (option.value.empty())
            app.add_flag_callback(option.flag, [&values] { values = {"true"}; }, option.help);
        else
            app.add_option(option.flag, values, option.help)
                ->type_name(option.value)
                ->allow_extra_args(option.takesMany);
    }
    if (command.readsData) {
        addShorthand(app, call, "--fps", "N", "import.fps");
        addShorthand(app, call, "--scale", "METRES", "import.scale");
        addShorthand(app, call, "--columns", "LIST", "import.columns");
    }
    if (command.analyses) addShorthand(app, call, "--cell", "SIZE", "analysis.cell");
    addShorthand(app, call, "--seed", "N", "run.seed");
    app.add_option("--set", call.sets, "Set any key of `drover list settings`. Repeatable.")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    app.add_option("--threads", call.threads, "The most threads to use. Results do not depend on it.")
        ->type_name("N")
        ->check(CLI::Range(0, 4096).description(""));
    if (!command.name.empty()) app.add_flag("--json", call.json, "Print the summary as JSON, and nothing else.");
}

std::string commandList() {
    std::string text = "Commands, none of which needs a display:\n";
    for (const Command& command : commands()) text += fmt::format("  {:<11}{}\n", command.name, command.summary);
    return text +
           "\n`drover COMMAND --help` says more. Exit status: 0 done, 1 bad data or a failed write, 2 a wrong call.";
}

/// The first word names a command, unless it is an option or could be a file for the workbench.
const Command* commandIn(const std::string& word) {
    const bool known = std::ranges::count(commands(), word, &Command::name) > 0;
    std::error_code unreadable;
    if (!known && (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
                   std::filesystem::exists(word, unreadable)))
        return nullptr;
    return &entryNamed(commands(), word, "command or file");
}

void checkArguments(const CLI::App& app, const Command& command, const Call& call) {
    for (const std::string& extra : app.remaining()) {
        if (extra == "--") continue;
        if (!extra.starts_with('-'))
            throw UsageError(fmt::format("{} takes no argument, but got {}.", app.get_name(), inQuotes(extra)));
        std::vector<std::string> flags;
        for (const CLI::Option* option : app.get_options())
            if (option->nonpositional()) flags.push_back(option->get_name());
        throw UsageError(
            fmt::format("{} has no option {}.{}", app.get_name(), inQuotes(extra), suggestion(extra, flags)));
    }
    if (std::cmp_less(call.arguments.size(), command.fewestArguments))
        throw UsageError(
            fmt::format("{} needs {}. For example:\n  {}", app.get_name(), command.argument, command.example));
    if (std::cmp_greater(call.arguments.size(), command.mostArguments))
        throw UsageError(fmt::format("{} takes {} {}, but also got {}.", app.get_name(),
                                     command.mostArguments == 1 ? "one" : "two", command.argument,
                                     inQuotes(call.arguments.back())));
    if (command.output != Output::none && call.out.empty()) throw UsageError("--out is empty.");
    call.formats();
}

} // namespace

std::optional<Invocation> parseCommandLine(int argc, char** argv) {
    std::vector<std::string> words(argv + 1, argv + argc);
    if (!words.empty() && words[0] == "help") words[0] = "--help";
    const Command* named = words.empty() ? nullptr : commandIn(words[0]);
    if (named != nullptr) words.erase(words.begin());
    Invocation invocation{named != nullptr ? *named : workbenchCommand(), {}};
    const Command& command = invocation.command;
    invocation.call.command = command.name;

    CLI::App app(command.summary, named != nullptr ? "drover " + command.name : "drover");
    app.allow_extras();
    app.footer(named != nullptr ? "Example:\n  " + command.example : commandList());
    app.set_version_flag("--version", "drover " + programVersion());
    addOptions(app, command, invocation.call);
    try {
        std::ranges::reverse(words); // as CLI11 takes them
        app.parse(words);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError(fmt::format("{}. See `{} --help`.", error.what(), app.get_name()));
    }
    checkArguments(app, command, invocation.call);
    return invocation;
}

std::vector<Option> flagsOf(const Command& command) {
    CLI::App app;
    Call unused;
    addOptions(app, command, unused);
    std::vector<Option> flags;
    for (const CLI::Option* option : app.get_options())
        if (option->nonpositional())
            flags.push_back({option->get_name(), option->get_items_expected_max() > 0 ? option->get_type_name() : "",
                             option->get_description()});
    return flags;
}

const std::vector<Command>& commands() {
    static const std::vector<Command> all = [] {
        std::vector<Command> list = sharedCommands();
        list.insert(list.end(), {renderCommand(), referenceCommand()});
        return list;
    }();
    return all;
}

} // namespace drover
