#pragma once

#include "analysis/study/study.h"

namespace drover::test {

/// A made-up recording whose answer is known, built without Drover's simulator or its neighbour search.
struct Planted {
    Line law; ///< the standard deviation of the headings against local density
    int trials = 8;
    int frames = 100;
    int animals = 40;
    double memory = 0;      ///< the correlation of an animal's deviation from one frame to the next
    double trialEffect = 0; ///< the standard deviation of each trial's own slope about the law's
    std::uint64_t seed = 1;
};

/// Ten frames a second, with velocities. Each trial's animals keep their places in a cloud that travels east.
Tracks plantedHerd(const Planted& planted);

Analysis analysisOf(const Tracks& tracks, const std::vector<Assignment>& assignments = {});
/// As a command opens them.
Study studyOf(const Files& sources, const std::vector<Assignment>& assignments = {}, const Files& other = {});
Recording dataOf(const Study& study);
Recording read(const std::filesystem::path& file, const std::vector<Assignment>& assignments = {});
/// Reads `text` from a file called table.csv.
Recording readText(std::string_view text, const std::vector<Assignment>& assignments = {});
/// The tracks table, which two recordings share only if they are the same.
std::string csvOf(const Tracks& tracks);

/// Its seed, like that of a planted herd, goes through `movedSeed`.
Scenario scenarioWith(const std::string& name, const std::vector<Assignment>& assignments = {});
RunResult runOf(const Scenario& scenario);
/// Twenty short simulated drives of twelve sheep, under an input noise of 30° − 6 ρ.
Recording knownFlock();

/// 30 s of thirty simulated sheep in huddles, as a tracker gives them: with the axes of their bodies, and with
/// positions that shake by more than they move.
Recording filmedFlock();

} // namespace drover::test
