#pragma once

#include "analysis/figures/figure.h"
#include "analysis/study/facts.h"
#include "analysis/study/summary.h"
#include "core/base/safe_file.h"

#include <future>

namespace drover {

class ResultFolder;

/// A file of a result. Its content is made only when it is written.
struct OutputFile {
    std::string name;
    std::function<void(SafeFile&, Progress&)> write;
};

OutputFile textFile(std::string name, std::function<std::string()> text);
OutputFile tableFile(std::string name, std::function<Table()> table);
/// tracks.csv.
OutputFile tracksFile(std::shared_ptr<const Recording> recording);

/// tracks.geojson, if they have a place on Earth, and few enough rows for a GIS.
void addGisTracks(std::vector<OutputFile>& files, std::shared_ptr<const Recording> recording);

/// All that one stage gives its user. The terminal, a folder of results, the report and the export dialog show only
/// this. It owns what it needs.
struct Chapter {
    std::string title;
    std::vector<Fact> facts;
    Warnings warnings;
    Json summary;      ///< summary.json, but for the warnings
    Json studySummary; ///< what it adds to the summary of a whole study; a list is added to
    std::vector<OutputFile> files;
    std::vector<Figure> figures;
    std::string figurePrefix; ///< of their names within a study, for a stage of which it can have several
    std::vector<Table> reportTables;
    std::vector<std::string> methods; ///< sentences for a paper, from the settings that it was really made with
    std::vector<std::string> sources; ///< the works that it rests on
    std::filesystem::path folder;     ///< of its files, below those of a study; filled in from the stage
    std::size_t leadingFigures = 0;   ///< how many of the first figures show its finding, if the rest are details
    bool restsOnData = true;          ///< false for what is only simulated
};

/// With its warnings.
Json summaryOf(const Chapter& chapter);
/// Of a whole study, about which there are `warnings`.
Json summaryOf(std::span<const Chapter> chapters, const Warnings& warnings);

/// One paragraph.
std::string methodsOf(std::span<const Chapter> chapters);
/// The same, without the chapters that have nothing to do with these figures.
std::string methodsOf(std::vector<Chapter> chapters, std::span<const std::string> figureNames);
/// The program, and the works that the chapters rest on.
std::vector<std::string> sourcesToCite(std::span<const Chapter> chapters);

/// Writes its files and summary.json in the folder `below`. Drawing the figures is left to the caller.
void writeChapter(const Chapter& chapter, ResultFolder& out, const std::filesystem::path& below, Progress& progress);

/// Gives a figure's file in each format, of its `charts`. That may go on after it has returned.
using FigurePrinter =
    std::function<std::vector<std::future<std::string>>(const Figure& figure, std::vector<Chart> charts)>;

/// Each figure under its own name in the folder `below`, in each of `formats`, with its numbers; and captions.txt.
void writeFigures(std::span<const Figure> figures, ResultFolder& out, const std::filesystem::path& below,
                  std::span<const std::string> formats, const FigurePrinter& print);

inline const std::vector<std::string> figureFormats{"png", "pdf", "svg"};

} // namespace drover
