#include "ui/field/clip_export.h"

#include "analysis/video/clip_writer.h"
#include "ui/field/framing.h"
#include "ui/field/recorded_playback.h"
#include "ui/field/video_overlay.h"

#include <QObject>
#include <QPainter>
#include <algorithm>

namespace drover {

namespace {

constexpr QSize clipSize{1280, 720};
constexpr double clipRate = 25;
constexpr double longestClip = 600; // seconds; a longer recording is played faster

void addTo(ClipWriter& writer, const QImage& canvas) {
    QImage packed = canvas.convertToFormat(QImage::Format_BGR888);
    writer.add(packed.bits(), static_cast<std::size_t>(packed.bytesPerLine()));
}

} // namespace

void exportFieldClip(const FieldClip& clip, const std::filesystem::path& file, Progress& progress) {
    progress.begin("Writing " + file.filename().string());
    std::vector<RecordedPlayback> sides;
    sides.reserve(clip.sides.size());
    for (const AnalysedRecording& side : clip.sides) {
        // A run like the recording follows its clips; any other recording has its own.
        const bool alike = side.tracks().trials == clip.sides[0].tracks().trials &&
                           side.tracks().clips.size() == clip.sides[0].tracks().clips.size() &&
                           side.tracks().clips[0].name == clip.sides[0].tracks().clips[0].name &&
                           side.tracks().simulated && side.tracks().clips.size() > 1;
        sides.emplace_back(side, alike ? clip.sides[0] : side, QString::fromStdString(side.recording->title()),
                           clip.marks);
    }
    const Backdrop& lead = clip.backdrop ? *clip.backdrop : sides[0].backdrop();
    const QSizeF viewport(1.0 * clipSize.width() / static_cast<double>(sides.size()), clipSize.height());
    const Range times = clip.onlyClipAt ? sides[0].clipAround(*clip.onlyClipAt) : sides[0].times();
    const double duration = times.size();
    const double step =
        std::max(clip.speed * (lead.units.timeInFrames() ? 1 : 1 / clipRate), duration / (longestClip * clipRate));
    const auto frames = static_cast<std::size_t>(duration / step + 1e-6) + 1;

    ClipWriter writer(file, clipSize.width(), clipSize.height(), clipRate);
    QImage canvas(clipSize, QImage::Format_RGB32);
    std::vector<ScenePainter> painters(sides.size());
    std::vector<Vec2> centres(sides.size());
    for (std::size_t frame = 0; frame < frames; ++frame) {
        progress.advance(frame, frames);
        for (std::size_t s = 0; s < sides.size(); ++s) {
            Picture picture{s == 0 ? lead : sides[s].backdrop(),
                            sides[s].sceneAt(times.low + static_cast<double>(frame) * step, clip.options.trails),
                            clip.options};
            const Backdrop& scaled = picture.backdrop.units.length == lead.units.length ? lead : picture.backdrop;
            Camera camera{centres[s], zoomToFit(scaled, scaled.roams, viewport), viewport};
            centres[s] = camera.centre = picture.backdrop.roams || lead.roams
                                             ? centreToFollow(picture.scene.moment, picture.backdrop.period, camera)
                                             : picture.backdrop.centre;
            QPainter painter(&canvas);
            painter.translate(static_cast<double>(s) * viewport.width(), 0);
            painter.setClipRect(QRectF({}, viewport));
            painters[s].paint(painter, picture, camera, false);
            if (s > 0) painter.fillRect(QRectF(0, 0, 3, viewport.height()), Qt::white);
        }
        addTo(writer, canvas);
    }
    writer.finish();
}

void exportOverlayClip(const AnalysedRecording& subject, const Clip& clip, bool withMap,
                       const std::filesystem::path& file, Progress& progress) {
    progress.begin("Writing " + file.filename().string());
    const FootageLink& footage = *subject.recording->memberOf(clip).footage;
    Player player(footage.files);
    const Still first = player.stillAt(footage.firstFrame);
    QImage canvas(first.width / 2 * 2, first.height / 2 * 2, QImage::Format_RGB32);
    ClipWriter writer(file, canvas.width(), canvas.height(), footage.fps.value_or(clipRate));
    for (std::int64_t frame = footage.firstFrame; footage.covers(frame); ++frame) {
        progress.advance(static_cast<std::size_t>(frame - footage.firstFrame), footage.toGround.size());
        QPainter painter(&canvas);
        painter.drawImage(0, 0, imageOf(frame == first.number ? first : player.stillAt(frame)));
        drawOverlay(painter, subject, clip, frame, withMap, std::max(1.0, canvas.width() / 1000.0));
        painter.end();
        addTo(writer, canvas);
    }
    writer.finish();
}

} // namespace drover
