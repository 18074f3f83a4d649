#include "analysis/clean/clean.h"
#include "analysis/import/read_recording.h"

#include <cstdlib>

/// Any bytes as a file of tracks, then a recipe that the size picks. HDF5 and MAT are parsed by their own libraries.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace drover;
    const ImportSettings settings{.imageSize = Pair{640, 480}};
    const CleanSettings recipe =
        size % 2 == 0 ? CleanSettings() : CleanSettings{.maxSpeed = 9, .fillGap = 5, .smooth = 3, .resample = 2};
    const std::string bytes(data, size);
    if (bytes.starts_with("\x89HDF") || bytes.starts_with("MATLAB")) return -1;
    try {
        Progress progress;
        const Tracks tracks = cleaned(readRecording(Source("absent/clip_1.txt", bytes, settings), settings, progress),
                                      recipe, parseEdits(recipe.edits), progress)
                                  .tracks;
        if (tracks.frames.empty() || !std::ranges::all_of(tracks.position, isFinite)) std::abort();
    } catch (const Error&) {
        return 0; // a refusal is a right answer
    }
    return 0;
}
