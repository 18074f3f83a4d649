#include "core/base/parallel.h"
#include "core/space/neighbour_search.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>

namespace drover {
namespace {

constexpr std::size_t fewestWorthResorting = 4096;
constexpr int resortsBetweenSorts = 31; // then the rows are laid out anew, to suit the herd as it has become
constexpr std::size_t rowsInAPiece = 8;

struct Key {
    float x = 0;
    std::uint32_t index = 0;

    bool before(const Key& other) const { return x < other.x || (x == other.x && index < other.index); }
};

struct Mover {
    std::size_t row = 0;
    Key key;
};

/// The points from `begin` to `end` that no longer lie in `row`.
std::vector<Mover> leaversOf(const float* x, const float* y, std::uint32_t begin, std::uint32_t end,
                             std::span<const float> floors, std::size_t row) {
    std::vector<Mover> leavers;
    const float floor = floors[row];
    const float ceiling = floors[row + 1];
    for (std::uint32_t i = begin; i < end; ++i) {
        if (y[i] >= floor && y[i] < ceiling) continue;
        const auto above = std::upper_bound(floors.begin() + 1, floors.end() - 1, y[i]);
        leavers.push_back({static_cast<std::size_t>(above - floors.begin() - 1), {x[i], i}});
    }
    return leavers;
}

/// The others, by x and then by index. They are sorted by insertion as they are taken, unless that turns out to be far
/// from their order.
void takeStayers(const float* x, std::uint32_t begin, std::uint32_t end, std::span<const Mover> leavers,
                 std::vector<Key>& stayers) {
    stayers.resize(end - begin - leavers.size());
    Key* const first = stayers.data();
    Key* next = first;
    float eastmost = -std::numeric_limits<float>::infinity();
    std::ptrdiff_t movesLeft = 16 * std::ssize(stayers);
    const auto takeUpTo = [&](std::uint32_t last) {
        for (; begin < last; ++begin, ++next) {
            const Key key{x[begin], begin};
            Key* place = next;
            if (key.x >= eastmost)
                eastmost = key.x;
            else
                for (; place > first && place[-1].x > key.x && --movesLeft >= 0; --place) *place = place[-1];
            *place = key;
        }
        ++begin;
    };
    for (const Mover& gone : leavers) takeUpTo(gone.key.index);
    takeUpTo(end);
    if (movesLeft < 0) std::ranges::sort(stayers, &Key::before);
}

} // namespace

void NeighbourSearch::rebuild(const float* x, const float* y, std::span<const std::uint32_t> ids, Vec2 period) {
    if (resortsLeft_-- > 0 && ids.size() == size() && period == period_ && resort(x, y, ids)) return;
    sortColumns(x, y, ids, period);
    if (size() < fewestWorthResorting) return;
    resortsLeft_ = resortsBetweenSorts;
    floors_.assign(rows_.size() + 1, std::numeric_limits<float>::infinity());
    floors_[0] = -floors_[0];
    for (std::size_t r = 1; r < rows_.size(); ++r)
        floors_[r] = static_cast<float>(std::midpoint(rows_[r - 1].y.high, rows_[r].y.low));
}

/// Keeps the rows, and moves only the points that have left theirs. False if so many have that a sort is quicker, or
/// if a row would be empty.
bool NeighbourSearch::resort(const float* x, const float* y, std::span<const std::uint32_t> ids) {
    const std::size_t grain = size() < 4 * fewestWorthResorting ? SIZE_MAX : rowsInAPiece;
    const std::vector<Row> before = rows_;
    std::vector<std::vector<Mover>> leaving(rows_.size());
    parallelFor(rows_.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t r = begin; r < end; ++r)
            leaving[r] = leaversOf(x, y, before[r].begin, before[r].end, floors_, r);
    });
    std::vector<std::vector<Key>> arriving(rows_.size());
    std::size_t movers = 0;
    for (const std::vector<Mover>& ofRow : leaving) movers += ofRow.size();
    if (movers > size() / 6) return false;
    for (const std::vector<Mover>& ofRow : leaving)
        for (const Mover& mover : ofRow) arriving[mover.row].push_back(mover.key);
    for (std::uint32_t r = 0, slot = 0; r < rows_.size(); ++r) {
        rows_[r].begin = slot;
        slot += static_cast<std::uint32_t>(before[r].end - before[r].begin - leaving[r].size() + arriving[r].size());
        rows_[r].end = slot;
        if (rows_[r].begin == slot) return false;
    }

    parallelFor(rows_.size(), grain, [&](std::size_t begin, std::size_t end) {
        std::vector<Key> staying;
        for (std::size_t r = begin; r < end; ++r) {
            takeStayers(x, before[r].begin, before[r].end, leaving[r], staying);
            std::ranges::sort(arriving[r], &Key::before);

            std::size_t slot = rows_[r].begin;
            float low = std::numeric_limits<float>::infinity();
            float high = -low;
            const auto place = [&](Key key) {
                const float north = y[key.index];
                low = std::min(low, north);
                high = std::max(high, north);
                x_[slot] = key.x;
                y_[slot] = north;
                ids_[slot] = ids[key.index];
                order_[slot++] = key.index;
            };
            auto stayer = staying.cbegin();
            for (const Key& newcomer : arriving[r]) {
                for (; stayer != staying.cend() && stayer->x <= newcomer.x; ++stayer) place(*stayer);
                place(newcomer);
            }
            std::for_each(stayer, staying.cend(), place);
            rows_[r].y = {low, high};
        }
    });
    return true;
}

} // namespace drover
