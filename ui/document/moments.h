#pragma once

#include "ui/document/document.h"

namespace drover {

/// Goes to the moments behind what is clicked in a figure of the document's subject: to the next with each click.
class Moments {
public:
    explicit Moments(Document& document) : document_(document) {}

    void goToCell(MapFrame frame, Vec2 point);
    /// To the bin or the cell whose point is nearest.
    void goToPoint(LawFit kind, Vec2 point);

private:
    void goToNext(const std::function<bool(std::size_t sample)>& belongs);

    Document& document_;
    std::vector<std::uint32_t> visits_; ///< the first frame of each stay
    std::size_t next_ = 0;
};

} // namespace drover
