#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace drover::test {

/// Ten made-up animals in six trials, each of which passes between states at random. It is built without Drover's
/// simulator, and recorded ten times a second.
struct BoutedHerd {
    std::vector<double> speeds{0, 0.6}; ///< m/s, of each state
    std::vector<double> bouts{6, 3};    ///< s
    double jitter = 0;                  ///< m
    bool collarsDiffer = false;         ///< then that is the jitter of the worst, and the best has a tenth
    double following = 1;               ///< so much likelier is a start within 1.5 s of the nearest neighbour's
    double bell = 1;                    ///< so much likelier is a start in two seconds of every twenty
    int frames = 1500;
    std::int64_t seed = 1;

    /// The true states, numbered from 0, are in a column with that heading.
    std::string table(const std::string& heading = "truth") const;
};

} // namespace drover::test
