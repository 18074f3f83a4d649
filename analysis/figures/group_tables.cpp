#include "analysis/figures/group_tables.h"

namespace drover {

Table groupTable(const Breakdown& breakdown, const Grouping& grouping, const std::string& kind) {
    const Units& units = breakdown.data.units();
    Table table{{kind, "samples"}};
    for (const Quantity& quantity : quantitiesIn(units)) table.columns.push_back(quantity.name);
    table.columns.insert(table.columns.end(), {"slope_low", "slope_high", "length_unit", "time_unit"});
    for (const Group& group : grouping.groups) {
        if (group.units == 0) continue;
        std::vector<Table::Cell> row{group.name, static_cast<double>(group.samples)};
        for (const Replicated& quantity : group.values) row.emplace_back(quantity.value);
        const Range slope = (group.law ? group.law->slope() : Estimate()).interval();
        row.insert(row.end(), {slope.low, slope.high, units.length, units.time});
        table.rows.push_back(std::move(row));
    }
    return table;
}

Table trialTable(const Breakdown& breakdown) {
    Table table = groupTable(breakdown, breakdown.trials, "trial");
    table.columns.insert(table.columns.begin() + 1, "condition");
    for (std::vector<Table::Cell>& row : table.rows)
        row.insert(row.begin() + 1, breakdown.conditionOfTrial.of(std::get<std::string>(row[0])));
    return table;
}

Table differenceTable(const Breakdown& breakdown, const Grouping& grouping) {
    const std::vector<Quantity> quantities = quantitiesIn(breakdown.data.units());
    Table table{{"measure", "first", "second", "difference", "low", "high", "unit", "corrected_p"}};
    for (const auto& [quantity, first, second, estimate, p] : grouping.differences())
        table.rows.push_back({quantities[quantity].name, grouping.groups[first].name, grouping.groups[second].name,
                              estimate.value, estimate.interval().low, estimate.interval().high,
                              quantities[quantity].unit, p});
    return table;
}

Table stateTable(const Breakdown& breakdown) {
    const Units& units = breakdown.data.units();
    Table table{{"state", "share", "mean_speed", "mean_bout", "share_low", "share_high", "mean_bout_low",
                 "mean_bout_high", "bouts", "straightness", "samples", "intercept", "slope", "slope_low", "slope_high",
                 "length_unit", "time_unit"}};
    for (const BehaviouralState& state : breakdown.states.all) {
        const Group& group = breakdown.byState.groups[table.rows.size()];
        const Estimate slope = group.law ? group.law->slope() : Estimate();
        const Range share = state.share.interval();
        const Range bout = state.meanBout.interval();
        table.rows.push_back({state.name, state.share.value, state.meanSpeed, state.meanBout.value,
                              std::max(share.low, 0.0), std::min(share.high, 1.0), std::max(bout.low, 0.0), bout.high,
                              state.bouts, state.meanTurn, static_cast<double>(group.samples),
                              group.law ? group.law->line.intercept : missing, slope.value, slope.interval().low,
                              slope.interval().high, units.length, units.time});
    }
    return table;
}

Table animalTable(const Breakdown& breakdown, bool byTrial) {
    const Tracks& tracks = breakdown.data.tracks();
    Table table{{"id", "spread", "speed", "frontness", "centre_distance", "led", "density", "nearest_neighbour",
                 "intercept", "slope", "samples", "observations", "length_unit", "time_unit"}};
    if (byTrial) table.columns.insert(table.columns.begin() + 1, {"trial", "condition"});
    for (const AnimalProfile& one : byTrial ? breakdown.animals.byTrial : breakdown.animals.pooled) {
        std::vector<Table::Cell> row{tracks.animals[one.animal].id,
                                     one.spread,
                                     one.speed,
                                     one.frontness,
                                     one.fromCentre,
                                     one.led,
                                     one.density,
                                     one.nearestNeighbour,
                                     one.law.intercept,
                                     one.law.slope,
                                     static_cast<double>(one.samples),
                                     static_cast<double>(one.observations),
                                     tracks.units.length,
                                     tracks.units.time};
        if (one.trial)
            row.insert(row.begin() + 1,
                       {tracks.trials[*one.trial], breakdown.conditionOfTrial.of(tracks.trials[*one.trial])});
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace drover
