#pragma once

#include "ui/document/jobs.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace drover {

/// An error above the panes. It does not block the window, and stays until it is dismissed or replaced.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    explicit MessageBar(QWidget* parent = nullptr);

    void showMessage(const QString& message);

private:
    QLabel* text_;
};

/// The stage and the progress of the background work, and a button that cancels it. Hidden when there is none.
class JobStatus : public QWidget {
    Q_OBJECT

public:
    explicit JobStatus(Jobs& jobs, QWidget* parent = nullptr);

private:
    void poll();

    Jobs& jobs_;
    QLabel* activity_;
    QProgressBar* bar_;
    QTimer timer_;
};

} // namespace drover
