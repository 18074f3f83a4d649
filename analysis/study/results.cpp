#include "analysis/study/results.h"

#include "analysis/study/outputs.h"
#include "analysis/video/footage_files.h"

namespace drover {

std::shared_ptr<const LawChecks> checksOf(const AnalysedRecording& subject, Progress& progress) {
    if (!checksAreWanted(subject.tracks(), *subject.analysis)) return nullptr;
    return std::make_shared<const LawChecks>(checkLaw(subject.tracks(), *subject.analysis, progress));
}

Recording readOther(const Study& study, Progress& progress) {
    Study other{.data = study.other};
    try {
        if (!isFootage(other.data.at(0)))
            if (Recording plain = readData(other, progress); plain.tracks.simulated && study.other != study.data)
                return plain;
    } catch (const Error&) {
        progress.check(); // it needs the study's settings
    }
    other.settings = study.settings;
    if (study.other != study.data) other.settings.erase("video.file");
    return readData(other, progress);
}

std::string fileNameOf(std::string_view name) {
    std::string plain(name.substr(0, 100));
    std::ranges::replace_if(plain, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; }, '_');
    return plain.empty() ? "unnamed" : plain;
}

std::filesystem::path sweepFolder(const Sweep& sweep) {
    return "sweep-" + fileNameOf(sweep.name);
}

Results rebuild(const Study& study, const std::filesystem::path& folder, Progress& progress) {
    Results results{
        analyseRecording(std::make_shared<const Recording>(readData(study, progress)), study.settings, progress)};
    const Recording& data = *results.data.recording;
    results.checks = checksOf(results.data, progress);
    writeAnalysis(results.data, results.checks.get(), folder / "analyze");

    const auto simulated = results.simulated =
        std::make_shared<const Simulated>(simulate(study, &data.tracks, progress, {folder / "simulate/tracks.csv"}));
    writeSimulation(*simulated, analyse(simulated->recording.tracks, study.settingsForSimulation(), progress),
                    folder / "simulate", progress);

    if (study.likeData || !study.other.empty()) {
        const auto other = study.other.empty() ? std::shared_ptr<const Recording>(simulated, &simulated->recording)
                                               : std::make_shared<const Recording>(readOther(study, progress));
        results.comparison =
            std::make_shared<const Comparison>(compare(results.data.recording, other, study.settings, progress));
        writeComparison(*results.comparison, folder / "compare");
    }
    if (study.calibrationStart) {
        results.calibration =
            std::make_shared<const Calibration>(calibrate(data, *study.calibrationStart, study.settings, progress));
        writeCalibration(*results.calibration, data, folder / "calibrate");
    }
    for (const Sweep& sweep : study.sweeps) {
        const std::filesystem::path own = folder / sweepFolder(sweep);
        const SweepPlan plan(sweep);
        Journal journal(plan, own);
        writeSweep(
            *results.sweeps.emplace_back(std::make_shared<const SweepResults>(runSweep(plan, journal, {}, progress))),
            own);
    }
    return results;
}

} // namespace drover
