#include "analysis/import/copies.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

double distanceToNearest(std::span<const Vec2> herd, Vec2 point, const Vec2* except = nullptr) {
    double least = infinity;
    for (const Vec2& other : herd)
        if (&other != except) least = std::min(least, length(other - point));
    return least;
}

/// For some animals of `a`, the distance to the nearest of `b` at that moment, over how far they stand apart or
/// travel. It is about 1 or more for two recordings. Empty if they plainly differ.
std::vector<double> mismatchesOf(const Tracks& a, const Tracks& b) {
    constexpr std::size_t framesTried = 24;
    constexpr std::size_t animalsTried = 8;
    std::vector<double> shares;
    if (a.clips.size() != b.clips.size() || a.units != b.units || a.frames.size() < framesTried ||
        2 * std::min(a.frames.size(), b.frames.size()) < std::max(a.frames.size(), b.frames.size()))
        return shares;
    for (std::size_t i = 0; i < framesTried; ++i) {
        const std::size_t f = i * a.frames.size() / framesTried;
        const Frame* same = b.findFrame(b.clips[a.frames[f].clip], a.frames[f].number);
        const auto herd = a.herdOf(a.frames[f]);
        const auto later = a.herdOf(a.frames[(f + a.frames.size() / 2) % a.frames.size()]);
        for (const Vec2& point : herd.first(std::min(herd.size(), animalsTried))) {
            const double scale = std::min(distanceToNearest(herd, point, &point), distanceToNearest(later, point));
            shares.push_back(
                same != nullptr && scale > 0 ? std::min(9.0, distanceToNearest(b.herdOf(*same), point) / scale) : 9);
        }
    }
    return shares;
}

bool isFiltered(const Part& part) {
    const std::string name = lowered(part.label);
    return name.find("filt") != std::string::npos || name.find("smooth") != std::string::npos ||
           name.find("interp") != std::string::npos;
}

/// Why `other` adds nothing to `kept`; empty if it does.
std::string likenessOf(const Part& kept, const Part& other) {
    const std::vector<double> shares = mismatchesOf(kept.recording.tracks, other.recording.tracks);
    // Two collars of one herd are close beside the way that they go, so one animal's copy must be exact.
    const bool single = holdsOneAnimal(kept.recording);
    if (quantile(shares, 0.9) < (single && kept.label != other.label ? 1e-7 : 1e-3)) return "a copy";
    if (!(median(shares) < 0.15)) return {};
    if (isFiltered(other) && !isFiltered(kept) && (!single || other.label.starts_with(kept.label)))
        return "a filtered form";
    if (single || kept.recording.tracks.simulated) return {};
    throw NeedsSettings(fmt::format("{} and {} seem to be two versions of one recording. Open only the one that you "
                                    "want. If they are separate trials, give --set import.files=trials.",
                                    kept.recording.name, other.recording.name));
}

} // namespace

void dropCopies(std::vector<Part>& parts) {
    std::ranges::stable_partition(parts, std::not_fn(isFiltered));
    std::ranges::stable_partition(
        parts, [](const Part& part) { return part.recording.tracks.hasIdentities || holdsOneAnimal(part.recording); });
    std::vector<Part> kept;
    for (Part& part : parts) {
        std::string likeness;
        const auto original = std::ranges::find_if(kept, [&](const Part& one) {
            likeness = likenessOf(one, part);
            return !likeness.empty();
        });
        if (original == kept.end()) {
            kept.push_back(std::move(part));
            continue;
        }
        const bool sheets = part.recording.name == original->recording.name;
        original->recording.warnings.push_back(
            {"copy_left_out",
             fmt::format("{} was left out, as it is {} of {}.", sheets ? part.label : part.recording.name, likeness,
                         sheets ? original->label : original->recording.name),
             "import.files"});
    }
    parts = std::move(kept);
}

} // namespace drover
