#include "analysis/learn/interactions.h"

#include "core/base/parallel.h"

#include <numeric>
#include <utility>

namespace drover {

namespace {

using Among = Neighbourhood::Kind;
using TermOf = TermMeaning::Of;

/// With many decisions, any flaw in the form of a model gives a clear gain, so a smaller one is no evidence.
constexpr double leastGain = 0.002;
/// Strangers are never quite at the neighbours' places. On made-up trails, that alone gives gains of up to 0.003.
constexpr double leastInteraction = 0.005;
/// Where the others are going shows in where they are, and the reverse. That passes on up to this share of a gain.
constexpr double echoShare = 0.1;

/// Of the neighbours' gain. Made-up herds that only align reach 0.025, and those that follow an unseen point some 0.3.
constexpr double commonShare = 0.035;

constexpr Neighbourhood byCurve{Among::curve, HerdMates::most};
constexpr Neighbourhood anyOther{Among::any};
constexpr Neighbourhood nearestThree{Among::rank, 3};
/// Those of the model in which neighbours are set against strangers.
constexpr std::array testedNeighbourhoods{byCurve, anyOther, Neighbourhood{Among::rank, 1}, nearestThree};

std::vector<Neighbourhood> candidatesAmong(std::size_t others) {
    std::vector<Neighbourhood> all(testedNeighbourhoods.begin(), testedNeighbourhoods.end());
    for (const double count : {2, 4, 5, 6, 8})
        if (count + 1 < static_cast<double>(others)) all.push_back({Among::rank, count});
    for (const double reach : {1.0, 1.5, 2.2, 3.3, 5.0}) all.push_back({Among::distance, reach});
    return all;
}

class Testing {
public:
    Testing(const HerdRegressors& terms, const Regression& sums) : terms_(terms), sums_(sums) {}

    Interactions run() && {
        found_.hasCommonCause = movesAsOne();
        found_.best = withStrangersFor({});
        real_ = sums_.errorsOf(found_.best);
        found_.explained = sums_.explainedBy(found_.best);
        if (real_.empty()) return found_;
        found_.topics = {without("own_motion", TermOf::ownMotion)};
        addInteractions();
        found_.topics.insert(found_.topics.end(), {without("walls", TermOf::walls), without("dog", TermOf::dog)});
        return found_;
    }

private:
    using Wanted = std::function<bool(const TermMeaning&)>;

    static bool isTested(const TermMeaning& term) { return std::ranges::count(testedNeighbourhoods, term.among) > 0; }

    /// The fullest model, with the strangers' terms in place of the neighbours' that are `replaced`.
    TermSet withStrangersFor(const Wanted& replaced) const {
        return terms_.where([&](TermMeaning term) {
            const bool ofStrangers = std::exchange(term.ofStrangers, false);
            if (found_.isBaseline(term)) return !ofStrangers;
            return isTested(term) && ofStrangers == (replaced && replaced(term));
        });
    }

    /// What steers all animals from outside goes on doing so, and so shows in the others' past changes. The animals'
    /// own choices hardly do, once it is known where they are and how they move.
    bool movesAsOne() const {
        const TermSet usual = withStrangersFor({});
        TermSet wider = terms_.where([](const TermMeaning& term) { return term.of == TermOf::herdPast; });
        wider.insert(wider.end(), usual.begin(), usual.end());
        const HeldOutErrors errors = sums_.errorsOf(usual);
        const double byPast = skillScore(sums_.errorsOf(wider), errors).value;
        const double byNeighbours = skillScore(errors, sums_.errorsOf(withStrangersFor(&TermMeaning::isSocial))).value;
        return byNeighbours >= leastInteraction && byPast > commonShare * byNeighbours;
    }

    TopicTest without(const char* key, TermOf of) const {
        const TermSet own = terms_.where([&](const TermMeaning& term) { return term.of == of; });
        TermSet rest;
        std::ranges::set_difference(found_.best, own, std::back_inserter(rest));
        return TopicTest::of(key, sums_.shows(own) ? skillScore(real_, sums_.errorsOf(rest)) : Estimate());
    }

    TopicTest againstStrangers(const char* key, const Wanted& replaced) const {
        TopicTest test = TopicTest::of(key, skillScore(real_, sums_.errorsOf(withStrangersFor(replaced))));
        if (test.gain.value < leastInteraction) test.finding = TopicTest::Finding::noEvidence;
        return test;
    }

