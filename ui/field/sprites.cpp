#include "ui/field/sprites.h"

#include "core/base/vec2.h"
#include "ui/figures/colours.h"

#include <QPainter>
#include <algorithm>

namespace drover {
namespace {

constexpr QColor wool{0xFB, 0xF8, 0xEE};
constexpr QColor soot{0x2A, 0x26, 0x24};
constexpr QColor slate{0x7F, 0x9B, 0xBD};

/// For any animal: a dart, or a dot if the way that it faces is unknown.
void drawMark(QPainter& painter, double length, const QColor& colour, bool pointed) {
    painter.scale(length, length);
    painter.setPen(QPen(withAlpha(soot, 200), std::min(0.07, 0.8 / length)));
    painter.setBrush(colour);
    pointed ? painter.drawPolygon(QPolygonF({{0.48, 0}, {-0.42, 0.24}, {-0.26, 0}, {-0.42, -0.24}}))
            : painter.drawEllipse(QPointF(), 0.25, 0.25);
}

void drawFish(QPainter& painter, double length, const QColor& colour) {
    painter.save();
    painter.scale(length, length);
    painter.setPen(QPen(withAlpha(soot, 170), std::min(0.06, 0.8 / length)));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({{0.5, 0},
                                   {0.3, 0.14},
                                   {0, 0.15},
                                   {-0.3, 0.03},
                                   {-0.48, 0.16},
                                   {-0.48, -0.16},
                                   {-0.3, -0.03},
                                   {0, -0.15},
                                   {0.3, -0.14}}));
    painter.restore();
}

} // namespace

void drawShark(QPainter& painter, double length) {
    drawFish(painter, 1.4 * length, qColour(ink::vermilion));
}

void drawSheep(QPainter& painter, double length, const QColor& fleece, bool withHead) {
    painter.save();
    painter.scale(length, length);
    painter.setPen(QPen(withAlpha(soot, 170), std::min(0.08, 0.9 / length)));
    painter.setBrush(fleece);
    if (!withHead) {
        painter.drawEllipse(QPointF(), 0.3, 0.3);
    } else {
        painter.drawEllipse(QPointF(-0.11, 0), 0.38, 0.25);
        painter.setPen(Qt::NoPen);
        painter.setBrush(soot);
        painter.drawEllipse(QPointF(0.34, 0), 0.16, 0.11);
        painter.drawEllipse(QPointF(0.27, 0), 0.04, 0.2); // ears
    }
    painter.restore();
}

void drawDog(QPainter& painter, double length) {
    painter.save();
    painter.scale(length, length);
    painter.setPen(QPen(soot, 0.09, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(-0.3, 0), QPointF(-0.58, 0.08)); // tail
    painter.setPen(QPen(soot, 0.05));
    painter.setBrush(qColour(ink::vermilion));
    painter.drawEllipse(QPointF(-0.08, 0), 0.33, 0.15);
    painter.setBrush(soot);
    painter.drawPolygon(QPolygonF({{0.55, 0}, {0.16, 0.17}, {0.22, 0}, {0.16, -0.17}}));
    painter.restore();
}

void drawPerson(QPainter& painter, double length) {
    painter.setPen(QPen(soot, 1));
    painter.setBrush(qColour(ink::blue));
    painter.drawEllipse(QPointF(), 0.36 * length, 0.24 * length);
    painter.setBrush(QColor(0xE8, 0xC9, 0x8A));
    painter.drawEllipse(QPointF(), 0.18 * length, 0.18 * length);
}

void SheepSprites::setSize(double length, double devicePixelRatio, Habitat habitat) {
    if (std::round(length) == length_ && devicePixelRatio == ratio_ && habitat == habitat_) return;
    habitat_ = habitat;
    length_ = std::round(length);
    ratio_ = devicePixelRatio;
    pictures_.assign(std::size_t{bearings + 1} * (shades + 1), QImage());
}

QImage SheepSprites::render(int bearing, int shade) const {
    const int side = static_cast<int>(std::ceil(ratio_ * (length_ + 2)));
    QImage picture(side, side, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    {
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(side / 2.0, side / 2.0);
        painter.rotate(-360.0 * bearing / bearings);
        const QColor colour = shade < shades ? qColour(scaleColour(shade / (shades - 1.0))) : wool;
        switch (habitat_) {
        case Habitat::pasture: drawSheep(painter, ratio_ * length_, colour, bearing < bearings); break;
        case Habitat::water: drawFish(painter, ratio_ * length_, colour); break;
        case Habitat::neutral:
            drawMark(painter, ratio_ * length_, shade < shades ? colour : slate, bearing < bearings);
            break;
        }
    }
    picture.setDevicePixelRatio(ratio_);
    return picture;
}

void SheepSprites::draw(QPainter& painter, QPointF centre, double bearing, double shade) {
    const int turn = std::isnan(bearing) ? bearings : (qRound(bearing / twoPi * bearings) + bearings) % bearings;
    const int tone = std::isnan(shade) ? shades : qRound(std::clamp(shade, 0.0, 1.0) * (shades - 1));
    QImage& picture = pictures_[static_cast<std::size_t>(tone) * (bearings + 1) + static_cast<std::size_t>(turn)];
    if (picture.isNull()) picture = render(turn, tone);
    const double half = picture.width() / (2 * ratio_);
    painter.drawImage(centre - QPointF(half, half), picture);
}

} // namespace drover
