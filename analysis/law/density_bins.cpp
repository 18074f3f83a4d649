#include "analysis/law/density_bins.h"

#include "core/base/statistics.h"

#include <numeric>

namespace drover {

EqualBins EqualBins::of(std::vector<double> values, std::size_t bins) {
    EqualBins result;
    const std::size_t count = values.size();
    if (count == 0) return result;
    sortValues(values);
    for (std::size_t begin = 0, end = 0; begin < count; begin = end) {
        end = ((begin * bins / count + 1) * count + bins - 1) / bins;
        while (end < count && values[end] == values[end - 1]) ++end;
        result.tops.push_back(values[end - 1]);
        result.medians.push_back(std::midpoint(values[(begin + end - 1) / 2], values[(begin + end) / 2]));
    }
    result.median = std::midpoint(values[(count - 1) / 2], values[count / 2]);
    return result;
}

} // namespace drover
