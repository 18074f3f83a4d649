#pragma once

#include <QByteArray>
#include <QObject>
#include <QString>
#include <memory>

class QCustomPlot;

namespace drover {

/// Qt 6.4 writes no clips into an SVG, so data beyond the axes would cover the labels. This draws marks round each
/// plot's data, and turns them into clips afterwards.
class SvgClips {
public:
    /// For a plot that a Chart has filled, before it is painted. The marks last as long as the result.
    std::unique_ptr<QObject> mark(QCustomPlot& plot) const;
    QByteArray appliedTo(const QByteArray& svg) const;

private:
    static QString newToken();

    QString token_ = newToken(); ///< which no user's text holds
};

} // namespace drover
