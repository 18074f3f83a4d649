#include "analysis/read/read_recording.h"

#include "analysis/read/convert_units.h"
#include "analysis/read/long_table.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/tracks/tracks_builder.h"

#include <fmt/format.h>

namespace drover {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largestTable = std::uintmax_t{8} << 30U;

std::vector<fs::path> tablesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code problem;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, problem)) {
        const std::string ending = lowered(entry.path().extension().string());
        const bool hidden = entry.path().filename().string().starts_with('.');
        if (!hidden && (ending == ".csv" || ending == ".tsv" || ending == ".txt")) files.push_back(entry.path());
    }
    if (problem) throw Error(fmt::format("{}: cannot read the folder: {}.", folder.string(), problem.message()));
    if (files.empty()) throw Error(folder.string() + ": the folder has no .csv, .tsv or .txt file.");
    std::ranges::sort(files);
    return files;
}

Recording readFile(const fs::path& file, const ImportSettings& settings, Progress& progress) {
    progress.begin("Reading " + file.filename().string());
    const std::string text = decodeText(readBytes(file, largestTable), file);
    try {
        Recording recording = readLongTable(text, settings, progress);
        recording.name = file.filename().string();
        convertUnits(recording, settings);
        return recording;
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) {
        const bool hasPlace = std::string_view(error.what()).starts_with("line ");
        throw Error(file.string() + (hasPlace ? ", " : ": ") + error.what());
    }
}

void addTrials(const Tracks& tracks, const std::string& label, TracksBuilder& builder) {
    for (const Clip& clip : tracks.clips) {
        const std::string trial = tracks.trials.size() > 1 ? label + "/" + tracks.trials[clip.trial] : label;
        const std::uint32_t index = builder.clip(trial, clip.name);
        for (const Frame& frame : tracks.framesOf(clip)) {
            for (std::size_t row = frame.begin; row < frame.end; ++row) {
                const Animal& animal = tracks.animals[tracks.animal[row]];
                builder.add({index, builder.animal(animal.id, animal.role), static_cast<double>(frame.number),
                             frame.time, tracks.position[row],
                             tracks.velocity.empty() ? Vec2{missing, missing} : tracks.velocity[row],
                             tracks.density.empty() ? missing : tracks.density[row], tracks.isFilled(row)});
            }
        }
    }
}

Recording readAsTrials(const std::vector<fs::path>& files, const ImportSettings& settings, Progress& progress) {
    Recording all;
    TracksBuilder builder;
    std::map<std::string, int> uses;
    for (const fs::path& file : files) {
        const Recording part = readFile(file, settings, progress);
        const Tracks& tracks = part.tracks;
        if (builder.size() == 0) {
            all = {.name = fmt::format("{} and {} more", part.name, files.size() - 1),
                   .format = part.format,
                   .timeSource = part.timeSource};
            all.tracks.units = tracks.units;
            all.tracks.period = tracks.period;
        }
        if (tracks.units != all.tracks.units || tracks.period != all.tracks.period ||
            (builder.size() > 0 && tracks.velocity.empty() != all.tracks.velocity.empty()))
            throw Error(fmt::format(
                "{}: its units ({}), its velocity columns or its periodic field differ from those of {} ({}), "
                "so they cannot be one data set.",
                file.string(), tracks.units.speedLabel(), files.front().string(), all.tracks.units.speedLabel()));
        all.tracks.velocity.resize(tracks.velocity.empty() ? 0 : 1);
        all.tracks.simulated = all.tracks.simulated || tracks.simulated;
        const int use = ++uses[file.stem().string()];
        addTrials(tracks, file.stem().string() + (use > 1 ? fmt::format(" ({})", use) : ""), builder);
        for (const auto& [cause, count] : part.leftOut) all.leftOut[cause] += count;
        for (const std::string& warning : part.warnings) all.warnings.push_back(part.name + ": " + warning);
    }
    Tracks merged = std::move(builder).build().tracks;
    merged.units = all.tracks.units;
    merged.period = all.tracks.period;
    merged.simulated = all.tracks.simulated;
    all.tracks = std::move(merged);
    return all;
}

} // namespace

Recording readRecording(const std::vector<fs::path>& sources, const ImportSettings& settings, Progress& progress) {
    std::vector<fs::path> files;
    for (const fs::path& source : sources) {
        std::error_code unreadable;
        const std::vector<fs::path> found =
            fs::is_directory(source, unreadable) ? tablesIn(source) : std::vector{source};
        files.insert(files.end(), found.begin(), found.end());
    }
    Recording recording =
        files.size() == 1 ? readFile(files[0], settings, progress) : readAsTrials(files, settings, progress);
    for (const auto& [cause, count] : recording.leftOut)
        recording.warnings.push_back(fmt::format("Left out {} with {}.", counted(count, "row"), cause));
    if (recording.tracks.units.length != "m")
        recording.warnings.emplace_back("Lengths are in the file's own unit. Give the scale (--scale) to have metres.");
    if (recording.tracks.units.timeInFrames())
        recording.warnings.emplace_back("Time is counted in frames. Give the frame rate (--fps) to have seconds.");
    return recording;
}

} // namespace drover
