#pragma once

#include "analysis/learn/herd_terms.h"

namespace drover {

/// Whether the terms of one topic help to predict a part of the recording that they were not fitted to.
struct TopicTest {
    enum class Finding : std::uint8_t {
        supported,
        noEvidence,
        echo,      ///< it is so much smaller than another that it may be that one's by-product
        confounded ///< it cannot be told from something that moves the whole herd
    };

    std::string key;
    /// The share by which they lower the squared error; for other animals, below that with strangers in their place.
    /// NaN if the recording never shows them.
    Estimate gain;
    Finding finding = Finding::noEvidence;
    std::string sign; ///< of a supported interaction: "positive", "negative", or "negative when near"

    static TopicTest of(std::string key, const Estimate& gain);
    bool wasTried() const { return !std::isnan(gain.value) || finding == Finding::confounded; }
    bool helps() const { return finding == Finding::supported; }
};

/// Which of the others an animal heeds.
struct Heeded {
    /// The kinds that no other clearly beats, the best first. `curve` counts as `distance`.
    std::vector<Neighbourhood::Kind> kinds;
    Range counts = Range::none(); ///< the numbers of nearest neighbours that serve about as well as the best
    double count = missing;       ///< the best such number, even if another kind is better
    double reach = missing;       ///< the best radius, in the recording's unit; NaN if the response fades instead

    bool isOnly(Neighbourhood::Kind kind) const { return kinds.size() == 1 && kinds[0] == kind; }
};

struct Interactions {
    std::vector<TopicTest> topics;
    /// The herd changes its motion as one, by more than its animals' choices add up to. Then only what the near
    /// neighbours tell beyond the whole herd is evidence.
    bool hasCommonCause = false;
    Heeded heeded; ///< empty unless an interaction is supported
    double explained = missing;
    TermSet best; ///< of the fullest model

    /// The terms that `of` needs.
    static HerdRegressors regressors(const TermScales& scales, const Arena& arena);
    static Interactions of(const HerdRegressors& terms, const Regression& sums);

    /// Whether a term belongs to the baseline, against which the other animals are tested.
    bool isBaseline(const TermMeaning& term) const;
};

} // namespace drover
