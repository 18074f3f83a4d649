#include "tests/bench/timing.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <fstream>
#include <sstream>

namespace drover::test {
namespace {

/// The baseline: only reading the file, as a careful researcher would with the standard library.
void readPlainly(const std::filesystem::path& file) {
    std::ifstream stream(file);
    std::vector<double> numbers;
    for (std::string line; std::getline(stream, line);) {
        std::istringstream cells(line);
        for (std::string cell; std::getline(cells, cell, ',');) numbers.push_back(std::strtod(cell.c_str(), nullptr));
    }
    benchmark::DoNotOptimize(numbers);
}

/// The whole command, from the start of the program to its last file.
void analyzeSheep(benchmark::State& state, const char* figures) {
    if (!exists(sheepFile())) {
        state.SkipWithError("skipped: the sheep recording is not here");
        return;
    }
    const auto analyze = [&] {
        if (runDrover({"analyze", sheepFile(), "--figures", figures}).status != 0)
            state.SkipWithError("analyze failed");
    };
    compareWith(state, analyze, [] { readPlainly(sheepFile()); });
}

BENCHMARK_CAPTURE(analyzeSheep, tables, "none")->Apply(once);
BENCHMARK_CAPTURE(analyzeSheep, withFigures, "png")->Apply(once);

} // namespace
} // namespace drover::test
