#include "ui/figures/frame_layout.h"

#include "core/base/text.h"
#include "ui/figures/lettering.h"

#include <QtMath>
#include <utility>

namespace drover {
namespace {

constexpr double pad = 3;
constexpr double tickGap = tickLength + 2;
constexpr double iconWidth = 16;
constexpr double barWidth = 8;

/// A legend's entries in rows, from its own top left corner.
struct LegendBlock {
    std::vector<std::pair<QPointF, QString>> entries;
    QSizeF size{0, 0};
};

/// The middle of a text `length` long that is as near to `wanted` as `room` allows.
double middleWithin(const Range& room, double length, double wanted) {
    return std::max(room.low + length / 2, std::min(room.high - length / 2, wanted));
}

/// One try with given margins, which finds the margins that it would have needed.
class Attempt {
public:
    Attempt(const ChartFrame& frame, QSize size, QMargins margins)
        : frame_(frame), size_(size), text_(frame.font),
          made_{.margins = margins, .ranges = {frame.x.range, frame.y.range}} {
        placeAxes();
        addHeader();
        if (!frame.message.isEmpty()) {
            const Lettering faint(frame.font, TextLine::Kind::faint);
            const QString message = faint.wrapped(frame.message, 0.85 * size.width());
            faint.set(made_.lines, message, size.width() / 2.0,
                      (free_.low + size.height() - faint.heightOf(message)) / 2, 0.5);
            return;
        }
        addLegend();
        const double left = frame.hasAxes ? addY() : pad;
        const double right = frame.bar ? addBar() : pad;
        frame.hasAxes ? addX(left, right)
                      : need(pad, 0, pad, size_.height() - free_.high + text_.lineHeight() + 3 * pad);
        addScaleBar();
        addNotes();
    }

    FrameLayout result() && { return std::move(made_); }

private:
    void need(double left, double top, double right, double bottom) {
        made_.margins = made_.margins | QMargins(qCeil(left), qCeil(top), qCeil(right), qCeil(bottom));
    }

    double xOf(double value) const {
        return axes_.left() + axes_.width() * shareOf(value, made_.ranges[0], frame_.x.logarithmic);
    }
    double yOf(double value) const {
        const double share = shareOf(value, made_.ranges[1], frame_.y.logarithmic);
        return axes_.top() + axes_.height() * (frame_.y.downwards ? share : 1 - share) - 1;
    }

    /// A map's axes shrink to its data, unless that would gain little, or leave a sliver.
    void placeAxes() {
        QRect room = QRect({}, size_).marginsRemoved(made_.margins);
        room.setSize(room.size().expandedTo({20, 20}));
        made_.axes = room;
        if (frame_.isMap) {
            auto& [x, y] = made_.ranges;
            const double perPixel = std::max(x.size() / room.width(), y.size() / room.height());
            const auto sideFor = [&](const Range& range, int available) {
                const double wanted = range.size() / perPixel;
                return wanted > 0.8 * available ? available : std::min(available, std::max(qRound(wanted), 70));
            };
            const QSize shrunk(sideFor(x, room.width()), sideFor(y, room.height()));
            const QSize spare = room.size() - shrunk;
            made_.axes = QRect(room.topLeft() + (frame_.centred ? QPoint(spare.width(), spare.height()) / 2
                                                                : QPoint(0, spare.height())),
                               shrunk);
            x = {x.middle() - perPixel * shrunk.width() / 2, x.middle() + perPixel * shrunk.width() / 2};
            y = {y.middle() - perPixel * shrunk.height() / 2, y.middle() + perPixel * shrunk.height() / 2};
        }
        axes_ = made_.axes;
    }

