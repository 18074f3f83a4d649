#include "analysis/study/chapter.h"

#include "analysis/maps/gis_files.h"
#include "analysis/study/result_folder.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/tracks/tracks_csv.h"

#include <fmt/format.h>

#include <deque>

namespace drover {

namespace {

std::vector<std::string> eachOnce(std::string first, std::span<const Chapter> chapters,
                                  std::vector<std::string> Chapter::* list) {
    std::vector<std::string> all{std::move(first)};
    for (const Chapter& chapter : chapters)
        for (const std::string& item : chapter.*list)
            if (!item.empty() && std::ranges::count(all, item) == 0) all.push_back(item);
    return all;
}

} // namespace

OutputFile textFile(std::string name, std::function<std::string()> text) {
    return {std::move(name), [text = std::move(text)](SafeFile& file, Progress&) { file.write(text()); }};
}

OutputFile tableFile(std::string name, std::function<Table()> table) {
    return textFile(std::move(name), [table = std::move(table)] { return toCsv(table()); });
}

OutputFile tracksFile(std::shared_ptr<const Recording> recording) {
    return {"tracks.csv", [recording = std::move(recording)](SafeFile& file, Progress& progress) {
                appendTracks(recording->tracks, true, file, progress);
            }};
}

void addGisTracks(std::vector<OutputFile>& files, std::shared_ptr<const Recording> recording) {
    constexpr std::size_t mostRowsUnasked = 1'000'000;
    if (!recording->tracks.units.inFile.place() || recording->tracks.position.size() > mostRowsUnasked) return;
    files.push_back({"tracks.geojson", [recording = std::move(recording)](SafeFile& file, Progress& progress) {
                         writeTracksAsGeoJson(recording->tracks, file, progress);
                     }});
}

Json summaryOf(const Chapter& chapter) {
    return withWarnings(chapter.summary, chapter.warnings);
}

Json summaryOf(std::span<const Chapter> chapters, const Warnings& warnings) {
    Json json = bareSummary();
    Warnings all = chapters.empty() ? Warnings() : chapters[0].warnings;
    append(all, warnings);
    for (const Chapter& chapter : chapters) {
        for (const auto& [key, value] : chapter.studySummary.items()) {
            if (value.is_array() && json.contains(key))
                json[key].insert(json[key].end(), value.begin(), value.end());
            else
                json[key] = value;
        }
    }
    json.emplace("sweeps", Json::array());
    return withWarnings(json, all);
}

std::string methodsOf(std::span<const Chapter> chapters) {
    return joined(
        eachOnce(fmt::format("The work was done with Drover {}.", programVersion()), chapters, &Chapter::methods), " ");
}

std::string methodsOf(std::vector<Chapter> chapters, std::span<const std::string> figureNames) {
    const auto holds = [](const Chapter& chapter, const std::string& name) {
        return std::ranges::any_of(chapter.figures,
                                   [&](const Figure& one) { return chapter.figurePrefix + one.name == name; });
    };
    // The first chapter rests on no other.
    if (!chapters.empty() &&
        std::ranges::all_of(figureNames, [&](const auto& name) { return holds(chapters[0], name); }))
        return methodsOf({chapters.data(), 1});
    const bool onlySimulated = std::ranges::all_of(figureNames, [&](const std::string& name) {
        return std::ranges::any_of(chapters, [&](const Chapter& one) { return !one.restsOnData && holds(one, name); });
    });
    std::erase_if(chapters, [&](const Chapter& one) {
        return one.restsOnData
                   ? onlySimulated
                   : std::ranges::none_of(figureNames, [&](const std::string& name) { return holds(one, name); });
    });
    return methodsOf(chapters);
}

std::vector<std::string> sourcesToCite(std::span<const Chapter> chapters) {
    return eachOnce(fmt::format("Drover {}, a workbench for comparing real and simulated herds.", programVersion()),
                    chapters, &Chapter::sources);
}

void writeChapter(const Chapter& chapter, ResultFolder& out, const std::filesystem::path& below, Progress& progress) {
    for (const OutputFile& file : chapter.files) out.refuseIfData(below / file.name);
    for (const OutputFile& file : chapter.files) {
        progress.begin("Writing " + file.name);
        out.write(below / file.name, [&](SafeFile& opened) { file.write(opened, progress); });
    }
    out.writeLast(below / "summary.json", toText(summaryOf(chapter)));
}

void writeFigures(std::span<const Figure> figures, ResultFolder& out, const std::filesystem::path& below,
                  std::span<const std::string> formats, const FigurePrinter& print) {
    if (formats.empty() || figures.empty()) return;
    std::deque<std::pair<std::filesystem::path, std::future<std::string>>> printing;
    const auto finishAllBut = [&](std::size_t left) {
        for (; printing.size() > left; printing.pop_front())
            out.write(printing.front().first, printing.front().second.get());
    };
    std::string captions;
    for (const Figure& figure : figures) {
        const std::vector<Figure> panels = panelsOf({&figure, 1});
        std::vector<Chart> charts = chartsOf(panels);
        captions += figure.name + "\n" + captionOf(panels, charts) + "\n\n";
        for (std::size_t f = 0; std::future<std::string> & file : print(figure, std::move(charts)))
            printing.emplace_back(below / (figure.name + "." + formats[f++]), std::move(file));
        for (const auto& [name, table] : numbersOf(panels, figure.name)) out.write(below / name, table);
        finishAllBut(threadCount() - 1);
    }
    finishAllBut(0);
    out.write(below / "captions.txt", captions);
}

} // namespace drover
