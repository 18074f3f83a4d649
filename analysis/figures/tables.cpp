#include "analysis/figures/tables.h"

namespace drover {

Table cellTable(const CellMap& map, const Units& units) {
    Table table{{"x", "y", "size", "samples", "observations", "masked", "spread", "sd", "mean_angle", "density",
                 "occupancy", "speed", "length_unit", "time_unit", "visits", "plain_spread"}};
    for (const MapCell& cell : map.cells) {
        const auto ifFilled = [&](double value) { return cell.hasSamples ? value : missing; };
        table.rows.push_back({cell.centre.x, cell.centre.y, map.cellSize, cell.angles.count,
                              static_cast<double>(cell.observations), cell.shown ? "false" : "true",
                              cell.shown ? cell.spread : missing, ifFilled(cell.angles.standardDeviation()),
                              ifFilled(cell.meanAngle), ifFilled(cell.meanDensity), cell.occupancy,
                              ifFilled(cell.meanSpeed), units.length, units.time, cell.visits,
                              ifFilled(cell.plainSpread)});
    }
    return table;
}

Table fitTable(const std::optional<Fit>& fit, const Units& units) {
    const bool cells = fit && fit->kind == LawFit::cells;
    Table table{{cells ? "occupancy" : "density", cells ? "sd" : "spread", "samples", "fitted", "fitted_low",
                 "fitted_high", "length_unit"}};
    if (!cells) table.columns.insert(table.columns.end(), {"spread_low", "spread_high"});
    if (!fit) return table;
    for (const FitPoint& point : fit->points) {
        const double fitted = fit->line.at(point.density);
        const double margin = fit->marginAt(point.density);
        table.rows.push_back(
            {point.density, point.spread, point.samples, fitted, fitted - margin, fitted + margin, units.length});
        if (!cells) table.rows.back().insert(table.rows.back().end(), {point.interval().low, point.interval().high});
    }
    return table;
}

Table guardTable(std::span<const Guard> guards) {
    Table table{{"cause", "ruled_out", "slope_left", "low", "high", "needed", "how"}};
    for (const Guard& guard : guards)
        table.rows.push_back({guard.cause, guard.holds ? "yes" : "no", guard.slope.value, guard.slope.interval().low,
                              guard.slope.interval().high, guard.needed, guard.how});
    return table;
}

Table frameTable(const Tracks& tracks, const Analysis& analysis) {
    Table table{{"trial", "clip", "frame", "t", "animals", "x", "y"}};
    for (const MeasureEntry& measure : measureEntries()) table.columns.push_back(measure.name);
    table.columns.emplace_back("length_unit");
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        const Frame& frame = tracks.frames[f];
        const Clip& clip = tracks.clips[frame.clip];
        const FrameMeasures& measures = analysis.group.frames[f];
        std::vector<Table::Cell> row{tracks.trials[clip.trial],
                                     clip.name,
                                     static_cast<double>(frame.number),
                                     tracks.units.timeInFrames() ? missing : frame.time,
                                     static_cast<double>(frame.herdSize()),
                                     measures.centroid.x,
                                     measures.centroid.y};
        for (const MeasureEntry& measure : measureEntries()) row.emplace_back(measure.of(measures));
        row.emplace_back(tracks.units.length);
        table.rows.push_back(std::move(row));
    }
    return table;
}

Table leftOutTable(const Recording& recording) {
    Table table{{"cause", "rows", "file", "place"}};
    for (const auto& [cause, count] : recording.leftOut.counts) {
        auto rest = static_cast<double>(count);
        for (const LeftOut::Place& place : recording.leftOut.places) {
            if (place.cause != cause) continue;
            table.rows.push_back({cause, 1.0, place.file, place.where});
            --rest;
        }
        if (rest > 0) table.rows.push_back({cause, rest, "", "elsewhere"});
    }
    return table;
}

Table flagTable(const Recording& recording, std::size_t most) {
    const Tracks& tracks = recording.tracks;
    Table table{{"kind", "trial", "clip", "frame", "id", "size", "unit"}};
    for (const Flag& flag : std::span(recording.flags).first(std::min(most, recording.flags.size()))) {
        const Frame& frame = tracks.frames[flag.frame];
        const Clip& clip = tracks.clips[frame.clip];
        const bool gap = flag.kind == Flag::Kind::gap;
        table.rows.push_back({gap ? "gap" : "jump", tracks.trials[clip.trial], clip.name,
                              static_cast<double>(frame.number), tracks.animals[flag.animal].id, flag.size,
                              gap ? tracks.units.time : tracks.units.speedLabel()});
    }
    return table;
}

Table feedbackTable(const Feedback& feedback) {
    Table table{{"run", "density", "spread", "samples", "fitted", "target", "input", "length_unit"}};
    const auto add = [&](const char* name, const std::optional<Reading>& reading, const SpreadCurve& input) {
        if (!reading) return;
        for (const FitPoint& point : reading->fit.points)
            table.rows.push_back({name, point.density, point.spread, point.samples, reading->fit.line.at(point.density),
                                  feedback.target.at(point.density), input.at(point.density), feedback.units.length});
    };
    add("law", feedback.achieved, feedback.input);
    add("constant noise", feedback.constantNoise, {{feedback.constantInput, 0}, {}});
    return table;
}

} // namespace drover
