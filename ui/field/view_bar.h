#pragma once

#include "ui/field/scene_painter.h"

#include <QWidget>

class QComboBox;

namespace drover {

enum class Showing : std::uint8_t { simulated, real, both };

/// What the field view shows, and how.
class ViewBar : public QWidget {
    Q_OBJECT

public:
    explicit ViewBar(QWidget* parent = nullptr);

    QAction* const follow; ///< checkable
    QAction* const fit;

    Showing showing() const;
    void setShowing(Showing showing);
    void showIds();
    DrawOptions options() const;
    /// For the View menu; null stands for a separator.
    QList<QAction*> menuActions() const;

Q_SIGNALS:
    void showingChanged();
    void optionsChanged();

private:
    QAction* addOverlay(const QString& text, const QString& help);

    QList<QAction*> sides_;
    QComboBox* colourBy_;
    QList<QAction*> overlays_;
};

} // namespace drover
