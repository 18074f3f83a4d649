#pragma once

#include "analysis/clean/doubtful_moments.h"
#include "analysis/clean/track_edits.h"
#include "ui/document/document.h"
#include "ui/field/field_view.h"

#include <QWidget>

namespace drover {

/// Mends a recording's tracks in its view. A click selects an animal, and a drag of a selected one moves it.
class MendBar : public QWidget {
    Q_OBJECT

public:
    MendBar(Document& document, FieldView& view);

    /// What to do next; empty if nothing is selected.
    QString hint() const;
    /// For the Edit menu.
    QList<QAction*> menuActions() const {
        return {next_, previous_, merge_, swap_, split_, removePoint_, removeTrack_, add_};
    }

Q_SIGNALS:
    void selectionChanged();
    /// The user has begun to work on this frame.
    void touched();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const Scene::Tracked* animalAt(QPointF pixel) const;
    void takeClick(QPointF pixel, bool extends);
    void showSelection();
    void addAt(Vec2 ground);
    /// Fills in the frame on view and its clip, and makes the edit one step of undo.
    void make(const QString& description, TrackEdit edit, bool wholeTrack = false);
    void goToDoubt(bool forwards);

    Document& document_;
    FieldView& view_;
    const std::vector<std::string>& selected_ = document_.selected();
    QAction* merge_;
    QAction* swap_;
    QAction* split_;
    QAction* removePoint_;
    QAction* removeTrack_;
    QAction* add_;
    QAction* next_;
    QAction* previous_;
    std::vector<Settings> idsRestOn_; ///< of each flight
    QPointF pressed_;
    std::string dragged_; ///< the id, while a selected animal is held
    std::optional<DoubtfulMoment> lastDoubt_;
};

} // namespace drover
