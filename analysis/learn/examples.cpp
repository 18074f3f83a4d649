#include "analysis/learn/examples.h"

#include "analysis/learn/true_paths.h"
#include "analysis/measure/selection.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/space/centroid.h"
#include "core/space/neighbour_search.h"

#include <utility>

namespace drover {
namespace {

constexpr std::int64_t mostExampleRows = 400'000;
constexpr std::int64_t intervalsInAStretch = 200; ///< of a recording that is too long to use whole
constexpr double resolution = 0.01; ///< of a move, in mean changes; an exact stand has no finite likelihood
constexpr double axisNudge = 0.3;   ///< in mean turns; it adds 3 % to their deviation
constexpr double youngShare = 0.15; ///< of the examples, which are shown as at the start of a run

/// A network sees each example, as a simulation may, with a memory of only this many changes; or else whole.
std::optional<std::size_t> cutAtRandom(Random& random) {
    return random.chance(youngShare) ? std::optional(random.below(4)) : std::nullopt;
}

} // namespace

Examples::Examples(const Tracks& tracks, std::int64_t frames, std::optional<std::int64_t> commonPhase,
                   const RecordingFaults& faults, const FieldSettings& ground)
    : origin_(ground.origin) {
    const Field field(ground);
    const std::int64_t stride = cadenceOf(tracks).stride;
    const std::int64_t rowsInAPhase = std::ssize(tracks.position) / frames + 1;
    const std::int64_t phases = commonPhase ? 1 : std::clamp<std::int64_t>(mostExampleRows / rowsInAPhase, 1, frames);
    phases_ = static_cast<double>(phases);
    tracks_ = framesWhere(tracks, [&](std::size_t f) {
        const Frame& frame = tracks.frames[f];
        const std::int64_t count = (frame.number - tracks.frames[tracks.clips[frame.clip].firstFrame].number) / stride;
        return (commonPhase ? count % frames == *commonPhase : count % frames * phases % frames < phases) &&
               static_cast<std::int64_t>(f) / frames / intervalsInAStretch % (rowsInAPhase / mostExampleRows + 1) == 0;
    });
    link(frames * stride);
    removeErrors(faults);
    measureMoves();
    measureHerd();
    scales_.hasWalls = herd_.sawWalls = !field.layout().arena.empty();

    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> individuals;
    for (const Clip& clip : tracks_.clips) {
        const std::span<const Frame> all = tracks_.framesOf(clip);
        const auto last =
            std::ranges::find_if(all.rbegin(), all.rend(), [](const Frame& frame) { return frame.herdSize() > 0; });
        for (const Frame& frame : all) {
            if (frame.herdSize() == 0) continue;
            addDogs(frame, centroidOf(tracks_.herdOf(*last), tracks_.period));
            addAnimals(frame, field, individuals);
        }
    }
    if (animals_.empty()) throw Error("No rules can be learned: no animal is followed through two intervals in a row.");
    measureDogs();
}

void Examples::link(std::int64_t apart) {
    moments_.resize(tracks_.position.size());
    std::array<std::vector<double>, 2> lengths; // of the herd's steps, and of the others'
    for (const Frame& frame : tracks_.frames) {
        const Frame* before = tracks_.findFrame(tracks_.clips[frame.clip], frame.number - apart);
        for (std::size_t row = frame.begin; before != nullptr && row < frame.end; ++row) {
            const auto earlier = tracks_.followRow(frame, row, *before);
            if (!earlier || tracks_.roleOf(row) > Role::dog) continue;
            moments_[row].earlier = static_cast<std::uint32_t>(*earlier);
            if (const double size = length(offset(*earlier, row)); size > 0)
                lengths[row < frame.herdEnd ? 0 : 1].push_back(size);
        }
    }
    // A step that is far longer than nearly all others is a swap of ids.
    const std::array limits{3 * quantile(lengths[0], 0.99), 3 * quantile(lengths[1], 0.99)};
    for (std::uint32_t row = 0; row < moments_.size(); ++row) {
        std::uint32_t& earlier = moments_[row].earlier;
        if (earlier != noRow && length(offset(earlier, row)) > limits[tracks_.roleOf(row) == Role::dog ? 1 : 0])
            earlier = noRow;
        if (earlier != noRow) moments_[earlier].later = row;
    }
}

void Examples::removeErrors(const RecordingFaults& faults) {
    parallelFor(faults.jitter > 0 ? moments_.size() : 0, 64, [&](std::size_t begin, std::size_t end) {
        for (auto first = static_cast<std::uint32_t>(begin); first < end; ++first) {
            if (moments_[first].earlier != noRow) continue;
            std::vector<Vec2> path{tracks_.position[first]};
            for (std::uint32_t row = first; moments_[row].later != noRow; row = moments_[row].later) {
                const Vec2 next = tracks_.position[moments_[row].later];
                path.push_back(tracks_.period == Vec2{} ? next
                                                        : path.back() + shortest(next - path.back(), tracks_.period));
            }
            Random random(1, first, 0, Purpose::analysis);
            for (std::uint32_t row = first; const Vec2 at : drawTruePath(path, faults, random))
                tracks_.position[std::exchange(row, moments_[row].later)] = wrapped(at, tracks_.period);
        }
    });
}

void Examples::measureMoves() {
    std::array<std::vector<double>, 2> steps;
    std::array<std::vector<double>, 2> changes;
    std::vector<double> turns;
    for (std::size_t row = 0; row < moments_.size(); ++row) {
        Moment& now = moments_[row];
        const double bearing = tracks_.body.empty() ? missing : toRadians(tracks_.body[row].bearing);
        if (std::isfinite(bearing)) now.axis = direction(bearing);
        // A point that fills a gap is company, but shows no decision.
        if (now.earlier == noRow || now.later == noRow || tracks_.isFilled(now.earlier) || tracks_.isFilled(row) ||
            tracks_.isFilled(now.later))
            continue;
        now.move.change = offset(row, now.later) - offset(now.earlier, row);
        const std::size_t kind = tracks_.roleOf(row) == Role::dog ? 1 : 0;
        steps[kind].push_back(length(offset(row, now.later)));
        changes[kind].push_back(length(now.move.change));
        if (kind == 1 || !std::isfinite(bearing)) continue;
        now.move.turn = std::remainder(toRadians(tracks_.body[now.later].bearing) - bearing, pi);
        turns.push_back(std::abs(now.move.turn));
    }
    for (const std::size_t kind : {0, 1}) {
        Scales& scales = kind == 0 ? scales_ : dogScales_;
        scales.step = std::fmax(momentsOf(steps[kind]).mean, 1e-12);
        scales.change = std::fmax(momentsOf(changes[kind]).mean, 1e-3 * scales.step);
        longestSteps_[kind] = std::fmax(quantile(steps[kind], 0.9999), scales.step);
    }
    if (const Summary turn = momentsOf(turns); 2 * turn.count > steps[0].size())
        herd_.meanTurn = toDigits(toDegrees(turn.mean));
    scales_.turn = toRadians(herd_.meanTurn);
}

void Examples::measureHerd() {
    auto [counts, radii, reaches, spacings, dogDistances] = std::array<std::vector<double>, 5>();
    for (std::size_t f = 0; f < tracks_.frames.size(); f += tracks_.position.size() / 100'000 + 1) {
        const Frame& frame = tracks_.frames[f];
        if (frame.herdSize() < 2) continue;
        const Vec2 centre = centroidOf(tracks_.herdOf(frame), tracks_.period);
        double squares = 0;
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
            squares += square(reaches.emplace_back(length(shortest(tracks_.position[row] - centre, tracks_.period))));
        for (std::size_t row = frame.begin; row < frame.herdEnd; row += frame.herdSize() / 30 + 1) {
            std::array nearest{infinity, infinity}; // of the herd, and dog
            for (std::size_t other = frame.begin; other < frame.end; ++other)
                if (const auto role = static_cast<std::size_t>(tracks_.roleOf(other)); role < 2 && other != row)
                    nearest[role] = std::min(nearest[role], length(offset(row, other)));
            if (nearest[0] > 0) spacings.push_back(nearest[0]);
            if (std::isfinite(nearest[1])) dogDistances.push_back(nearest[1]);
        }
        counts.push_back(static_cast<double>(frame.herdSize()));
        radii.push_back(std::sqrt(squares / counts.back()));
    }
    if (spacings.empty()) throw Error("No rules can be learned: no two animals are ever seen at once, and apart.");
    scales_.spacing = median(spacings);
    herd_.seenCount = std::round(median(counts));
    herd_.seenRadius = toDigits(std::max(median(radii), scales_.spacing / 2));
    herd_.seenReach = toDigits(std::max(quantile(reaches, 0.999), herd_.seenRadius));
    if (dogDistances.empty()) return;
    herd_.nearestDog = toDigits(quantile(dogDistances, 0.001));
    herd_.flightDistance = toDigits(quantile(dogDistances, 0.1));
    herd_.furthestDog = toDigits(quantile(dogDistances, 0.99));
    scales_.dogDistance = {herd_.nearestDog, herd_.furthestDog};
}

/// Makes the memory of the animal's next row. One that has only just been found is taken to move with the others.
void Examples::remember(const Frame& frame, std::size_t row, Vec2 toCentre) {
    const Moment& now = moments_[row];
    if (now.later == noRow) return;
    Memory& next = moments_[now.later].memory;
    next = now.earlier == noRow ? Memory::startingWith(offset(row, now.later),
                                                       scales(row < frame.herdEnd ? Role::sheep : Role::dog).change)
                                : now.memory;
    if (now.earlier != noRow) next.take(offset(row, now.later), toCentre);
}

void Examples::addAnimals(const Frame& frame, const Field& field,
                          std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t>& individuals) {
    NeighbourSearch search;
    search.rebuild(tracks_.herdOf(frame), std::span(tracks_.animal).subspan(frame.begin, frame.herdSize()),
                   tracks_.period);
    const std::uint32_t trial = tracks_.clips[frame.clip].trial;
    std::vector<Neighbour> nearest;
    for (std::size_t slot = 0; slot < search.size(); ++slot) {
        AnimalExample one{static_cast<std::uint32_t>(frame.begin + search.order()[slot])};
        search.nearest(slot, mostCompanions, nearest);
        Vec2 offsets;
        for (const Neighbour& other : nearest) {
            one.company.push_back(static_cast<std::uint32_t>(frame.begin + search.order()[other.slot]));
            offsets += other.offset;
        }
        remember(frame, one.row, offsets / static_cast<double>(nearest.size() + 1));
        if (moments_[one.row].earlier == noRow) {
            const auto followed =
                std::ranges::find_if(one.company, [&](std::uint32_t row) { return moments_[row].earlier != noRow; });
            moments_[one.row].memory = Memory::startingWith(
                followed != one.company.end() ? moments_[*followed].memory.step : Vec2{}, scales_.change);
        }
        if (!isFinite(moments_[one.row].move.change)) continue;
        one.whose = {individuals.try_emplace({trial, tracks_.animal[one.row]}, individuals.size()).first->second,
                     trial};
        for (std::size_t row = frame.herdEnd; row < frame.end; ++row)
            if (tracks_.roleOf(row) == Role::dog &&
                (!one.dog || length(offset(one.row, row)) < length(one.dog->offset)))
                one.dog = {offset(one.row, row), moments_[row].memory.step};
        if (scales_.hasWalls) {
            const Vec2 at = field.nearestFree(tracks_.position[one.row] - origin_).value_or(field.bounds().centre);
            one.walls = field.wallsNear(at, scales_.wallReach());
            one.place = placeIn(field, at);
        }
        animals_.push_back(std::move(one));
    }
}

void Examples::addDogs(const Frame& frame, Vec2 goal) {
    const Vec2 centre = centroidOf(tracks_.herdOf(frame), tracks_.period);
    for (std::size_t row = frame.herdEnd; row < frame.end; ++row) {
        if (tracks_.roleOf(row) != Role::dog) continue;
        const Vec2 toCentre = shortest(centre - tracks_.position[row], tracks_.period);
        DogInput seen{moments_[row].memory, toCentre, toCentre, {}, shortest(goal - centre, tracks_.period)};
        remember(frame, row, toCentre);
        double followed = 0;
        for (std::size_t animal = frame.begin; animal < frame.herdEnd; ++animal) {
            if (length(offset(row, animal)) < length(seen.toNearest)) seen.toNearest = offset(row, animal);
            if (moments_[animal].earlier == noRow) continue;
            seen.herdStep += (moments_[animal].memory.step - seen.herdStep) / ++followed;
        }
        if (isFinite(moments_[row].move.change) && followed > 0) dogs_.emplace_back(seen, moments_[row].move.change);
    }
}

void Examples::measureDogs() {
    if (dogs_.empty()) return;
    const auto distance = [](const auto& one) { return length(one.first.toCentre); };
    dogScales_.spacing = std::max(quantile(dogs_, distance, 0.5), scales_.spacing);
    const auto angle = [&](const auto& one) {
        return length(one.first.toGoal) > dogScales_.spacing
                   ? toDegrees(std::abs(angleBetween(one.first.toCentre, one.first.toGoal)))
                   : missing;
    };
    dog_ = {toDigits(std::max(quantile(dogs_, distance, 0.99), dogScales_.spacing)),
            toDigits(std::fmin(179, quantile(dogs_, angle, 0.5))), herd_.seenRadius};
}

TrainingSet Examples::ofHerd() const {
    const auto show = [this](std::size_t index, Random& random, Percepts& percepts) {
        const AnimalExample& one = animals_[index];
        const Moment& own = moments_[one.row];
        AnimalInput seen{own.memory, own.axis, {}, {}, one.dog, one.walls, one.place};
        // Its place in the order of deciding is random.
        const double rank = random.uniform();
        seen.company.reserve(one.company.size());
        for (const std::uint32_t row : one.company) {
            const Moment& other = moments_[row];
            seen.company.push_back(
                {&other.memory, offset(one.row, row), other.axis,
                 random.chance(rank) && isFinite(other.move.change) ? std::optional(other.move.change) : std::nullopt});
        }
        std::vector<Memory> young;
        if (const auto count = cutAtRandom(random)) {
            seen.memory = seen.memory.cutTo(*count, scales_.change, seen.toCentre());
            young.reserve(seen.company.size());
            for (Companion& other : seen.company)
                other.memory = &young.emplace_back(other.memory->cutTo(*count, scales_.change, {}));
        }
        // A tracker may give the course as the axis. Only one that is nudged off it shows how an axis comes back.
        const double nudge = scales_.turn > 0 ? axisNudge * scales_.turn * random.normal() : 0;
        if (nudge != 0) seen.axis = turned(seen.axis, nudge);
        const OwnFrame frame = perceive(seen, scales_, random.chance(0.5), percepts);
        return Observed{frame.inward({own.move.change, own.move.turn - nudge}), frame.stop,
                        resolution * scales_.change / frame.size};
    };
    TrainingSet set{animals_.size(), static_cast<double>(animals_.size()) / phases_, show};
    for (const AnimalExample& one : animals_) set.owners.push_back(one.whose);
    return set;
}

TrainingSet Examples::ofDogs() const {
    const auto show = [this](std::size_t index, Random& random, Percepts& percepts) {
        auto [seen, change] = dogs_[index];
        if (const auto count = cutAtRandom(random))
            seen.memory = seen.memory.cutTo(*count, dogScales_.change, seen.toCentre);
        const OwnFrame frame = perceive(seen, dogScales_, random.chance(0.5), percepts);
        return Observed{frame.inward({change}), frame.stop, resolution * dogScales_.change / frame.size};
    };
    return {dogs_.size(), static_cast<double>(dogs_.size()) / phases_, show};
}

} // namespace drover