    void addHeader() {
        const Lettering bold(frame_.font, TextLine::Kind::bold);
        const Lettering faint(frame_.font, TextLine::Kind::faint);
        bold.set(made_.lines, frame_.letter, pad, pad);
        indent_ = pad + (frame_.letter.isEmpty() ? 0 : bold.widthOf(frame_.letter) + 2 * pad);
        free_ = {pad, size_.height() - pad};
        for (const auto& [style, words] : {std::pair{&bold, frame_.title}, {&faint, frame_.caption}}) {
            const QString block = style->wrapped(words, size_.width() - indent_ - pad - frame_.corner.width());
            style->set(made_.lines, block, indent_, free_.low);
            free_.low += style->heightOf(block);
        }
        free_.low = std::max(free_.low, frame_.corner.height());
    }

    LegendBlock legendWithin(double width, bool inColumn) const {
        LegendBlock block;
        QPointF next;
        for (const QString& name : frame_.legend) {
            const QString entry = text_.wrapped(name, width - iconWidth - pad);
            const double own = iconWidth + pad + text_.widthOf(entry);
            if (inColumn || next.x() + own > width) next = {0, block.size.height()};
            block.entries.emplace_back(next, entry);
            block.size = block.size.expandedTo({next.x() + own, next.y() + text_.heightOf(entry)});
            next.rx() += own + text_.lineHeight() * 0.8;
        }
        return block;
    }

    QPointF cornerInside(const QSizeF& block) {
        const LegendPlace place = frame_.legendPlace;
        const bool left = place == LegendPlace::topLeft || place == LegendPlace::bottomLeft;
        const bool top = place == LegendPlace::topLeft || place == LegendPlace::topRight;
        const QPointF corner(left ? axes_.left() + 2 * pad : axes_.right() - block.width() - 2 * pad,
                             top ? axes_.top() + pad : axes_.bottom() - block.height() - 2 * pad);
        made_.plate = QRectF(corner, block).adjusted(-2, -1, 2, 1);
        return corner;
    }

    void addLegend() {
        const LegendPlace place = frame_.legendPlace;
        const bool outside = place == LegendPlace::above || place == LegendPlace::below;
        const LegendBlock block =
            place == LegendPlace::none
                ? LegendBlock()
                : legendWithin(outside ? size_.width() - indent_ - pad : axes_.width() - 4 * pad, !outside);
        QPointF corner(std::max(indent_, std::min(axes_.left(), size_.width() - pad - block.size.width())), free_.low);
        if (place == LegendPlace::above)
            free_.low += block.size.height();
        else if (place == LegendPlace::below)
            corner.ry() = free_.high -= block.size.height();
        else if (!block.entries.empty())
            corner = cornerInside(block.size);
        if (!frame_.letter.isEmpty()) free_.low = std::max(free_.low, pad + text_.lineHeight());
        for (const auto& [offset, entry] : block.entries) {
            const QPointF at = corner + offset;
            made_.icons.emplace_back(at, QSizeF(iconWidth, text_.lineHeight()));
            text_.set(made_.lines, entry, at.x() + iconWidth + pad, at.y());
        }
        need(0, free_.low + text_.lineHeight() / 2, 0, 0);
    }

    /// Every `stride`th name that is in view.
    static std::vector<Tick> namedTicks(const Axis& axis, const Range& range, double stride,
                                        const std::function<QString(const QString&)>& shaped) {
        std::vector<Tick> ticks;
        for (std::size_t i = 0; i < axis.names.size();
             i += static_cast<std::size_t>(std::clamp(std::ceil(stride), 1.0, 1e9)))
            if (range.contains(static_cast<double>(i)))
                ticks.push_back({static_cast<double>(i), shaped(QString::fromStdString(axis.names[i]).simplified())});
        return ticks;
    }

    std::vector<Tick> rowNames() {
        const double width = 0.42 * size_.width();
        const double slot = axes_.height() / made_.ranges[1].size();
        std::vector<Tick> ticks =
            namedTicks(frame_.y, made_.ranges[1], 1, [&](const QString& name) { return text_.wrapped(name, width); });
        double tallest = 0;
        for (const Tick& tick : ticks) tallest = std::max(tallest, text_.heightOf(tick.text));
        made_.namesHeight = frame_.y.downwards ? qCeil((tallest + 1) * made_.ranges[1].size()) : 0;
        if (tallest <= slot) return ticks;
        return namedTicks(frame_.y, made_.ranges[1], text_.lineHeight() / slot,
                          [&](const QString& name) { return text_.elided(name, width); });
    }

