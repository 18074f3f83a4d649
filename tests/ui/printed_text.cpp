#include "tests/ui/printed_text.h"

#include <QFontMetricsF>
#include <QPaintEngine>

namespace drover::test {
namespace {

class TextCatcher : public QPaintDevice, public QPaintEngine {
public:
    TextCatcher(QSizeF size, double dpi) : QPaintEngine(AllFeatures), page_({}, size), dpi_(dpi) {}

    std::vector<PrintedText> texts;

    QPaintEngine* paintEngine() const override { return engine_; }
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*target*/, const QPixmap& /*picture*/, const QRectF& /*source*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawPolygon(const QPoint* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}

    void drawTextItem(const QPointF& start, const QTextItem& item) override {
        const QRectF ink = QFontMetricsF(item.font()).tightBoundingRect(item.text()).translated(start);
        const QRectF box = painter()->transform().mapRect(ink);
        const bool cut =
            !page_.contains(box) || (painter()->hasClipping() && !painter()->clipBoundingRect().contains(ink));
        if (ink.isEmpty()) return;
        // A line comes in pieces where its script changes.
        if (std::exchange(line_, painter()->transform()) == painter()->transform() && !texts.empty())
            texts.back() = {texts.back().text + item.text(), texts.back().box | box, texts.back().points,
                            texts.back().clipped || cut};
        else
            texts.push_back({item.text(), box,
                             item.font().pixelSize() * std::sqrt(painter()->transform().determinant()) * 72 / dpi_,
                             cut});
    }

protected:
    int metric(PaintDeviceMetric which) const override {
        if (which == PdmWidth || which == PdmHeight) return qRound(which == PdmWidth ? page_.width() : page_.height());
        if (which >= PdmDpiX && which <= PdmPhysicalDpiY) return Sheet::vectorDpi;
        return which == PdmDevicePixelRatioScaled ? qRound(devicePixelRatioFScale()) : 1;
    }

private:
    QRectF page_;
    double dpi_;
    QTransform line_;
    QPaintEngine* engine_ = this;
};

} // namespace

std::vector<PrintedText> textOn(const Sheet& sheet) {
    TextCatcher catcher(sheet.millimetres() * sheet.layoutDpi() / 25.4, sheet.layoutDpi());
    sheet.paint(catcher, sheet.layoutDpi(), true);
    return catcher.texts;
}

QStringList faultsOfText(const Sheet& sheet) {
    const std::vector<PrintedText> texts = textOn(sheet);
    QStringList faults;
    if (texts.empty()) faults.append("there is no text");
    for (auto one = texts.begin(); one != texts.end(); ++one) {
        if (one->clipped || one->text.contains(QChar(0x2026))) faults.append(one->text + " is cut off");
        if (one->points < 7 - 1e-9) faults.append(one->text + " is too small");
        for (const PrintedText& other : std::span(one + 1, texts.end()))
            if (one->box.adjusted(0.5, 0.5, -0.5, -0.5).intersects(other.box))
                faults.append(one->text + " lies on " + other.text);
    }
    return faults;
}

} // namespace drover::test
