#include "analysis/import/containers/named_axes.h"

#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

NamedAxes::NamedAxes(const ArrayFile& file, const std::string& name, const std::vector<std::string>& usual)
    : array_(file.numbers(name)) {
    const std::string dims = file.attribute(name, "dims");
    std::vector<std::string> order = usual;
    if (!dims.empty()) std::ranges::sort(order, {}, [&](const std::string& axis) { return dims.find(axis); });
    if (array_.shape.size() != usual.size())
        throw Error(fmt::format("the array {} has the shape {}.", name, shapeText(array_.shape)));
    for (const std::string& axis : usual) {
        const auto place = std::ranges::find(order, axis) - order.begin();
        sizes_.push_back(array_.shape[static_cast<std::size_t>(place)]);
        strides_.push_back(
            std::accumulate(array_.shape.begin() + place + 1, array_.shape.end(), std::size_t{1}, std::multiplies<>()));
    }
}

} // namespace drover