    double widestOf(const std::vector<Tick>& ticks) const {
        double widest = 0;
        for (const Tick& tick : ticks) widest = std::max(widest, text_.widthOf(tick.text));
        return widest;
    }

    /// Returns its thickness. `edge` is its right one if it stands `before` the axes, and else its left one.
    double addUprightLabel(const QString& label, double edge, bool before) {
        const QString block = text_.wrapped(label, free_.size());
        const double thickness = text_.heightOf(block);
        text_.setUpright(made_.lines, block, before ? edge - thickness : edge,
                         middleWithin(free_, text_.widthOf(block), axes_.center().y()), 0.5);
        return thickness;
    }

    /// Returns where the axis's label ends, from the left.
    double addY() {
        made_.ticks[1] = frame_.y.names.empty()
                             ? roundTicks(
                                   made_.ranges[1], frame_.y.logarithmic, axes_.height(),
                                   [&](const QString&) { return 1.7 * text_.lineHeight(); }, frame_.y.wholeNumbers)
                             : rowNames();
        for (const Tick& tick : made_.ticks[1])
            text_.set(made_.lines, tick.text, axes_.left() - tickGap, yOf(tick.at) - text_.heightOf(tick.text) / 2, 1);
        const double ticks = tickGap + widestOf(made_.ticks[1]) + pad;
        // The labels of panels that stand one above another line up too, if that keeps them near their axes.
        const double shift = axes_.left() - made_.margins.left();
        const double thickness = text_.heightOf(text_.wrapped(QString::fromStdString(frame_.y.label), free_.size()));
        const double edge = frame_.centred
                                ? axes_.left() - ticks
                                : std::clamp(shift + pad + thickness, axes_.left() - ticks - 2 * text_.lineHeight(),
                                             axes_.left() - ticks);
        addUprightLabel(QString::fromStdString(frame_.y.label), edge, true);
        need(pad + thickness + ticks, 0, 0, 0);
        return edge;
    }

    /// Returns how far its label starts from the right.
    double addBar() {
        made_.bar = QRectF(axes_.right() + barWidth, axes_.top(), barWidth, axes_.height() - 1);
        const std::vector<Tick> ticks =
            ticksAt(frame_.bar->ticks(std::max(0.14, 1.5 * text_.lineHeight() / axes_.height())));
        for (const Tick& tick : ticks) {
            const double y =
                made_.barTicks.emplace_back(made_.bar.bottom() - made_.bar.height() * frame_.bar->position(tick.at));
            text_.set(made_.lines, tick.text, made_.bar.right() + tickGap, y - text_.lineHeight() / 2);
        }
        const double edge = made_.bar.right() + tickGap + widestOf(ticks) + pad;
        need(0, 0, edge + addUprightLabel(frame_.barLabel, edge, false) + pad - axes_.right(), 0);
        return size_.width() - edge;
    }

    /// Returns whether they stand upright.
    bool findColumnNames() {
        const double slot = axes_.width() / made_.ranges[0].size();
        std::vector<Tick>& ticks = made_.ticks[0];
        ticks = namedTicks(frame_.x, made_.ranges[0], 1,
                           [&](const QString& name) { return text_.wrapped(name, slot - pad, true); });
        if (widestOf(ticks) <= slot - pad) return false;
        const bool words = !parseNumber(frame_.x.names[0]);
        ticks = namedTicks(frame_.x, made_.ranges[0], (words ? text_.lineHeight() : widestOf(ticks) + 2 * pad) / slot,
                           [&](const QString& name) { return text_.elided(name, 7 * text_.lineHeight()); });
        return words;
    }

