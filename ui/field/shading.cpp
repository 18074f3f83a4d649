#include "ui/field/shading.h"

#include "core/base/statistics.h"
#include "core/sim/estimator.h"
#include "core/space/local_density.h"
#include "ui/figures/colours.h"

#include <QObject>
#include <QPainter>
#include <numeric>

namespace drover {
namespace {

std::vector<double> densitiesOf(const Snapshot& moment, Vec2 period) {
    std::vector<Vec2> positions(moment.herd.size());
    std::ranges::transform(moment.herd, positions.begin(), &Snapshot::Sheep::position);
    std::vector<std::uint32_t> ids(positions.size());
    std::iota(ids.begin(), ids.end(), 0);
    NeighbourSearch search;
    search.rebuild(positions, ids, period);
    std::vector<double> densities(positions.size());
    std::vector<Neighbour> nearest;
    for (std::size_t slot = 0; slot < search.size(); ++slot) {
        search.nearest(slot, static_cast<std::size_t>(Estimator().neighbours), nearest);
        densities[search.order()[slot]] = std::min(localDensity(nearest), 1e30);
    }
    return densities;
}

} // namespace

std::vector<double> shadingValues(const Scene& scene, ColourBy colourBy, Vec2 period) {
    const Snapshot& moment = scene.moment;
    if (colourBy == ColourBy::nothing) return {};
    if (colourBy == ColourBy::state) return scene.stateShades;
    if (colourBy == ColourBy::density) return densitiesOf(moment, period);
    Vec2 reference;
    for (const Snapshot::Sheep& sheep : moment.herd)
        if (isFinite(sheep.velocity)) reference += sheep.velocity;
    std::vector<double> values(moment.herd.size());
    std::ranges::transform(moment.herd, values.begin(), [&](const Snapshot::Sheep& sheep) -> double {
        if (colourBy == ColourBy::fear) return sheep.fear;
        const double speed = length(sheep.velocity);
        if (colourBy == ColourBy::speed) return speed;
        return speed > 0 ? toDegrees(std::abs(angleBetween(reference, sheep.velocity))) : missing;
    });
    return values;
}

QString shadingLabel(ColourBy colourBy, const Units& units) {
    switch (colourBy) {
    case ColourBy::speed: return QObject::tr("Speed (%1)").arg(QString::fromStdString(units.speedLabel()));
    case ColourBy::density: return QObject::tr("Density (/%1)").arg(QString::fromStdString(units.lengthLabel() + "²"));
    case ColourBy::deviation: return QObject::tr("Deviation (°)");
    case ColourBy::fear: return QObject::tr("Fear");
    default: return {};
    }
}

double drawStateKey(QPainter& painter, QPointF corner, std::span<const std::string> names, const QColor& text) {
    const double line = painter.fontMetrics().height();
    double x = corner.x();
    painter.setPen(text);
    for (std::size_t k = 0; k < names.size(); ++k) {
        const QString name = painter.fontMetrics().elidedText(QString::fromStdString(names[k]), Qt::ElideRight, 120);
        painter.fillRect(QRectF(x, corner.y() + 3, line - 6, line - 6),
                         qColour(scaleColour(shadeOfState(k, names.size()))));
        painter.drawText(QPointF(x + line - 2, corner.y() + painter.fontMetrics().ascent()), name);
        x += line + painter.fontMetrics().horizontalAdvance(name) + 8;
    }
    return x - corner.x() - 8;
}

double shadingTop(ColourBy colourBy, std::span<const double> values, double current) {
    if (colourBy == ColourBy::fear || colourBy == ColourBy::state) return 1;
    if (colourBy == ColourBy::deviation) return 90;
    const double high = quantile(values, 0.8);
    return high > current ? roundNumberAbove(high) : current;
}

} // namespace drover
