#include "analysis/study/result_folder.h"
#include "analysis/study/study_file.h"
#include "analysis/study/study_sources.h"
#include "app/python/bindings.h"
#include "core/base/memory_files.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/base/text.h"

namespace drover {
namespace {

/// It has no Qt, so Matplotlib draws its figures.
class PythonHost : public Host {
public:
    explicit PythonHost(Progress& progress, Warnings& warnings) : progress_(progress), warnings_(warnings) {}

    void watch(const std::function<void(Progress&)>& work, bool /*keepsPart*/) override { work(progress_); }
    void remark(const std::string& /*text*/) override {}
    void warn(const Warning& warning) override { warnings_.push_back(warning); }
    void drawFigures(const Call& call, const Chapter& chapter, const Study& study, ResultFolder& out) override {
        const std::vector<std::string> formats = call.formats();
        progress_.begin("Drawing the figures");
        writeFigures(
            chapter.figures, out, chapter.folder, formats, [&](const Figure& figure, const std::vector<Chart>& charts) {
                progress_.check();
                const py::gil_scoped_acquire held;
                std::vector<std::future<std::string>> files;
                for (const py::handle file : py::module_::import("drover._figures")
                                                 .attr("printed")(describe(figure, charts, study.settings), formats))
                    files.push_back(
                        std::async(std::launch::deferred, [bytes = file.cast<std::string>()] { return bytes; }));
                return files;
            });
    }
    Json finishStudy(const Call& call, const Results& results, const std::string& /*title*/, const Warnings& warnings,
                     ResultFolder& out) override {
        for (const Chapter& chapter : results.chapters()) drawFigures(call, chapter, results.evaluator.study(), out);
        Json summary = summaryOf(results.chapters(), warnings);
        out.writeLast("summary.json", toText(summary));
        return summary;
    }
    void drawBundle(const Results& /*results*/, const std::filesystem::path& /*folder*/) override {}
    void submitAndWait(const Call& /*call*/, const ArrayJob& /*job*/, const std::filesystem::path& /*out*/) override {
        throw UsageError("Only the drover program submits runs to Slurm.");
    }

private:
    Progress& progress_;
    Warnings& warnings_;
};

/// A figure that has not been drawn yet.
struct Drawing {
    Figure figure;
    Settings settings;

    py::dict described(const py::object& show) const {
        std::vector<Chart> charts;
        runWatched([&](Progress&) { charts = chartsOf(panelsOf({&figure, 1})); }, show);
        return describe(figure, charts, settings);
    }
};

std::string describeCommands() {
    Json all = Json::array();
    for (const Command& command : sharedCommands()) {
        Json options = Json::array();
        for (const Option& option : command.options)
            if (!option.needsTerminal)
                options.push_back({{"flag", option.flag}, {"value", option.value}, {"help", option.help}});
        all.push_back({{"name", command.name},
                       {"summary", command.summary},
                       {"argument", command.argument},
                       {"help", command.argumentHelp},
                       {"fewest", command.fewestArguments},
                       {"most", command.mostArguments},
                       {"writes", command.output != Output::none},
                       {"draws", command.output == Output::folder},
                       {"options", options}});
    }
    return toText(all);
}

py::dict callCommand(const std::string& name, std::vector<std::string> arguments,
                     std::map<std::string, std::string> settings,
                     std::map<std::string, std::vector<std::string>> options, std::string out, std::string figures,
                     int threads, const py::object& show) {
    Call call{.command = name,
              .arguments = std::move(arguments),
              .out = std::move(out),
              .figures = std::move(figures),
              .shorthands = std::move(settings),
              .options = std::move(options)};
    call.formats(); // a wrong one is refused before the work
    Answer answer;
    Warnings aside;
    std::vector<std::string> contents;
    if (!isAnyRunning()) setThreadLimit(threads);
    runWatched(
        [&](Progress& progress) {
            PythonHost host(progress, aside);
            call.host = &host;
            const std::vector<Command> commands = sharedCommands();
            answer = entryNamed(commands, name, "command").run(call);
            // Now, as the columns of a table follow the measures that are registered.
            for (const OutputFile& file : answer.files) {
                progress.begin("Making " + file.name);
                SafeFile memory(&contents.emplace_back());
                file.write(memory, progress);
            }
        },
        show);

    py::dict files;
    for (std::size_t f = 0; f < contents.size(); ++f)
        files[textOf(answer.files[f].name)] = py::bytes(std::exchange(contents[f], {}));
    py::list facts;
    for (const Fact& fact : answer.facts)
        if (!fact.text.empty())
            facts.append(
                py::make_tuple(textOf(fact.label), textOf(fact.text), textOf(joined(alignedRows(fact.table), "\n"))));
    py::dict drawings;
    for (const Figure& figure : answer.figures)
        drawings[textOf(figure.name)] = Drawing{figure, answer.study.section("figure.")};
    return py::dict(py::arg("summary") = toText(answer.summary), py::arg("facts") = facts, py::arg("files") = files,
                    py::arg("figures") = drawings, py::arg("text") = textOf(answer.text),
                    py::arg("study") = std::move(answer.study),
                    py::arg("aside") = toText(withWarnings(bareSummary(), aside)));
}

void refuseUserCode(const Study& study) {
    if (study.scenario.runsUserCode() || std::ranges::any_of(study.sweeps(), &Sweep::runsUserCode))
        throw UsageError("This result rests on a rule written in Python, which a study cannot hold, as no file that "
                         "Drover opens runs code. Save its tracks or its tables instead.");
}

/// Data that is only in memory goes into a folder beside the study.
void saveWithData(Study study, const std::string& name, const py::object& show) {
    refuseUserCode(study);
    const std::filesystem::path file = name;
    if (!isStudyFile(file)) throw UsageError(name + ": the name of a study must end in .drover.");
    runWatched(
        [&](Progress& progress) {
            for (const std::filesystem::path& source : study.sources()) {
                const auto bytes = MemoryFile::bytesAt(source);
                if (!bytes) continue;
                Checksum sum; // in the path, so that the data of an earlier study is never replaced
                sum.add(*bytes);
                const auto copy =
                    file.parent_path() / (file.stem().string() + "-data") / fileNameOf(sum.text()) / source.filename();
                writeFile(copy, *bytes);
                relink(study, source, copy);
            }
            verifySources(study, progress);
            saveStudy(study, file);
        },
        show);
}

} // namespace

void bindCommands(py::module_& module) {
    py::class_<MemoryFile>(module, "MemoryFile").def(py::init<std::string, std::string>());
    py::class_<Study>(module, "Study").def("save", saveWithData);
    py::class_<Drawing>(module, "Drawing").def("described", &Drawing::described);
    module.def("commands", describeCommands);
    module.def("run", callCommand);
}

} // namespace drover
