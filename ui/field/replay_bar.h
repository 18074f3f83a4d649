#pragma once

#include "ui/controls/widgets.h"
#include "ui/document/document.h"

namespace drover {

/// Says that the view is replaying a run, and leads back. Hidden at other times.
inline QWidget* makeReplayBar(Document& document) {
    QLabel* title = makeLabel();
    makeBold(*title);
    QPushButton* back = makeButton(QObject::tr("Back to my scenario"), QObject::tr("End the replay"), "endReplay");
    QPushButton* keep = makeButton(QObject::tr("Use these settings"),
                                   QObject::tr("Make this run's settings the study's scenario"), "keepReplay");
    QWidget* bar = rowOf({title, back, keep});
    bar->setContentsMargins(6, 0, 2, 0);
    bar->hide();
    QObject::connect(back, &QPushButton::clicked, &document, [&document] { document.running().endReplay(); });
    QObject::connect(keep, &QPushButton::clicked, &document, [&document] {
        document.showScenario(Scenario(document.running().scenario()), QObject::tr("Keep a run"));
    });
    QObject::connect(&document, &Document::studyChanged, bar, [&document, bar, title] {
        title->setText(document.running().replayTitle());
        bar->setVisible(!title->text().isEmpty());
    });
    return bar;
}

} // namespace drover
