#include "ui/figures/svg_clips.h"

#include "ui/figures/plot_parts.h"

#include <QRegularExpression>
#include <QUuid>

namespace drover {
namespace {

class ClipMark : public QCPLayerable {
public:
    ClipMark(QCustomPlot& plot, const QString& layer, QString token)
        : QCPLayerable(&plot, layer), token_(std::move(token)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}

    void draw(QCPPainter* painter) override {
        const QRect area = painter->transform().mapRect(parentPlot()->axisRect()->rect());
        painter->drawText(QPointF(),
                          token_ +
                              QString(" %1 %2 %3 %4").arg(area.x()).arg(area.y()).arg(area.width()).arg(area.height()));
    }

private:
    QString token_;
};

} // namespace

QString SvgClips::newToken() {
    return QUuid::createUuid().toString(QUuid::Id128);
}

std::unique_ptr<QObject> SvgClips::mark(QCustomPlot& plot) const {
    auto owner = std::make_unique<QObject>();
    for (const auto& [layer, side] : {std::pair{"open", QCustomPlot::limBelow}, {"close", QCustomPlot::limAbove}}) {
        if (plot.layer(layer) == nullptr) plot.addLayer(layer, plot.layer(dataLayer), side);
        (new ClipMark(plot, layer, token_ + layer))->setParent(owner.get());
    }
    return owner;
}

QByteArray SvgClips::appliedTo(const QByteArray& svg) const {
    // Each mark lies in a group of its own style, and those groups are all siblings.
    const QString mark = R"(<text[^>]*>)" + token_ + R"(%1 (\S+) (\S+) (\S+) (\d+)</text>)";
    return QString::fromUtf8(svg)
        .replace(
            QRegularExpression(mark.arg("open")),
            R"svg(</g><clipPath id="at\1-\2"><rect x="\1" y="\2" width="\3" height="\4"/></clipPath><g clip-path="url(#at\1-\2)"><g>)svg")
        .replace(QRegularExpression(mark.arg("close")), "</g></g><g>")
        .toUtf8();
}

} // namespace drover
