#include "analysis/study/summary.h"
#include "app/command_line.h"
#include "app/commands/default_in_words.h"
#include "core/base/registry.h"
#include "core/base/toml_file.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>

namespace drover {
namespace {

std::string inRoff(const std::string& text) {
    return "\\&" + std::regex_replace(text, std::regex(R"([-\\])"), "\\$&");
}

std::string manSection(const Command& command) {
    std::string text = fmt::format(".SS drover {} {}\n{}\n", command.name, command.argument, inRoff(command.summary));
    if (!command.argument.empty())
        text += fmt::format(".TP\n.I {}\n{}\n", command.argument, inRoff(command.argumentHelp));
    for (const Option& flag : flagsOf(command))
        text +=
            fmt::format(".TP\n\\fB{}\\fP \\fI{}\\fP\n{}\n", inRoff(flag.flag), inRoff(flag.value), inRoff(flag.help));
    if (!command.example.empty()) text += fmt::format(".PP\nExample: \\fB{}\\fP\n", inRoff(command.example));
    return text;
}

std::string manPage() {
    std::string text = fmt::format(".TH DROVER 1 \"\" \"Drover {}\"\n"
                                   ".SH NAME\ndrover \\- compare real and simulated herds\n"
                                   ".SH SYNOPSIS\n.B drover\n[COMMAND] [ARGUMENT]... [FLAG]...\n.SH COMMANDS\n",
                                   programVersion());
    text += manSection(workbenchCommand());
    for (const Command& command : commands()) text += manSection(command);
    return text + ".SH EXIT STATUS\n0 when done, 1 for bad data or a failed write, 2 for a wrong call.\n"
                  ".SH SEE ALSO\nThe manual: F1 in the window, or README.md in share/doc/drover.\n";
}

std::string bashCompletion() {
    const auto caseOf = [](const Command& command) {
        std::string flags;
        for (const Option& flag : flagsOf(command)) flags += flag.flag + ' ';
        return fmt::format("    {}) words='{}' ;;\n", command.name.empty() ? "*" : command.name, flags);
    };
    std::string cases;
    std::string names;
    for (const Command& command : commands()) {
        cases += caseOf(command);
        names += command.name + ' ';
    }
    return fmt::format(R"bash(_drover() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} program=${{COMP_WORDS[0]}} words
    case ${{COMP_WORDS[1]}} in
{}{}    esac
    if [[ $word != -* ]]; then
        case $COMP_CWORD:${{COMP_WORDS[COMP_CWORD - 1]}} in
        1:*) words='{}' ;;
        2:list) words=$("$program" list | grep '^[a-z]*$') ;;
        2:simulate | *:--scenario) words=$("$program" list scenarios | awk '/^  [a-z]/ {{ print $1 }}') ;;
        2:sweep) words=$("$program" list sweeps | awk '/^  [a-z]/ {{ print $1 }}') ;;
        *:--set)
            words=$("$program" list settings | awk '/^    [a-z]/ {{ print $1 "=" }}')
            compopt -o nospace 2>/dev/null
            ;;
        *) words= ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _drover drover
)bash",
                       cases, caseOf(workbenchCommand()), names);
}

std::string markdownTable(const std::string& heading, const Catalog& parameters) {
    if (parameters.empty()) return {};
    const auto cell = [](const std::string& text) { return std::regex_replace(text, std::regex("[|<*]"), "\\$&"); };
    std::string text = fmt::format("\n## {}\n\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n", heading);
    for (const Parameter& p : parameters)
        text += fmt::format("| `{}` | {}{} | {} | {} |\n", p.key,
                            p.fallback ? cell(defaultInWords(*p.fallback)) : "not set",
                            p.unit.symbol.empty() ? "" : fmt::format(" ({})", cell(p.unit.symbol)),
                            cell(allowedValues(p)), cell(p.help));
    return text;
}

std::string settingsPage() {
    const Study study;
    std::vector<std::pair<std::string, Catalog>> sections;
    for (const Parameter& p : study.parameters()) {
        if (findParameter(study.scenario.model().parameters, p.key) != nullptr ||
            findParameter(study.scenario.strategy().parameters, p.key) != nullptr)
            continue;
        const std::string name = p.key.substr(0, p.key.find('.'));
        auto section = std::ranges::find(sections, name, &std::pair<std::string, Catalog>::first);
        if (section == sections.end()) section = sections.insert(section, {name, {}});
        section->second.push_back(p);
    }
    std::string text =
        "# Settings\n\nEach is a key for `--set` and for files. A scenario or a herd model may set other "
        "defaults.\n`drover reference settings` writes this page from the declarations in the source.\n";
    for (const auto& [name, parameters] : sections) text += markdownTable(name, parameters);
    for (const auto& model : herdModels())
        text += markdownTable("herd, with the model " + model.name, model.parameters);
    for (const auto& strategy : strategies())
        text += markdownTable("dogs, with the strategy " + strategy.name, strategy.parameters);
    return text;
}

Answer reference(const Call& call) {
    struct Page {
        std::string name;
        std::string (*text)();
    };
    const std::vector<Page> pages{{"man", manPage}, {"bash", bashCompletion}, {"settings", settingsPage}};
    const std::string text = entryNamed(pages, call.arguments.front(), "page").text();
    return {.summary = {{"format", 1}, {"version", programVersion()}, {"text", text}}, .text = text};
}

} // namespace

Command referenceCommand() {
    return {.name = "reference",
            .summary = "Print the man page, the bash completion, or the settings as Markdown.",
            .example = "source <(drover reference bash)",
            .argument = "PAGE",
            .argumentHelp = "man, bash or settings.",
            .fewestArguments = 1,
            .mostArguments = 1,
            .run = reference};
}

} // namespace drover
