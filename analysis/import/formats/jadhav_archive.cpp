#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/collector.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace drover {

namespace {

bool isJadhavArchive(const Source& source) {
    return source.arrays() != nullptr && source.arrays()->has("pos_ev_1", 3) && source.arrays()->has("events");
}

/// One trial's drives lie end to end in its arrays. The last two of its rows are the dog and the shepherd.
void addDrives(const ArrayFile& file, std::size_t event, const std::string& trial, double dt, std::size_t& drive,
               Collector& collector) {
    const NumberArray positions = file.numbers(fmt::format("pos_ev_{}", event));
    const NumberArray velocities = file.numbers(fmt::format("vel_ev_{}", event));
    const std::vector<double> starts = file.numbers("ev_st_" + trial).values;
    const std::vector<double> ends = file.numbers("ev_et_" + trial).values;
    const ArrayShape& shape = positions.shape;
    const auto misfit = [&] { return Error(fmt::format("the arrays of trial {} do not fit its drives.", trial)); };
    if (shape.size() != 3 || shape[1] != 2 || velocities.shape != shape || starts.size() != ends.size()) throw misfit();
    std::size_t at = 0;
    for (std::size_t d = 0; d < starts.size(); ++d) {
        const std::string clip = std::to_string(++drive);
        for (std::size_t frame = 0; static_cast<double>(frame) <= ends[d] - starts[d]; ++frame, ++at) {
            if (at >= shape[2]) throw misfit();
            for (std::size_t who = 0; who < shape[0]; ++who) {
                const std::string id = std::to_string(who + 1);
                constexpr std::array lastRoles{Role::shepherd, Role::dog, Role::sheep};
                collector.add({.at = {.frame = static_cast<double>(frame),
                                      .time = static_cast<double>(frame) / (1 / dt),
                                      .position = {positions.at(who, 0, at), positions.at(who, 1, at)},
                                      .velocity = {velocities.at(who, 0, at), velocities.at(who, 1, at)}},
                               .id = id,
                               .trial = trial,
                               .clip = clip,
                               .role = lastRoles[std::min<std::size_t>(shape[0] - 1 - who, 2)]});
            }
        }
    }
    if (at != shape[2]) throw misfit();
}

Recording readJadhavArchive(const Source& source, const ImportSettings& settings, Progress& progress) {
    const ArrayFile& file = arraysOf(source);
    const std::vector<double> trials = file.numbers("events").values;
    const double dt = file.scalar("dt").value_or(missing);
    Collector collector(settings, true, !settings.fps);
    std::size_t drive = 0;
    for (std::size_t event = 1; event <= trials.size(); ++event) {
        progress.advance(event, trials.size());
        addDrives(file, event, fmt::format("{}", trials[event - 1]), dt, drive, collector);
    }
    collector.recording().timeSource = "the file's dt";
    return std::move(collector).finish("m");
}

} // namespace

FormatEntry jadhavArchiveFormat() {
    return {.name = "Jadhav 2024",
            .summary = "drives_data.mat of the public sheep recording.",
            .recognises = isJadhavArchive,
            .read = readJadhavArchive,
            .extensions = {".mat"}};
}

} // namespace drover
