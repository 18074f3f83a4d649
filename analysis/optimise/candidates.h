#pragma once

#include "analysis/optimise/optimise_settings.h"
#include "analysis/sweep/sweep.h"

namespace drover {

/// Makes scenarios that differ from a given one only in the strategy, its settings and the number of dogs.
class Candidates {
public:
    /// Throws UsageError for a strategy that does not exist, or cannot run by itself.
    Candidates(Scenario given, const OptimiseSettings& settings);

    /// The user's own dogs, if they can run by themselves and keep to the limits of the search.
    std::optional<Scenario> own() const;
    /// Each strategy as it comes, with that many dogs.
    std::vector<Scenario> usual(int dogs) const;
    /// `parent` with each setting moved by about `stride` of its range, and now and then with a dog more or less.
    Scenario varied(Scenario parent, double stride, Random& random) const;

    /// A sweep with a cell for each of them.
    Sweep sweepOf(std::span<const Scenario> candidates) const;

private:
    Scenario given_;
    int mostDogs_;
    std::vector<std::string> strategies_;
};

/// "look-ahead with 2 dogs".
std::string teamOf(const Scenario& candidate);
/// "pace 1.2, room 0.8": those that are searched.
std::string searchedSettingsOf(const Scenario& candidate);
/// The same by their labels, for a sentence.
std::string searchedSettingsInWords(const Scenario& candidate);
bool differOnlyInDogs(Scenario a, Scenario b);

} // namespace drover
