#pragma once

#include <string>
#include <vector>

namespace drover::test {

struct Cost {
    double seconds = 0;
    double mebibytes = 0; ///< the peak of resident memory
    std::string output;
};

/// Runs a program to its end under GNU time. Throws Error if it fails.
Cost costOf(const std::vector<std::string>& command);

/// Of one command of Drover's, which draws no figures.
double secondsOf(std::vector<std::string> words);

} // namespace drover::test
