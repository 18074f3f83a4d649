#pragma once

#include "analysis/law/analysis.h"

#include <functional>

namespace drover {

/// A quantity over a grid.
struct Surface {
    MapGrid grid;
    std::vector<double> values;  ///< NaN where there are too few visits; empty if there is no map
    std::vector<double> opacity; ///< from 0, where too little was seen, to 1

    /// NaN where it is not drawn.
    double at(Vec2 point) const {
        const std::size_t index = grid.indexOf(point);
        return index < values.size() && opacity[index] > 0 ? values[index] : missing;
    }
};

/// A local mean under a Gaussian kernel.
struct KernelMap : Surface {
    /// A map is not drawn under the first number of independent visits, and fades out under the second.
    static constexpr Range fadingVisits{4, 12};

    std::vector<double> visits; ///< the effective number: (Σ w)² / Σ w², where w is the weight of a visit
    double bandwidth = missing; ///< the kernel's standard deviation, in the unit of length
    bool beatsTheMean = false;  ///< see Bandwidth
};

/// Both have one grid.
struct SmoothMap {
    KernelMap spread; ///< degrees, from pairs of samples of different visits, as a cell's is
    KernelMap density;
};

/// Of the samples that `takes`, if that is given. A visit is one animal during three correlation times.
SmoothMap smoothMap(const AnalysedRecording& subject, MapFrame frame,
                    const std::function<bool(const Sample&)>& takes = {});

/// Of all samples. It takes up to a second, and so is made only when first asked for.
std::shared_ptr<const SmoothMap> smoothMapOf(const AnalysedRecording& subject, MapFrame frame);

/// The cells of its grid that an animal entered, with the spread and the density of the smooth map.
CellMap cellsOf(const SmoothMap& smooth, const AnalysedRecording& subject, MapFrame frame, const KernelMap& drawn);

} // namespace drover