    void addX(double left, double right) {
        const bool upright = !frame_.x.names.empty() && findColumnNames();
        if (frame_.x.names.empty())
            made_.ticks[0] = roundTicks(
                made_.ranges[0], frame_.x.logarithmic, axes_.width(),
                [&](const QString& tick) { return text_.widthOf(tick) + text_.lineHeight(); }, frame_.x.wholeNumbers);
        const double top = axes_.bottom() + tickGap;
        double depth = 0;
        for (const Tick& tick : made_.ticks[0]) {
            const double x = xOf(tick.at);
            const double half = (upright ? text_.lineHeight() : text_.widthOf(tick.text)) / 2;
            upright ? text_.setUpright(made_.lines, tick.text, x - half, top, 1)
                    : text_.set(made_.lines, tick.text, x, top, 0.5);
            depth = std::max(depth, upright ? text_.widthOf(tick.text) : text_.heightOf(tick.text));
            need(axes_.left() - (x - half) + pad, 0, x + half + pad - axes_.right(), 0);
        }
        const Range room{left, size_.width() - right};
        const QString label = text_.wrapped(QString::fromStdString(frame_.x.label), room.size());
        text_.set(made_.lines, label, middleWithin(room, text_.widthOf(label), axes_.center().x()), top + depth + 2,
                  0.5);
        need(0, 0, 3 * pad, tickGap + depth + 2 + text_.heightOf(label) + size_.height() - free_.high + 1);
    }

    /// In the lower right corner, or under it if there are no axes. It is left out of a map that is too small for it.
    void addScaleBar() {
        if (!frame_.scaleBar) return;
        const double span = scaleBarFor(made_.ranges[0].size());
        const double pixels = span * axes_.width() / made_.ranges[0].size();
        const QString words = QString::fromStdString(frame_.scaleBar->lengthInWords(span));
        const QSizeF size(std::max(pixels, text_.widthOf(words)) + 2 * pad, text_.lineHeight() + 2 * pad);
        const QRectF plate({axes_.right() - pad - size.width(),
                            frame_.hasAxes ? axes_.bottom() - pad - size.height() - 1 : axes_.bottom()},
                           size);
        if (size.width() > 0.8 * axes_.width() || plate.intersects(made_.plate)) return;
        made_.scalePlate = plate;
        made_.scaleBar =
            QLineF(-pixels / 2, 0, pixels / 2, 0).translated(plate.center().x(), plate.bottom() - pad - 0.5);
        text_.set(made_.lines, words, plate.center().x(), plate.top() + 1, 0.5);
    }

    /// One that would meet another is left out.
    void addNotes() {
        const Lettering faint(frame_.font,
                              frame_.notesAreOnAPicture ? TextLine::Kind::outlined : TextLine::Kind::faint);
        std::vector<QRectF> taken{made_.plate, made_.scalePlate};
        for (const auto& [place, note] : frame_.notes) {
            const QRectF box(xOf(place.x) + 2, yOf(place.y) + 2, faint.widthOf(note) + 2, faint.heightOf(note));
            if (!axes_.contains(box) ||
                std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
                continue;
            faint.set(made_.lines, note, box.left(), box.top());
            taken.push_back(box);
        }
    }

    const ChartFrame& frame_;
    QSize size_;
    Lettering text_;
    FrameLayout made_;
    QRectF axes_;
    double indent_ = 0; ///< beyond the panel's letter
    Range free_;        ///< the heights that the header and the legend leave
};

} // namespace

FrameLayout layOut(const ChartFrame& frame, QSize size, QMargins least) {
    // Margins only grow, so this settles, unless the panel is far too small.
    constexpr int mostAttempts = 8;
    FrameLayout made = Attempt(frame, size, least).result();
    for (int attempt = 1; attempt < mostAttempts && std::exchange(least, made.margins) != made.margins; ++attempt)
        made = Attempt(frame, size, least).result();
    return made;
}

} // namespace drover