    void addInteractions() {
        const auto isPlace = [](const TermMeaning& term) { return term.of != TermOf::velocity; };
        TopicTest attraction = againstStrangers("attraction", isPlace);
        TopicTest alignment = againstStrangers("alignment", std::not_fn(isPlace));
        TopicTest ahead = againstStrangers("ahead", &TermMeaning::byBearing);
        TopicTest centre =
            againstStrangers("centre", [](const TermMeaning& term) { return term.of == TermOf::centre; });
        const double largest = std::max(attraction.gain.value, alignment.gain.value);
        for (TopicTest* test : {&attraction, &alignment, &ahead, &centre})
            if (test->helps() && test->gain.value < echoShare * largest) test->finding = TopicTest::Finding::echo;
        // These two are only kinds of an interaction.
        if (!attraction.helps()) centre.finding = TopicTest::Finding::noEvidence;
        if (!attraction.helps() && !alignment.helps()) ahead.finding = TopicTest::Finding::noEvidence;
        if (found_.hasCommonCause) centre.gain = {}; // it is in the baseline
        for (TopicTest* test : {&attraction, &alignment, &centre})
            if (found_.hasCommonCause && test->finding == TopicTest::Finding::noEvidence)
                test->finding = TopicTest::Finding::confounded;
        if (attraction.helps() || alignment.helps()) found_.heeded = heeded(attraction.helps(), alignment.helps());
        found_.topics.insert(found_.topics.end(), {attraction, alignment, ahead, centre});
        giveSigns();
    }

    /// From the plain response to the three nearest neighbours: by their places at three distances, and by their
    /// velocity.
    void giveSigns() {
        TermSet plain = terms_.where(
            [](const TermMeaning& term) { return term.among == nearestThree && !term.ofStrangers && !term.isAlong; });
        plain.resize(4);
        TermSet used = terms_.where([&](const TermMeaning& term) { return found_.isBaseline(term); });
        used.insert(used.end(), plain.begin(), plain.end());
        const Weights weights = sums_.weightsOf(used);
        const auto isClearly = [&](std::size_t term, double sign) {
            return weights.of({{plain[term], sign}}).interval().low > 0;
        };
        double pull = 0;
        for (const std::ptrdiff_t term : std::span(plain).first(3))
            pull += weights.values[term] * sums_.product(term, term);
        for (TopicTest& test : found_.topics) {
            if (test.helps() && test.key == "alignment")
                test.sign = weights.values[plain[3]] > 0 ? "positive" : "negative";
            if (!test.helps() || test.key != "attraction") continue;
            test.sign = pull > 0 ? "positive" : "negative";
            if (isClearly(0, -1) && (isClearly(1, 1) || isClearly(2, 1))) test.sign = "negative when near";
        }
    }

    Heeded heeded(bool byPlace, bool byVelocity) const {
        std::vector<Neighbourhood> all = candidatesAmong(terms_.scales().others);
        std::erase_if(all, [&](const Neighbourhood& one) { return one == anyOther && found_.hasCommonCause; });
        std::vector<HeldOutErrors> errors(all.size());
        forEachTask(all.size(), [&](std::size_t i) {
            errors[i] = sums_.errorsOf(terms_.where([&](const TermMeaning& term) {
                const bool isWanted = term.of == TermOf::velocity ? byVelocity : byPlace;
                return found_.isBaseline(term) ||
                       (term.among == all[i] && !term.ofStrangers && !term.byBearing && isWanted);
            }));
        });
        std::vector<std::size_t> order(all.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t i) { return momentsOf(errors[i]).mean; });
        Heeded found{.count =
                         all[*std::ranges::find(order, Among::rank, [&](std::size_t i) { return all[i].kind; })].size};
        std::erase_if(order, [&, best = order[0]](std::size_t i) {
            return TopicTest::of({}, skillScore(errors[best], errors[i])).helps();
        });
        // A curve may be flat, so it adds nothing where all the others count alike.
        if (std::ranges::any_of(order, [&](std::size_t i) { return all[i] == anyOther; }))
            std::erase_if(order, [&](std::size_t i) { return all[i] == byCurve; });
        for (const std::size_t i : order) {
            const Among kind = all[i].kind == Among::curve ? Among::distance : all[i].kind;
            if (kind == Among::rank)
                for (const double count : {all[i].size, found.count}) found.counts.include(count);
            if (std::ranges::count(found.kinds, kind) > 0) continue;
            found.kinds.push_back(kind);
            if (all[i].kind == Among::distance) found.reach = all[i].size * terms_.scales().spacing;
        }
        return found;
    }

    const HerdRegressors& terms_;
    const Regression& sums_;
    Interactions found_;
    HeldOutErrors real_;
};

} // namespace

TopicTest TopicTest::of(std::string key, const Estimate& gain) {
    const bool isClear = gain.interval().low > 0 && gain.value >= leastGain;
    return {std::move(key), gain, isClear ? Finding::supported : Finding::noEvidence};
}

HerdRegressors Interactions::regressors(const TermScales& scales, const Arena& arena) {
    return {scales, arena, candidatesAmong(scales.others), {testedNeighbourhoods.begin(), testedNeighbourhoods.end()}};
}

Interactions Interactions::of(const HerdRegressors& terms, const Regression& sums) {
    return Testing(terms, sums).run();
}

bool Interactions::isBaseline(const TermMeaning& term) const {
    if (term.of == TermOf::herdPast) return false;
    return !term.isSocial() || (hasCommonCause && term.among == anyOther && !term.ofStrangers);
}

} // namespace drover
