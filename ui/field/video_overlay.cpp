#include "ui/field/video_overlay.h"

#include "analysis/figures/map_figure.h"
#include "ui/field/footage_layer.h"
#include "ui/figures/colours.h"

#include <QPainter>
#include <algorithm>

namespace drover {

namespace {

constexpr std::ptrdiff_t trailLength = 20;
constexpr std::size_t mostWithIds = 150;
constexpr double arrowFrames = 4; // an arrow reaches where its animal would be this many frames on

void drawMap(QPainter& painter, const AnalysedRecording& subject, const QTransform& toPixels) {
    const Raster map = MapOverlay::of(subject, {}).raster;
    const MapGrid& grid = map.grid;
    painter.save();
    painter.setOpacity(0.5);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setTransform(QTransform(grid.cell, 0, 0, -grid.cell, grid.northWest.x, grid.northWest.y) * toPixels, true);
    painter.drawImage(0, 0, imageOf(map));
    painter.restore();
}

} // namespace

QImage imageOf(const Still& still) {
    return still.pixels.empty() ? QImage()
                                : QImage(still.pixels.data(), still.width, still.height, qsizetype{3} * still.width,
                                         QImage::Format_BGR888);
}

void drawOverlay(QPainter& painter, const AnalysedRecording& subject, const Clip& clip, std::int64_t frame,
                 bool withMap, double unit) {
    const FootageLink* footage = subject.recording->memberOf(clip).footage.get();
    if (footage == nullptr || !footage->covers(frame)) return;
    const QTransform toPixels = transformOf(footage->of(frame)).inverted() * QTransform::fromTranslate(0.5, 0.5);
    const auto pixelOf = [&](Vec2 point) { return toPixels.map(QPointF(point.x, point.y)); };
    if (withMap) drawMap(painter, subject, toPixels);

    const Tracks& tracks = subject.tracks();
    const std::span<const Frame> frames = tracks.framesOf(clip);
    const auto after = std::ranges::upper_bound(frames, frame, {}, &Frame::number);
    if (after == frames.begin()) return;
    const Frame* now = &*(after - 1);
    // Through frames that were not tracked, an animal goes straight to the next one that was.
    const bool isSkipped = frame > now->number;
    if (isSkipped && (after == frames.end() || after->number - now->number > cadenceOf(tracks).stride)) return;
    const double share =
        isSkipped ? static_cast<double>(frame - now->number) / static_cast<double>(after->number - now->number) : 0;
    const std::size_t prefix = subject.recording->idPrefixIn(clip).size();
    const std::span<const Frame> past(now - std::min(trailLength, now - frames.data()), now + 1);
    const double interval =
        frames.size() > 1 ? (frames.back().time - frames[0].time) / static_cast<double>(frames.size() - 1) : 1;
    QFont font = painter.font();
    font.setPixelSize(std::max(7, qRound(10 * unit)));
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t row = now->begin; row < now->end; ++row) {
        const QColor colour = row < now->herdEnd ? qColour(ink::blue) : qColour(ink::vermilion);
        const std::size_t next = isSkipped ? tracks.followRow(*now, row, *after).value_or(row) : row;
        const Vec2 place = tracks.position[row] + share * (tracks.position[next] - tracks.position[row]);
        const QPointF at = pixelOf(place);
        QPolygonF trail;
        for (const Frame& earlier : past)
            if (const auto before = tracks.findRow(earlier, tracks.animal[row]))
                trail.append(pixelOf(tracks.position[*before]));
        painter.setPen(QPen(withAlpha(colour, 150), unit));
        painter.drawPolyline(trail);
        painter.setPen(QPen(qColour(ink::vermilion), 1.5 * unit));
        if (const Vec2 velocity = subject.analysis->rows.velocity[row]; isFinite(velocity))
            painter.drawLine(at, pixelOf(place + arrowFrames * interval * velocity));
        painter.setPen(QPen(colour, 4 * unit, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoint(at);
        if (now->end - now->begin > mostWithIds) continue;
        const std::string& id = tracks.animals[tracks.animal[row]].id;
        // White on a black shadow reads on any ground.
        for (const auto& [shade, shift] : {std::pair{Qt::black, 6}, {Qt::white, 5}}) {
            painter.setPen(shade);
            painter.drawText(at + unit * QPointF(shift, shift - 10),
                             QString::fromStdString(id.substr(std::min(prefix, id.size()))));
        }
    }
}

} // namespace drover
